"""A progress bar on standard error, with an estimate of the time left."""

import sys
from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from tqdm import tqdm

_SECONDS_BETWEEN_REDRAWS = 0.2
_SECONDS_BETWEEN_LOG_LINES = 15


def progress_bar(total: int, unit: str, done: int = 0, shown: bool = True) -> "tqdm[NoReturn]":
    """A bar that redraws itself on a terminal. In a log it waits, and then writes only now and then."""
    from tqdm import tqdm

    on_terminal = sys.stderr is not None and sys.stderr.isatty()
    pause = _SECONDS_BETWEEN_REDRAWS if on_terminal else _SECONDS_BETWEEN_LOG_LINES
    return tqdm(
        total=total,
        initial=done,
        bar_format="{percentage:3.0f}% |{bar}| {n:,}/{total:,} " + unit + ", {elapsed} so far, {remaining} left",
        disable=not shown or sys.stderr is None,
        delay=pause,
        mininterval=pause,
        maxinterval=60,
        miniters=1,
        smoothing=0,
        dynamic_ncols=True,
    )
