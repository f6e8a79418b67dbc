"""Going on where outliers set a game's range, until the gain is negligible beside the payoffs that are at stake."""

import itertools
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from gamut.analysis.gains import largest_gains
from gamut.analysis.outliers import Spread
from gamut.analysis.tolerance import unit_scaled
from gamut.core.arrays import Floats
from gamut.solvers.algorithms import Answer, Problem
from gamut.solvers.auto_table import first_pure_equilibrium, profiles_within, table_attempts
from gamut.solvers.barrier import BarrierGame

CLIPPED_RANGES = 1e4
"""How many ordinary ranges an outlier keeps when it is clipped."""

CLIPPED_TOLERANCE = 1e-10
_CLIPPED_ATTEMPTS_A_TURN = 6
_MOST_ACTIONS_WHEN_SMALL = 40
_MOST_PAYOFFS_WHEN_SMALL = 20_000
_FIRST_STEPS = 1000
_STEPS_GROWTH = 1.3
_LAST_GROWING_TURN = 100
_TURNS_BEFORE_SETTLING = 4
_LEAST_TOLERANCE = 1e-13
"""The probabilities are doubles, so no search can promise less."""


def is_small(payoffs: Floats) -> bool:
    """Whether a barrier path, which is not compiled, takes only a moment."""
    return sum(payoffs.shape[1:]) <= _MOST_ACTIONS_WHEN_SMALL and payoffs.size <= _MOST_PAYOFFS_WHEN_SMALL


def _clipped(payoffs: Floats, spreads: Sequence[Spread]) -> Floats:
    """A game in 0..1 whose outliers still deter or attract, but no longer drown the other payoffs."""
    tamed = np.array(payoffs)
    for player, spread in enumerate(spreads):
        if spread.has_outliers:
            own_payoffs = payoffs[player]
            limit = CLIPPED_RANGES * spread.ordinary_range
            # Only differences against the same opponents matter. A penalty that all actions share thus vanishes.
            with np.errstate(over="ignore"):
                most_ordinary = np.abs(own_payoffs - spread.centre).argmin(axis=player, keepdims=True)
                differences = own_payoffs - np.take_along_axis(own_payoffs, most_ordinary, axis=player)
            tamed[player] = differences.clip(-limit, limit)
    return unit_scaled(tamed)


def refine(
    payoffs: Floats, spreads: Sequence[Spread], seed: int, tolerance: float, require_warm: Callable[[str], None]
) -> Answer:
    """Search until the gain is within the tolerance of the ordinary range. Only the cap stops a search that fails.

    Where an equilibrium balances outliers against each other, the last bit of a probability can be worth more than
    that. If a few turns find nothing better, such an equilibrium is the answer.
    """
    tolerance = max(tolerance, _LEAST_TOLERANCE)
    nearest, least_share = None, np.inf
    for turn, candidates in enumerate(_turns(payoffs, spreads, seed, require_warm)):
        for candidate in candidates:
            assert candidate.profile is not None
            gains = largest_gains(payoffs, candidate.profile, spreads)
            if gains.share_of_ordinary_range <= tolerance:
                return candidate
            if gains.share_of_stakes <= tolerance and gains.share_of_ordinary_range < least_share:
                nearest, least_share = candidate, gains.share_of_ordinary_range
        if nearest is not None and turn >= _TURNS_BEFORE_SETTLING:
            return nearest
    raise AssertionError("The turns have no end")


def refined_within(problem: Problem, spreads: Sequence[Spread], max_steps: int) -> Iterator[list[Floats]]:
    """The candidates of one turn of each of `refine`'s methods, for a caller that has no cap to stop it."""
    payoffs = problem.original_payoffs
    game = BarrierGame(payoffs, spreads)
    barrier_steps = min(_FIRST_STEPS, max_steps // 2) if is_small(payoffs) else 0
    clipped = problem._replace(table=_clipped(payoffs, spreads), original=None, tolerance=CLIPPED_TOLERANCE)
    profiles = profiles_within(clipped, max_steps - barrier_steps)
    yield from map(game.polished, itertools.islice(profiles, _CLIPPED_ATTEMPTS_A_TURN))
    if barrier_steps:
        yield from game.candidates(np.random.default_rng(problem.seed), barrier_steps)


def _turns(
    payoffs: Floats, spreads: Sequence[Spread], seed: int, require_warm: Callable[[str], None]
) -> Iterator[Iterator[Answer]]:
    """The candidates of one method after another, without end."""
    if pure := first_pure_equilibrium(payoffs):
        yield iter([Answer(pure, detail="by pure equilibrium")])

    game = BarrierGame(payoffs, spreads)
    rng = np.random.default_rng(seed)
    clipped_attempts = None
    if not is_small(payoffs):
        clipped = Problem(_clipped(payoffs, spreads), seed, CLIPPED_TOLERANCE, {}, require_warm)
        clipped_attempts = table_attempts(clipped)
    for turn in itertools.count():
        if clipped_attempts:
            yield _polished(game, clipped_attempts)
        steps = int(_FIRST_STEPS * _STEPS_GROWTH ** min(turn, _LAST_GROWING_TURN))
        yield (Answer(profile, detail="by barrier path") for profile in game.candidates(rng, steps))


def _polished(game: BarrierGame, clipped_attempts: Iterator[tuple[str, Answer]]) -> Iterator[Answer]:
    """The clipped game's next few answers, carried over to the true game."""
    for method, answer in itertools.islice(clipped_attempts, _CLIPPED_ATTEMPTS_A_TURN):
        if answer.profile is not None:
            yield Answer(game.polished(answer.profile), detail=f"by {method}, with the outliers clipped")
