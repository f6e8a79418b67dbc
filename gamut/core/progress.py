"""A progress bar on standard error, with an estimate of the time left."""

import sys
from typing import Any


def progress_bar(total: int, unit: str, done: int = 0, shown: bool = True) -> Any:
    """On a terminal it redraws itself. In a log it waits, and then writes only now and then."""
    from tqdm import tqdm

    pause = 0.2 if sys.stderr is not None and sys.stderr.isatty() else 15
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
