"""Noticing that a module's variable was set after the import, as by `mine.ETA = 3` in a notebook.

Workers import the module afresh, so they never see that value.
"""

import hashlib
import sys
import warnings
from collections.abc import Iterable
from types import SimpleNamespace

import numpy as np

from gamut.core.errors import GamutWarning, listing
from gamut.execution.fingerprint.checksum import Variable, digest_of

_DEEPEST = 4
_SCALARS = (type(None), bool, int, float, complex, str, bytes, np.generic)


def variable_of(module: str, name: str) -> Variable:
    """As it is in this process."""
    return Variable(module, name, digest_of(_plain(vars(sys.modules[module])[name], module, _DEEPEST)))


def warn_of_live_values(in_workers: Iterable[Variable]) -> None:
    """In the user's own process."""
    differing = [
        f"{variable.module}.{variable.name}"
        for variable in in_workers
        if variable.name in getattr(sys.modules.get(variable.module), "__dict__", {})
        and variable_of(variable.module, variable.name) != variable
    ]
    if differing:
        message = (
            f"Workers import your modules afresh, so they do not use this process's value of {listing(differing)}. "
            "Pass a value as an argument instead, as with functools.partial."
        )
        warnings.warn(message, GamutWarning, stacklevel=1)


def _plain(value: object, module: str, depth: int) -> object:
    """The numbers and texts in it. A library's objects are left out, since they differ between processes anyway."""
    if isinstance(value, _SCALARS):
        return value
    if depth == 0:
        return None
    if isinstance(value, np.ndarray) and not value.dtype.hasobject:
        return value.shape, hashlib.sha256(value.tobytes()).hexdigest()
    if isinstance(value, (list, tuple)):
        return [_plain(item, module, depth - 1) for item in value]
    if isinstance(value, (set, frozenset)):
        return sorted(repr(_plain(item, module, depth - 1)) for item in value)
    if isinstance(value, dict):
        return sorted(repr(_plain(item, module, depth - 1)) for item in value.items())

    kind = value if isinstance(value, type) else type(value)
    if kind.__module__ not in (module, "argparse") and kind is not SimpleNamespace:
        return None
    attributes = getattr(value, "__dict__", {}).items()
    return _plain({name: item for name, item in attributes if not name.startswith("_")}, module, depth)
