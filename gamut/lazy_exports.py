"""Loading the public names on first use, from the list of them in `gamut/__init__.py`."""

import functools
import importlib
import os
import sys

_PACKAGE = "gamut"


@functools.cache
def _homes() -> dict[str, str]:
    """The module that each public name is imported from."""
    import ast

    with open(os.path.join(os.path.dirname(__file__), "__init__.py"), "rb") as source:
        statements = ast.parse(source.read()).body
    (exports,) = (node for node in statements if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING")
    imports = (node for node in exports.body if isinstance(node, ast.ImportFrom))
    return {alias.name: str(node.module) for node in imports for alias in node.names}


def _public_names() -> list[str]:
    # Without the submodules: `from gamut import *` must work where gamut.plots lacks Matplotlib.
    return sorted(name for name, home in _homes().items() if home != _PACKAGE)


def load(name: str) -> object:
    value: object
    if name == "__all__":
        value = _public_names()
    elif name not in _homes():
        raise AttributeError(f"module {_PACKAGE!r} has no attribute {name!r}")
    elif _homes()[name] == _PACKAGE:
        value = importlib.import_module(f"{_PACKAGE}.{name}")
    else:
        value = getattr(importlib.import_module(_homes()[name]), name)
    setattr(sys.modules[_PACKAGE], name, value)
    return value


def directory() -> list[str]:
    return [*_public_names(), "__version__"]
