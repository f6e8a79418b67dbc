"""How much of a Gambit solver's time goes to the pass over its rational payoffs with which each call begins."""

import time
from typing import NamedTuple

import numpy as np

from gamut.games.game import Game
from gamut.interop.gambit import to_gambit

_LCP_REPEATS = 3
_LCP_NOISE = 0.25
"""Two timings of one conversion can differ by this share of it, so a shorter search cannot be measured."""


class Split(NamedTuple):
    """The CPU seconds of one solve, in two parts."""

    conversion: float
    search: float | None
    """None if it was too short to measure, or was not run."""


def _seconds(function, *arguments, **keywords):
    start = time.thread_time()
    function(*arguments, **keywords)
    return time.thread_time() - start


def with_two_pivots(payoffs):
    """The same game but for its first row and column, in which Lemke-Howson ends at once at the first actions."""
    twin = payoffs.copy()
    row_payoffs, column_payoffs = twin
    row_payoffs[:, 0] /= 2
    column_payoffs[0, :] /= 2
    row_payoffs[0, 0] = column_payoffs[0, 0] = 1
    return twin


def _lcp(problem, rays, with_search):
    """It reports no events, so the conversion is the time that a game with the same digits and no search takes."""
    from pygambit import nash

    def seconds(game):
        return _seconds(nash.lcp_solve, game, rational=False, stop_after=1)

    twin = to_gambit(Game(with_two_pivots(problem.payoffs)))
    if not with_search:
        return Split(min(seconds(twin) for _ in range(_LCP_REPEATS)), None)
    game = to_gambit(Game(problem.payoffs))
    conversion, total = np.min([(seconds(twin), seconds(game)) for _ in range(_LCP_REPEATS)], axis=0)
    search = total - conversion
    return Split(conversion, search if search > _LCP_NOISE * conversion else None)


def _split_at_first_event(method, start, with_search, **settings):
    """Gambit reports its first event when it has been through the payoffs, and before it searches."""
    event_times = []

    def note(event):
        event_times.append(time.thread_time())
        if not with_search:
            raise RuntimeError("Raising is the only way to stop Gambit.")

    started = time.thread_time()
    try:
        method(start, event_callback=note, **settings)
    except RuntimeError:
        if not event_times:
            raise
    first_event, *_ = event_times
    return Split(first_event - started, time.thread_time() - first_event if with_search else None)


def _gnm(problem, rays, with_search):
    from pygambit import nash

    game = to_gambit(Game(problem.payoffs))
    next_ray = problem.rays()
    splits = []
    for _ in range(rays):
        ray = game.mixed_strategy_profile(data=[part.tolist() for part in problem.split(next_ray())], rational=False)
        splits.append(_split_at_first_event(nash.gnm_solve, ray, with_search, end_lambda=-1e-9))
    conversion = sum(split.conversion for split in splits)
    return Split(conversion, sum(split.search for split in splits) if with_search else None)


def _simpdiv(problem, rays, with_search):
    """It never leaves the rationals. Its first pass only finds the payoffs' range."""
    from pygambit import Rational, nash

    first_actions = [[1] + [0] * (count - 1) for count in problem.actions]
    start = to_gambit(Game(problem.payoffs)).mixed_strategy_profile(data=first_actions, rational=True)
    maxregret = Rational(str(problem.target_regret))
    return _split_at_first_event(nash.simpdiv_solve, start, with_search, maxregret=maxregret, leash=2**31 - 1)


SPLITTERS = {"gambit-lcp": _lcp, "gambit-gnm": _gnm, "gambit-simpdiv": _simpdiv}
"""Each solves a `Problem` again with pygambit 17, on so many rays. Without `with_search` it only converts."""
