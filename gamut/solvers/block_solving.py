"""Finding and verifying an equilibrium in each of a block of games, by one thread of `solve_batch`.

A game's answer depends on its own payoffs alone, and not on the games beside it.
"""

import itertools
import threading
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gamut.analysis import many_games
from gamut.analysis.gains import largest_gains
from gamut.analysis.outliers import may_have_outliers, spreads_of
from gamut.analysis.profiles import normalized
from gamut.analysis.tolerance import unit_scaled
from gamut.core.arrays import Floats
from gamut.solvers.algorithms import Problem, turn_budget
from gamut.solvers.auto_table import profiles_within
from gamut.solvers.kernels.first_paths import global_newton_paths, lemke_howson_paths
from gamut.solvers.kernels.supports import with_empty_support
from gamut.solvers.refining import refined_within

_SEED = 0
_FIRST_LABEL = 0


class BlockSolver(NamedTuple):
    tolerance: float
    max_steps: int
    """For each game."""
    stopping: threading.Event
    """Once it is set, the remaining games are left unsolved."""

    def solve(self, games: Floats) -> tuple[list[Floats], Floats]:
        """Each player's strategies, and the regrets. Both are NaN for a game that was not solved."""
        is_pure, strategies = many_games.first_pure_equilibria(games)
        mixed = np.flatnonzero(~is_pure)
        if len(mixed):
            for strategy, found in zip(strategies, self._mixed_equilibria(games[mixed]), strict=True):
                strategy[mixed] = found

        regrets = many_games.regrets(games, strategies)
        is_unsolved = ~(regrets <= self.tolerance)
        for numbers in (*strategies, regrets):
            numbers[is_unsolved] = np.nan
        return strategies, regrets

    @property
    def _first_steps(self) -> int:
        """What a game's first path may take. Nearly all small games end there."""
        return min(turn_budget(0), self.max_steps)

    def _problem(self, payoffs: Floats) -> Problem:
        return Problem(unit_scaled(payoffs), _SEED, self.tolerance, {})

    def _mixed_equilibria(self, games: Floats) -> list[Floats]:
        strategies = self._ends_of_first_paths(games)
        is_open = ~(many_games.regrets(games, strategies) <= self.tolerance)
        is_suspect = may_have_outliers(games)
        for game in np.flatnonzero(is_open | is_suspect):
            if self.stopping.is_set():
                break
            first = None if is_open[game] else [strategy[game] for strategy in strategies]
            profile = self._go_on(games[game], first, is_suspect[game])
            for player, strategy in enumerate(strategies):
                strategy[game] = profile[player] if profile else np.nan
        return strategies

    def _ends_of_first_paths(self, games: Floats) -> list[Floats]:
        problem = self._problem(games[0])  # Only its payoffs are not those of every game.
        scaled = many_games.each_unit_scaled(games)
        profiles = np.empty((len(games), sum(problem.actions)))
        target = problem.target_regret
        if len(problem.actions) == 2:
            column_payoffs, row_payoffs = scaled[:, 1].copy(), scaled[:, 0].swapaxes(1, 2).copy()
            lemke_howson_paths(column_payoffs, row_payoffs, _FIRST_LABEL, self._first_steps, target, profiles)
        else:
            scratch, first_ray = with_empty_support(problem.payoffs), problem.rays()()
            flat = scaled.reshape(len(games), -1)
            global_newton_paths(scratch, flat, first_ray, self._first_steps, target, profiles)
        return [normalized(by_action.T) for by_action in problem.split(profiles.T)]

    def _go_on(self, payoffs: Floats, first: list[Floats] | None, is_suspect: bool) -> list[Floats] | None:
        """Check the first path's answer beside any outliers, and spend the game's other steps if there is need."""
        steps_left = self.max_steps - self._first_steps
        if is_suspect and any(spread.has_outliers for spread in spreads_of(payoffs)):
            return self._despite_outliers(payoffs, first, steps_left)
        if first:
            return first
        problem = self._problem(payoffs)
        profiles = _all_normalized(profiles_within(problem, steps_left))
        return next((profile for profile in profiles if problem.regret(profile) <= problem.target_regret), None)

    def _despite_outliers(self, payoffs: Floats, first: list[Floats] | None, steps_left: int) -> list[Floats] | None:
        """Any profile may have a small share of so wide a range, so the gain is set against the payoffs at stake."""
        spreads = spreads_of(payoffs)
        refined = _all_normalized(refined_within(payoffs, spreads, _SEED, steps_left))
        for profile in itertools.chain([first] if first else [], refined):
            if largest_gains(payoffs, profile, spreads).share_of_stakes <= self.tolerance:
                return profile
        return None


def _all_normalized(profiles: Iterator[list[Floats]]) -> Iterator[list[Floats]]:
    return ([normalized(strategy) for strategy in profile] for profile in profiles)
