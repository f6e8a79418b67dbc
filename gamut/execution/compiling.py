"""Numba's decorators with this package's settings, typed, and with a cache that works from a read-only installation.

Without Numba a module of kernels can still be imported and listed. Calling one then says what to install.
"""

import functools
import hashlib
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar, cast

from gamut.core.extras import optional

Kernel = TypeVar("Kernel", bound=Callable[..., Any])

_PURPOSE = "This benchmark"
_ERROR_MODEL = "numpy"
"""Division follows NumPy's rules, which need no test for zero and so let loops use vector instructions."""
_HEX_DIGITS = 16


def numba() -> Any:
    """Import Numba, or raise a GamutError that says how to install it."""
    return optional("numba", _PURPOSE)


def _has_numba() -> bool:
    return find_spec("numba") is not None


def compiler(signature: object = None, **options: object) -> Callable[[Kernel], Kernel]:
    """A decorator like `numba.njit(signature, **options)`, which caches the machine code on disk where it can."""

    def decorate(function: Kernel) -> Kernel:
        if not _has_numba():
            return _asking_for_numba(function)
        njit = functools.partial(numba().njit, signature, error_model=_ERROR_MODEL, **options)
        try:
            return cast(Kernel, njit(cache=True)(function))
        except RuntimeError:  # Neither the package's folder nor the user's cache can be written.
            return cast(Kernel, njit(cache=False)(function))

    return decorate


def _asking_for_numba(function: Kernel) -> Kernel:
    """A stand-in for a kernel, with its name and docstring, that raises the error of the missing package."""

    @functools.wraps(function)
    def stand_in(*arguments: object) -> None:
        numba()

    return cast(Kernel, stand_in)


compiled = compiler()
"""The decorator for an ordinary kernel."""
inlined = compiler(inline="always")
"""For a small kernel that Numba should copy into its callers."""
reassociated = compiler(fastmath={"reassoc", "contract"})
"""For long sums of products, which use vector instructions only if their terms may be regrouped."""


def shared(function: Kernel) -> Kernel:
    """A function that stays plain Python, and that becomes part of any kernel that calls it. It may not allocate."""
    if not _has_numba():
        return function

    @functools.wraps(function)
    def implementation(*argument_types: object) -> Kernel:
        return function

    overload = optional("numba.extending", _PURPOSE).overload
    register = overload(
        function,
        # Without Numba's runtime (`_nrt`) there is no counting of references, and no allocation.
        jit_options={"forceinline": True, "error_model": _ERROR_MODEL, "_nrt": False},
        strict=False,
        # Compiled apart for constant arguments, so that its short loops are gone before the caller's is vectorised.
        prefer_literal=True,
    )
    register(implementation)
    return function


def depending_on(function: Kernel, name: str, *sources: Path) -> Kernel:
    """Rename a kernel after its `name` and the other files whose code it takes in.

    Numba's cache goes by a kernel's name and its own file's date, and would miss a change to those.
    """
    digest = hashlib.sha256(name.encode())
    for source in sources:
        digest.update(source.read_bytes())
    function.__qualname__ = f"{function.__name__}_{digest.hexdigest()[:_HEX_DIGITS]}"
    return function
