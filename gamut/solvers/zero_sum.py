"""Polymatrix games whose every edge is constant-sum, which one linear program solves (Cai and Daskalakis 2011)."""

import numpy as np

from gamut.core.arrays import Floats
from gamut.games.models.compact import nearest_to_zero
from gamut.games.models.on_graph import arcs_of
from gamut.games.models.polymatrix import Polymatrix


def has_constant_sum_edges(model: Polymatrix, ranges: Floats, tolerance: float) -> bool:
    """Whether, on every edge, the two payoffs' sum varies by less than that share of either player's range."""
    for (player, other), matrix in model.matrices.items():
        if player != other:
            reverse = model.matrices.get((other, player))
            sums = matrix if reverse is None else matrix + reverse.T
            if not np.ptp(sums) <= tolerance * min(ranges[player], ranges[other]):
                return False
    return True


def zero_sum_equilibrium(model: Polymatrix, ranges: Floats) -> Floats | None:
    """Every action's probability, in one vector. None if the linear program fails.

    The program minimises the sum of the players' best-response values, less what they earn. What they earn from each
    other is the same at every profile, so only their payoffs for their own actions enter the objective.
    """
    from scipy import sparse
    from scipy.optimize import linprog

    players, total = len(model.actions), sum(model.actions)
    starts = np.cumsum([0, *model.actions])
    unit = ranges.max()
    own_payoffs = np.zeros(total)
    rows, columns, entries = [np.zeros(0, dtype=int)], [np.zeros(0, dtype=int)], [np.zeros(0)]
    for player, other in arcs_of(model.network.neighbours):
        matrix = model.matrices[player, other]
        scaled = (matrix - nearest_to_zero(matrix)) / unit
        if player == other:
            own_payoffs[starts[player] : starts[player + 1]] += scaled.diagonal()
            continue
        own_actions, other_actions = np.indices(matrix.shape).reshape(2, -1)
        rows.append(starts[player] + own_actions)
        columns.append(starts[other] + other_actions)
        entries.append(scaled.ravel())
    places = np.concatenate(rows), np.concatenate(columns)
    payoffs = sparse.csr_array((np.concatenate(entries), places), shape=(total, total))
    owners = np.repeat(np.arange(players), model.actions)
    is_owner = sparse.csr_array((np.ones(total), (np.arange(total), owners)), shape=(total, players))

    # The variables are all the probabilities, and then each player's value, which no action of theirs may exceed.
    # SciPy takes sparse matrices here, though its type stubs do not say so.
    result = linprog(  # type: ignore[call-overload]
        np.append(-own_payoffs, np.ones(players)),
        A_ub=sparse.hstack([payoffs, -is_owner]),
        b_ub=-own_payoffs,
        A_eq=sparse.hstack([is_owner.T, sparse.csr_array((players, players))]),
        b_eq=np.ones(players),
        bounds=[(0, None)] * total + [(None, None)] * players,
        method="highs-ipm",
    )
    if not result.success or result.x is None:
        return None
    probabilities: Floats = np.maximum(result.x[:total], 0)
    return probabilities
