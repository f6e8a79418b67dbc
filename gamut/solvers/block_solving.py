"""Finding and verifying an equilibrium in each of a block of games, by one thread of `solve_batch`.

A game's answer depends on its own payoffs alone, and not on the games beside it.
"""

import threading
from typing import NamedTuple

import numpy as np

from gamut.analysis import many_games
from gamut.analysis.gains import largest_gains
from gamut.analysis.outliers import may_have_outliers, spreads_of
from gamut.analysis.profiles import normalized
from gamut.analysis.tolerance import unit_scaled
from gamut.core.arrays import Bools, Floats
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
        is_unsolved = self._fall_short(regrets)
        for numbers in (*strategies, regrets):
            numbers[is_unsolved] = np.nan
        return strategies, regrets

    @property
    def _first_steps(self) -> int:
        """What a game's first path may take. Nearly all small games end there."""
        return min(turn_budget(0), self.max_steps)

    def _fall_short(self, regrets: Floats) -> Bools:
        return np.isnan(regrets) | (regrets > self.tolerance)

    def _problem(self, payoffs: Floats) -> Problem:
        return Problem(
            unit_scaled(payoffs), _SEED, self.tolerance, {}, original=payoffs, is_cancelled=self.stopping.is_set
        )

    def _mixed_equilibria(self, games: Floats) -> list[Floats]:
        strategies = self._ends_of_first_paths(games)
        is_open = self._fall_short(many_games.regrets(games, strategies))
        is_suspect = may_have_outliers(games)
        for game in np.flatnonzero(is_open | is_suspect):
            if self.stopping.is_set():
                break
            first_answer = None if is_open[game] else [strategy[game] for strategy in strategies]
            profile = self._verify_or_continue(games[game], first_answer, is_suspect[game])
            for player, strategy in enumerate(strategies):
                strategy[game] = profile[player] if profile else np.nan
        return strategies

    def _ends_of_first_paths(self, games: Floats) -> list[Floats]:
        problem = self._problem(games[0])  # All the games share this one's size, seed and tolerance.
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
        return [normalized(chances.T) for chances in problem.split(profiles.T)]

    def _verify_or_continue(
        self, payoffs: Floats, first_answer: list[Floats] | None, is_suspect: bool
    ) -> list[Floats] | None:
        """Check the first path's answer beside any outliers, and spend the game's other steps if there is need."""
        problem = self._problem(payoffs)
        steps_left = self.max_steps - self._first_steps
        spreads = spreads_of(payoffs) if is_suspect else []
        has_outliers = any(spread.has_outliers for spread in spreads)

        def is_equilibrium(profile: list[Floats]) -> bool:
            # Any profile may have a small share of a range that outliers set.
            if has_outliers:
                return largest_gains(payoffs, profile, spreads).share_of_stakes <= self.tolerance
            return problem.regret(profile) <= self.tolerance

        if first_answer is not None and is_equilibrium(first_answer):
            return first_answer
        further = refined_within(problem, spreads, steps_left) if has_outliers else profiles_within(problem, steps_left)
        profiles = ([normalized(strategy) for strategy in profile] for profile in further)
        return next(filter(is_equilibrium, profiles), None)
