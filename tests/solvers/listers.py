"""Solvers of all equilibria and of correlated ones, right and wrong."""

import time

import numpy as np

import gamut

BATTLE = gamut.Game([[[3, 0], [0, 1]], [[2, 0], [0, 2]]])
ALL = [[[1, 0], [1, 0]], [[0, 1], [0, 1]], [[1 / 2, 1 / 2], [1 / 4, 3 / 4]]]


def right(game):
    return ALL


def in_fractions(game):
    return gamut.equilibria(game, exact=True)


def reuses_its_array(game):
    profile = np.empty((2, 2))
    for profile[:] in ALL:
        yield profile


def counts_its_steps(game):
    return gamut.Solution("solved", iter(ALL), steps=7)


def repeats(game):
    return ALL + ALL


def repeats_instead(game):
    return [ALL[0], ALL[1], ALL[1]]


def adds_a_false_one(game):
    return [*ALL, [[1, 0], [0, 1]]]


def rounds_too_much(game):
    return [*ALL[:2], [[0.501, 0.499], [0.25, 0.75]]]


def lists_nothing(game):
    return []


def gives_up(game):
    return None


def gives_one_profile(game):
    return ALL[2]


def has_wrong_lengths(game):
    return [[[1, 0, 0], [1, 0]]]


def has_a_nan(game):
    return [*ALL, [[np.nan, 1], [1, 0]]]


class _Slow:
    def __iter__(self):
        start = time.process_time()
        while time.process_time() < start + 0.2:
            pass
        return iter(ALL)


def is_lazy(game):
    return _Slow()


def never_ends(game):
    while True:
        yield ALL[0]


def tosses_a_coin(game):
    return [[0.5, 0], [0, 0.5]]


def uniform(game):
    return np.full(game.actions, 0.25)


def sums_to_two(game):
    return np.eye(2)


def is_flat(game):
    return [0.5, 0, 0, 0.5]


def knows_the_concept(game, concept):
    return gamut.correlated_equilibrium(game, coarse=concept == "coarse-correlated")


def only_coarse(game):
    return np.eye(3) / 3
