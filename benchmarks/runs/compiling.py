"""Numba's decorator with this package's settings, typed, and with a cache that works from a read-only installation."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from gamut.core.extras import optional

Kernel = TypeVar("Kernel", bound=Callable[..., Any])

numba = optional("numba", "This benchmark")


def _compiler(**options: Any) -> Callable[[Kernel], Kernel]:
    def decorate(function: Kernel) -> Kernel:
        # Division follows NumPy's rules, which need no test for zero and so let loops use vector instructions.
        try:
            return cast(Kernel, numba.njit(function, cache=True, error_model="numpy", **options))
        except RuntimeError:  # Neither the package's folder nor the user's cache can be written.
            return cast(Kernel, numba.njit(function, error_model="numpy", **options))

    return decorate


compiled = _compiler()
inlined = _compiler(inline="always")
reassociated = _compiler(fastmath={"reassoc", "contract"})
"""For long sums of products, which use vector instructions only if their terms may be regrouped."""
