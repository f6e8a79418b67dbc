"""Importing a package that the base installation does not bring."""

import importlib
from types import ModuleType

from gamut.core.errors import GamutError

_EXTRA_OF_PACKAGE = {
    "cloudpickle": "bench",
    "distributed": "cluster",
    "gymnasium": "bench",
    "jinja2": "bench",
    "matplotlib": "bench",
    "numba": "bench",
    "openpyxl": "bench",
    "pandas": "bench",
    "pooch": "bench",
    "pygambit": "gambit",
    "sklearn": "bench",
}
_NAME_ON_PYPI = {"pyspiel": "open_spiel"}


def optional(module: str, purpose: str) -> ModuleType:
    """Import the module, or say that `purpose` needs it and how to install it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError:
        raise _missing(module, purpose) from None


def is_installed(package: str) -> bool:
    """Whether the package is there, without the cost of importing it."""
    from importlib.util import find_spec

    return find_spec(package) is not None


def require_installed(purpose: str, *packages: str) -> None:
    """Make the same check as `optional`, without the cost of importing the packages."""
    for package in packages:
        if not is_installed(package):
            raise _missing(package, purpose)


def _missing(module: str, purpose: str) -> GamutError:
    package, _, _ = module.partition(".")
    if package in _EXTRA_OF_PACKAGE:
        cure = f'pip install ".[{_EXTRA_OF_PACKAGE[package]}]", in this project\'s folder'
    else:
        cure = f"pip install {_NAME_ON_PYPI.get(package, package)}"
    return GamutError(f"{purpose} needs {package}. Run: {cure}")
