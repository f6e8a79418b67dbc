"""How a message spells a parameter: as a keyword in Python, and as a flag in a shell.

The front end chooses, with `for_shell`. Python's spelling is the default.
"""

import contextlib
from collections.abc import Iterator
from contextvars import ContextVar

_IN_SHELL: ContextVar[bool] = ContextVar("in_shell", default=False)
_KEYWORDS = {"g": "name", "random_seed": "seed"}
"""GAMUT's flags whose keyword has another name."""


@contextlib.contextmanager
def for_shell(active: bool = True) -> Iterator[None]:
    """Within the block, messages name flags."""
    token = _IN_SHELL.set(active)
    try:
        yield
    finally:
        _IN_SHELL.reset(token)


def in_shell() -> bool:
    return _IN_SHELL.get()


def parameter(name: str) -> str:
    """A parameter of a game: `-random_seed` in a shell, and `seed=` in Python."""
    return f"-{name}" if in_shell() else f"{_KEYWORDS.get(name, name)}="


def switch(name: str) -> str:
    """A game's switch, turned on: `-random_params` in a shell, and `random_params=True` in Python."""
    return f"-{name}" if in_shell() else f"{name}=True"


def option(name: str) -> str:
    """An option of a subcommand and its function: `--test-data` in a shell, and `test_data=` in Python."""
    return f"--{name.replace('_', '-')}" if in_shell() else f"{name}="


def either(*, shell: str, python: str) -> str:
    """For advice that differs by more than a name."""
    return shell if in_shell() else python
