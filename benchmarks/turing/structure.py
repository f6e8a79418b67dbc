"""What a stage game's payoffs say about its outcomes. A cell is `row action * columns + column action`."""

import numpy as np

from gamut.analysis.pure import pure_equilibria
from gamut.benchmarks.turing.datasets import StageGame
from gamut.core.arrays import Bools, Floats, Ints


def efficient(game: StageGame) -> Bools:
    """The cells that no other cell betters for one player without harming the other."""
    u = game.unit.reshape(2, -1).T
    return np.array([not ((u >= cell).all(axis=1) & (u > cell).any(axis=1)).any() for cell in u])


def favours(game: StageGame) -> Floats:
    """For each cell: 1 if it is efficient and better for the row player, -1 if for the column player, or else 0."""
    lead = (game.unit[0] - game.unit[1]).ravel()
    result: Floats = np.sign(lead) * (np.abs(lead) > 1e-9) * efficient(game)
    return result


def cooperation(game: StageGame) -> tuple[int, int] | None:
    """In a Prisoner's Dilemma, the dominated actions that are better for both. None for any other game."""
    u = game.payoffs
    for a, b in np.ndindex(2, 2) if game.actions == (2, 2) else ():
        dominated = (u[0, a] < u[0, 1 - a]).all() and (u[1, :, b] < u[1, :, 1 - b]).all()
        if dominated and (u[:, a, b] > u[:, 1 - a, 1 - b]).all():
            return a, b
    return None


def is_battle(game: StageGame) -> bool:
    """A Battle of the Sexes: two strict equilibria, one better for each player, and both better than the rest."""
    stable = pure_equilibria(game.payoffs, strict=True)
    if game.actions != (2, 2) or stable.sum() != 2:
        return False
    met, missed = game.payoffs[:, stable], game.payoffs[:, ~stable]
    return bool(np.diff(met).prod() < 0 and (met.min(axis=1) > missed.max(axis=1)).all())


def mirror(game: StageGame) -> Ints | None:
    """Where the players can trade seats, perhaps with the actions in reverse order: each action's counterpart."""
    n, u = game.actions[0], game.payoffs
    for order in (np.arange(n), np.arange(n)[::-1]) if n == game.actions[1] else ():
        if np.array_equal(u[0], u[1].T[order][:, order]):
            return order
    return None
