"""The whole linear program of correlated equilibrium, written out from the definition."""

import itertools
import time
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import linprog


def constraint_rows(payoffs, coarse):
    """Each deviation's gain at each profile, as a share of the player's range."""
    for player, own in enumerate(payoffs):
        actions = range(own.shape[player])
        recommended = np.indices(own.shape)[player]
        for played in actions:
            gains = (own.take([played], axis=player) - own) / (np.ptp(own) or 1)
            if coarse:
                yield gains.ravel()
            else:
                yield from ((gains * (recommended == told)).ravel() for told in actions if told != played)


def constraint_matrix(payoffs, coarse):
    nothing_gained = np.zeros(payoffs[0].size)  # So that a game with no deviation has a row too.
    return np.array(list(itertools.chain([nothing_gained], constraint_rows(payoffs, coarse))))


class Optimum(NamedTuple):
    welfare: float
    seconds: float


def greatest_welfare(payoffs, coarse=False, as_dense=False, **options):
    matrix = constraint_matrix(payoffs, coarse)
    rows, profiles = matrix.shape
    matrix = matrix if as_dense else sparse.csr_array(matrix)
    start = time.thread_time()
    result = linprog(-payoffs.sum(axis=0).ravel(), matrix, np.zeros(rows), np.ones((1, profiles)), [1], options=options)
    assert result.success, result.message
    return Optimum(-result.fun, time.thread_time() - start)
