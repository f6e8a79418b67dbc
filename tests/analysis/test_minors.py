"""What the signs of the minors tell, beside exact enumeration and linear programs."""

import numpy as np
import pytest

import gamut
from gamut.analysis.bimatrix.minors import has_one_equilibrium, sole_best_responses
from gamut.analysis.dominance import dominated_by_mixed_strategy
from gamut.analysis.tolerance import unit_scaled
from gamut.taxonomy import solvable

SHAPES = [(1, 1), (1, 4), (2, 2), (3, 3), (2, 7), (6, 3), (6, 6)]


def games(shape, levels):
    rng = np.random.default_rng(shape)
    return rng.integers(levels, size=(40, 2, *shape)).astype(float)


@pytest.mark.parametrize("shape", [*SHAPES, (10, 9)])
def test_without_ties_it_counts_as_enumeration_does(shape):
    for payoffs in games(shape, 2**40)[: 8 if shape == (10, 9) else None]:
        assert has_one_equilibrium(payoffs) is (len(gamut.equilibria(gamut.Game(payoffs))) == 1)


@pytest.mark.parametrize("levels", [2, 5, 30])
@pytest.mark.parametrize("shape", SHAPES)
def test_with_ties_it_is_right_or_silent_however_they_are_rounded(shape, levels):
    for payoffs in games(shape, levels):
        is_unique = len(gamut.equilibria(gamut.Game(payoffs))) == 1
        for rounded in [payoffs, payoffs / 7 + 0.1, payoffs / 3 + 1e6, unit_scaled(payoffs / 10 + 1000)]:
            assert has_one_equilibrium(rounded) in (is_unique, None)


@pytest.mark.parametrize(("levels", "fewest_decided"), [(4, 10), (30, 50), (2**20, 160)])
def test_the_rows_that_are_never_best_are_the_dominated_ones(levels, fewest_decided):
    matrices = [rows for shape in [(2, 2), (4, 2), (7, 3), (5, 5)] for rows, _ in games(shape, levels)]
    answers = [(rows, sole_best_responses(rows / 3 + 0.1)) for rows in matrices]
    decided = [(rows, is_best) for rows, is_best in answers if is_best is not None]
    assert len(decided) >= fewest_decided
    for rows, is_best in decided:
        for row, stays in enumerate(is_best):
            assert dominated_by_mixed_strategy(rows, row, strict=not stays) is (not stays)


@pytest.mark.parametrize("levels", [6, 2**20])
@pytest.mark.parametrize("shape", [(2, 3), (3, 3), (4, 5)])
def test_the_shortcut_to_dominance_solvability_agrees_with_the_search(shape, levels, monkeypatch):
    quick = [solvable.dominance_solvable(payoffs) for payoffs in games(shape, levels)]
    monkeypatch.setattr(solvable, "is_small_bimatrix", lambda payoffs: False)
    assert quick == [solvable.dominance_solvable(payoffs) for payoffs in games(shape, levels)]
    assert set(quick) == {True, False}
