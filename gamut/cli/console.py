"""Notes for the user. They go to standard error, so that standard output holds only results."""

import sys


def say(message: str) -> None:
    if sys.stderr is None:
        return
    try:
        print(message, file=sys.stderr, flush=True)
    except OSError:
        # Nobody is listening, which is no reason to give up the work.
        sys.stderr = None


def warn(message: object) -> None:
    say(f"gamut: warning: {message}")
