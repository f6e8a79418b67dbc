"""Importing a package that the base installation does not bring."""

import importlib
from typing import Any

from gamut.core.errors import GamutError

_INSTALL = {
    "matplotlib": '".[bench]"',
    "cloudpickle": '".[bench]"',
    "jinja2": '".[bench]"',
    "pooch": '".[bench]"',
    "numba": '".[bench]"',
    "pandas": '".[bench]"',
    "sklearn": '".[bench]"',
    "pygambit": '".[gambit]"',
    "distributed": '".[cluster]"',
    "pyspiel": "open_spiel",
    "gymnasium": '".[bench]"',
}


def _missing(module: str, purpose: str) -> GamutError:
    package = module.partition(".")[0]
    what = _INSTALL.get(package, package)
    where = ", in this project's folder" if what.startswith('"') else ""
    return GamutError(f"{purpose} needs {package}. Run: pip install {what}{where}")


def optional(module: str, purpose: str) -> Any:
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError:
        raise _missing(module, purpose) from None


def require_installed(purpose: str, *packages: str) -> None:
    """The same check without the cost of the import."""
    from importlib.util import find_spec

    for package in packages:
        if find_spec(package) is None:
            raise _missing(package, purpose)
