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


def numba() -> Any:
    return optional("numba", "This benchmark")


def compiler(signature: Any = None, **options: Any) -> Callable[[Kernel], Kernel]:
    def decorate(function: Kernel) -> Kernel:
        if find_spec("numba") is None:
            return cast(Kernel, functools.wraps(function)(lambda *arguments: numba()))
        # Division follows NumPy's rules, which need no test for zero and so let loops use vector instructions.
        jit = functools.partial(numba().njit, signature, error_model="numpy", **options)
        try:
            return cast(Kernel, jit(cache=True)(function))
        except RuntimeError:  # Neither the package's folder nor the user's cache can be written.
            return cast(Kernel, jit()(function))

    return decorate


compiled = compiler()
inlined = compiler(inline="always")
reassociated = compiler(fastmath={"reassoc", "contract"})
"""For long sums of products, which use vector instructions only if their terms may be regrouped."""


def shared(function: Kernel) -> Kernel:
    """A function that stays plain Python, and that becomes part of any kernel that calls it. It may not allocate."""
    if find_spec("numba") is not None:
        # Compiled apart for constant arguments, so that its short loops are gone before the caller's is vectorised.
        options = {"forceinline": True, "error_model": "numpy", "_nrt": False}

        @functools.wraps(function)
        def implementation(*types: Any) -> Kernel:
            return function

        overload = optional("numba.extending", "This benchmark").overload
        overload(function, jit_options=options, strict=False, prefer_literal=True)(implementation)
    return function


def depending_on(function: Kernel, name: str, *sources: Path) -> Kernel:
    """Rename a kernel after its `name` and the other files whose code it takes in.

    Numba's cache goes by a kernel's name and its own file's date, and would miss a change to those.
    """
    digest = hashlib.sha256(b"".join([name.encode(), *map(Path.read_bytes, sources)])).hexdigest()
    function.__qualname__ = f"{function.__name__}_{digest[:16]}"
    return function
