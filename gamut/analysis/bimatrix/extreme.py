"""The extreme equilibria of a two-player game.

The method is one of Avis, Rosenberg, Savani and von Stengel (2010). Walk over the vertices of one player's polytope.
The opponent's partners for a vertex play only its best responses, and have all of its support as their own best
responses. They form a face of the opponent's polytope, and each vertex of that face makes an extreme equilibrium.
"""

import functools
import itertools
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from gamut.analysis.bimatrix.candidates import candidates
from gamut.analysis.bimatrix.exact import Vertex, exact_vertices, tight_point
from gamut.analysis.bimatrix.rational import Polytope, as_integers
from gamut.analysis.bimatrix.walk import Spend
from gamut.analysis.dominance import dominated, eliminate
from gamut.core.arrays import Bools, Floats, Ints
from gamut.core.errors import Unfinished

ExactStrategy = tuple[tuple[int, Fraction], ...]
"""The actions that it plays, in order, each with its probability."""

MOST_PROFILES = 2**20
_COST_OF_A_PAYOFF = 1000


def extreme_equilibria(payoffs: Floats, spend: Spend) -> Iterator[tuple[ExactStrategy, ExactStrategy]]:
    """Each one once, as it is found. Raises `Unfinished` if the game is too large, and whatever `spend` raises."""
    if payoffs[0].size > MOST_PROFILES:
        raise Unfinished(f"mixed equilibria are sought only in games of up to {MOST_PROFILES:,} profiles")
    spend(_COST_OF_A_PAYOFF * payoffs.size)
    _, (rows, columns) = eliminate(payoffs, functools.partial(_strictly_dominated, spend=spend))
    row_payoffs, column_payoffs = (as_integers(own)[np.ix_(rows, columns)] for own in payoffs)
    row_polytope, column_polytope = Polytope.of(column_payoffs), Polytope.of(row_payoffs.T)

    # The player with fewer actions usually has the polytope with fewer vertices.
    if len(rows) <= len(columns):
        yield from _equilibria(row_polytope, column_polytope, rows, columns, spend)
    else:
        for column_strategy, row_strategy in _equilibria(column_polytope, row_polytope, columns, rows, spend):
            yield row_strategy, column_strategy


def _strictly_dominated(rows: Floats, player: int, spend: Spend) -> Bools:
    spend(rows.size)
    with np.errstate(over="ignore", invalid="ignore"):
        return dominated(rows, strict=True)


def _equilibria(
    own: Polytope, opponents: Polytope, own_actions: Ints, opponent_actions: Ints, spend: Spend
) -> Iterator[tuple[ExactStrategy, ExactStrategy]]:
    """The actions are those that the polytopes have, by their numbers in the whole game."""
    done = set()
    for support, responses in candidates(own, opponents, spend):
        identity = support.tobytes(), responses.tobytes()
        if identity in done:
            continue
        partners = exact_vertices(opponents.integers[responses], spend, responses=support.tolist())
        if first_partner := next(partners, None):
            done.add(identity)
            strategy = _strategy(tight_point(own.integers[support][:, responses], spend), own_actions[support])
            for partner in itertools.chain([first_partner], partners):
                yield strategy, _strategy(partner, opponent_actions[responses])


def _strategy(vertex: Vertex, actions: Ints) -> ExactStrategy:
    total = sum(vertex.weights)
    weights = zip(actions.tolist(), vertex.weights, strict=True)
    return tuple((action, Fraction(weight, total)) for action, weight in weights if weight)


def as_floats(strategy: ExactStrategy, actions: int) -> Floats:
    """Every action's probability, correctly rounded."""
    probabilities = np.zeros(actions)
    for action, probability in strategy:
        probabilities[action] = probability
    return probabilities
