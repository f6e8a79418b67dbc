"""What a stage game's payoffs say about its outcomes.

A pair's outcomes are numbered along the rows of the payoff table: `row action * columns + column action`.
"""

import numpy as np

from gamut.analysis.pure import pure_equilibria
from gamut.benchmarks.turing.stage_game import StageGame
from gamut.core.arrays import Bools, Floats, Ints

_TIE_TOLERANCE = 1e-9


def efficient(game: StageGame) -> Bools:
    """For each outcome, whether it is Pareto efficient: no other is better for one player and as good for the other."""
    outcomes = game.unit.reshape(2, -1).T
    is_efficient = []
    for payoffs in outcomes:
        worse_for_neither = (outcomes >= payoffs).all(axis=1)
        better_for_one = (outcomes > payoffs).any(axis=1)
        is_efficient.append(not (worse_for_neither & better_for_one).any())
    return np.array(is_efficient)


def favours(game: StageGame) -> Floats:
    """For each outcome: 1 if it is efficient and favours the row player, -1 if the column player, and otherwise 0."""
    row_payoffs, column_payoffs = game.unit
    row_lead = (row_payoffs - column_payoffs).ravel()
    is_unequal = np.abs(row_lead) > _TIE_TOLERANCE
    favoured: Floats = np.sign(row_lead) * is_unequal * efficient(game)
    return favoured


def cooperation(game: StageGame) -> tuple[int, int] | None:
    """The cooperative profile of a Prisoner's Dilemma, or None for any other game.

    Each of its actions is strictly dominated, and yet it pays both players more than the dominant actions do.
    """
    if game.actions != (2, 2):
        return None
    row_payoffs, column_payoffs = game.payoffs
    for row, column in np.ndindex(2, 2):
        other_row, other_column = 1 - row, 1 - column
        row_is_dominated = (row_payoffs[row] < row_payoffs[other_row]).all()
        column_is_dominated = (column_payoffs[:, column] < column_payoffs[:, other_column]).all()
        better_for_both = (game.payoffs[:, row, column] > game.payoffs[:, other_row, other_column]).all()
        if row_is_dominated and column_is_dominated and better_for_both:
            return row, column
    return None


def is_battle(game: StageGame) -> bool:
    """Whether this is a Battle of the Sexes.

    That has two strict equilibria. The players prefer different ones, and both prefer either to any other outcome.
    """
    if game.actions != (2, 2):
        return False
    is_equilibrium = pure_equilibria(game.payoffs, strict=True)
    if is_equilibrium.sum() != 2:
        return False
    coordinated = game.payoffs[:, is_equilibrium]
    miscoordinated = game.payoffs[:, ~is_equilibrium]
    preferences_conflict = np.diff(coordinated).prod() < 0
    coordination_pays = (coordinated.min(axis=1) > miscoordinated.max(axis=1)).all()
    return bool(preferences_conflict and coordination_pays)


def mirror(game: StageGame) -> Ints | None:
    """Each action's counterpart in the other seat, if a pair can trade seats. Otherwise None.

    The game must be symmetric as it stands, or with one player's actions in reverse order.
    """
    rows, *others = game.actions
    if others != [rows]:
        return None
    row_payoffs, column_payoffs = game.payoffs
    actions = np.arange(rows)
    for counterparts in (actions, actions[::-1]):
        if np.array_equal(row_payoffs, column_payoffs.T[counterparts][:, counterparts]):
            return counterparts
    return None


def is_public_goods(game: StageGame) -> bool:
    """Whether an action is a contribution, which costs its giver and pays the others, so that all gain if all give.

    A 2 x 2 game of this kind counts as a Prisoner's Dilemma instead.
    """
    if game.actions == (2, 2) or len(set(game.actions)) > 1 or not game.own.is_by_sum:
        return False
    payoffs = game.own.payoffs
    giving_costs = (payoffs[:, 1:] <= payoffs[:, :-1]).all()
    others_gifts_pay = (payoffs[:, :, 1:] >= payoffs[:, :, :-1]).all()
    all_gain = (payoffs[:, -1, -1] > payoffs[:, 0, 0]).all()
    return bool(giving_costs and others_gifts_pay and all_gain)
