"""Numba's decorators with this package's settings, typed, and with a cache that works from a read-only installation.

A kernel is compiled again after any change that reaches it, in whichever file. Nothing needs to be declared for that.

Without Numba a module of kernels can still be imported and listed. Calling one then says what to install.
"""

import contextlib
import functools
import threading
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast

from gamut.core.extras import is_installed, optional
from gamut.execution.kernel_digest import kernel_digest

Kernel = TypeVar("Kernel", bound=Callable[..., Any])

_PURPOSE = "This benchmark"
_ERROR_MODEL = "numpy"
"""Division follows NumPy's rules, which need no test for zero and so let loops use vector instructions."""
_NAMING_A_KERNEL = threading.Lock()
_SHARED_SETTINGS = {
    # Without Numba's runtime (`_nrt`) there is no counting of references, and no allocation.
    "jit_options": {"forceinline": True, "error_model": _ERROR_MODEL, "_nrt": False},
    "strict": False,
    # Compiled apart for constant arguments, so that its short loops are gone before the caller's is vectorised.
    "prefer_literal": True,
}


def numba() -> Any:
    """Import Numba, or raise a GamutError that says how to install it."""
    return optional("numba", _PURPOSE)


def is_compiling() -> bool:
    """It is not if NUMBA_DISABLE_JIT is set, and kernels then run as plain Python."""
    return not numba().config.DISABLE_JIT


def compiler(signature: object = None, **options: object) -> Callable[[Kernel], Kernel]:
    """A decorator like `numba.njit(signature, **options)`, which caches the machine code on disk where it can."""

    def decorate(function: Kernel) -> Kernel:
        if not is_installed("numba"):
            return _asking_for_numba(function)
        kernel = numba().njit(error_model=_ERROR_MODEL, **options)(function)
        if kernel is function:  # NUMBA_DISABLE_JIT is set.
            return function
        _cache_from_first_use(kernel)
        if signature is not None:
            kernel.compile(signature)
            kernel.disable_compile()
        return cast(Kernel, kernel)

    return decorate


def _cache_from_first_use(kernel: Any) -> None:
    """Cache a kernel under a name that ends in the digest of all that it is built from.

    Numba's cache goes by a kernel's name and its own file, and would miss a change to a callee or a constant in
    another file. The digest waits for the first use, since a callee may be defined further down.
    """
    compile_or_load = kernel.compile

    @functools.cache
    def enable_caching() -> None:
        function = kernel.py_func
        function.__qualname__ = f"{function.__name__}_{kernel_digest(kernel, _SHARED_SETTINGS)}"
        with contextlib.suppress(RuntimeError):  # Neither the package's folder nor the user's cache can be written.
            kernel.enable_caching()

    def compile_with_cache(signature: object) -> object:
        with _NAMING_A_KERNEL:
            enable_caching()
        return compile_or_load(signature)

    kernel.compile = compile_with_cache


def _asking_for_numba(function: Kernel) -> Kernel:
    """A stand-in for a kernel, with its name and docstring, that raises the error of the missing package."""

    @functools.wraps(function)
    def stand_in(*arguments: object) -> None:
        numba()

    return cast(Kernel, stand_in)


compiled = compiler()
"""The decorator for an ordinary kernel."""
without_gil = compiler(nogil=True)
"""For a long kernel that several threads may run at once."""
inlined = compiler(inline="always")
"""For a small kernel that Numba should copy into its callers."""
reassociated = compiler(fastmath={"reassoc", "contract"})
"""For long sums of products, which use vector instructions only if their terms may be regrouped."""


def shared(function: Kernel) -> Kernel:
    """A function that stays plain Python, and that becomes part of any kernel that calls it.

    It counts no references. So it may not allocate, nor return an array, which its caller would then free.
    """
    if not is_installed("numba"):
        return function

    @functools.wraps(function)
    def implementation(*argument_types: object) -> Kernel:
        return function

    overload = optional("numba.extending", _PURPOSE).overload
    overload(function, **_SHARED_SETTINGS)(implementation)
    return function


def by_first_type(implementations: Mapping[type, Any]) -> Callable[..., None]:
    """A `shared` function that calls the implementation for its first argument's class of named tuple."""

    def dispatch(first: object, *arguments: object) -> None:
        implementations[type(first)](first, *arguments)

    def for_types(first: Any, *arguments: object) -> Callable[..., None]:
        chosen = implementations[first.instance_class]

        def call(first: object, *arguments: object) -> None:
            chosen(first, *arguments)

        return call

    if is_installed("numba"):
        optional("numba.extending", _PURPOSE).overload(dispatch, **_SHARED_SETTINGS)(for_types)
    return dispatch
