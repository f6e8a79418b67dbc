"""The first mixed-integer program of Sandholm, Gilpin and Conitzer (2005), for SciPy's HiGHS.

Each action has a probability and a binary variable, which is 1 if the action is unplayed. Each player has a value,
which none of their actions may exceed. An action whose binary is 0 must reach it. So every feasible point is an
equilibrium.
"""

import functools
from typing import Any

import numpy as np

from gamut.core.arrays import Bools, Floats
from gamut.core.parameters import Bool
from gamut.solvers.algorithms import Answer, Loaded, Problem, require_square_fits, solver

_WELFARE = Bool("welfare", "find the equilibrium with the greatest sum of payoffs", default=False)
_MOST_FALSE_SUPPORTS = 100
_PLAYERS = 2


class _Program:
    """The variables are all the probabilities, then all the binaries, and then the two values."""

    def __init__(self, payoffs: Floats, value_weights: Floats) -> None:
        from scipy import sparse
        from scipy.optimize import LinearConstraint

        row_payoffs, column_payoffs = payoffs
        self._actions = sum(row_payoffs.shape)
        self._objective = np.concatenate([np.zeros(2 * self._actions), -value_weights])
        # Times the probabilities, this gives each action's expected payoff.
        earnings = sparse.block_array(
            [[None, sparse.csr_array(row_payoffs)], [sparse.csr_array(column_payoffs.T), None]]
        )
        owners = np.repeat(np.eye(_PLAYERS), row_payoffs.shape, axis=0)
        identity = sparse.eye_array(self._actions)
        nothing = sparse.csr_array((self._actions, self._actions))

        def constraint(probabilities: Any, binaries: Any, values: Any, low: float, high: float) -> LinearConstraint:
            blocks = [sparse.csr_array(block) for block in (probabilities, binaries, values)]
            return LinearConstraint(sparse.hstack(blocks), low, high)

        self._constraints = [
            constraint(owners.T, np.zeros_like(owners.T), np.zeros((_PLAYERS, _PLAYERS)), 1, 1),
            # An unplayed action has no probability.
            constraint(identity, identity, np.zeros_like(owners), -np.inf, 1),
            # No regret is negative, and only an unplayed action has any. Payoffs lie in 0..1, so none is above 1.
            constraint(-earnings, nothing, owners, 0, np.inf),
            constraint(-earnings, -identity, owners, -np.inf, 0),
        ]

    def solve(self, unplayed: Bools | None = None) -> Any:
        """With `unplayed`, the binaries are fixed, and what is left is a linear program."""
        from scipy.optimize import Bounds, milp

        low, high = np.zeros(len(self._objective)), np.ones(len(self._objective))
        is_integer = np.zeros(len(self._objective), dtype=np.int64)
        binaries = slice(self._actions, 2 * self._actions)
        if unplayed is None:
            is_integer[binaries] = 1
        else:
            low[binaries] = high[binaries] = unplayed
        return milp(
            self._objective,
            constraints=self._constraints,
            integrality=is_integer,
            bounds=Bounds(low, high),
            options={"mip_rel_gap": 0},
        )

    def forbid(self, unplayed: Bools) -> None:
        """From now on, at least one binary must differ from these."""
        from scipy.optimize import LinearConstraint

        differences = np.concatenate([np.zeros(self._actions), np.where(unplayed, -1, 1), np.zeros(_PLAYERS)])
        self._constraints.append(LinearConstraint(differences, 1 - unplayed.sum(), np.inf))


def _solve(problem: Problem, value_weights: Floats) -> Answer:
    """HiGHS lets a binary be a little off, so each answer is solved again on its support, which may prove false."""
    program = _Program(problem.payoffs, value_weights)
    actions = sum(problem.actions)
    nodes = 0
    for _ in range(_MOST_FALSE_SUPPORTS):
        result = program.solve()
        if not result.success:
            return Answer(None, nodes, f"HiGHS: {result.message}")
        nodes += result.mip_node_count
        _, binaries, _ = np.split(result.x, [actions, 2 * actions])
        unplayed = binaries > 1 / 2
        on_the_support = program.solve(unplayed)
        if on_the_support.success:
            weights = problem.split(np.where(unplayed, 0, np.maximum(on_the_support.x[:actions], 0)))
            profile = [own_weights / own_weights.sum() for own_weights in weights]
            if problem.regret(profile) <= problem.target_regret:
                return Answer(profile, nodes)
        program.forbid(unplayed)
    return Answer(None, nodes, "no support reached the tolerance")


@solver("mip", "numpy", two_players=True, params=[_WELFARE])
def mip(problem: Problem) -> Loaded:
    """The mixed-integer program of Sandholm, Gilpin and Conitzer (2005), in SciPy. A step is a node of its search."""
    require_square_fits(problem)
    value_weights = np.zeros(_PLAYERS)
    if problem.options[_WELFARE.name]:
        # The program's payoffs are scaled apart, and welfare is in the game's own units.
        ranges = np.ptp(problem.original_payoffs / 2, axis=(1, 2))
        value_weights = ranges / (ranges.max() or 1)
    return Loaded(functools.partial(_solve, problem, value_weights))
