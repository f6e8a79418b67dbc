"""Pickling a user's function or class. This module needs cloudpickle."""

import functools
import io
import pkgutil
from collections.abc import Callable
from typing import Any

import cloudpickle  # type: ignore[import-untyped]

from gamut.execution.global_draws import global_draw

_CACHED_FUNCTION = type(functools.cache(len))


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """It adds two of `functools`' decorators, which cloudpickle cannot take from a notebook."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, _CACHED_FUNCTION) and not _is_importable(value):
            return _cached, (value.__wrapped__, value.cache_parameters())
        if type(value) is functools.cached_property:
            return functools.cached_property, (value.func,), {"attrname": value.attrname}
        if draw := global_draw(value):  # A copy of its generator would be out of the reach of the run's seed.
            return pkgutil.resolve_name, (":".join(draw),)
        return super().reducer_override(value)


def _is_importable(function: Any) -> bool:
    return function.__module__ not in ("__main__", None) and "<" not in function.__qualname__


def _cached(function: Callable[..., object], parameters: dict[str, Any]) -> object:
    return functools.lru_cache(**parameters)(function)


def pickled(code: object) -> bytes:
    file = io.BytesIO()
    _Pickler(file).dump(code)
    return file.getvalue()
