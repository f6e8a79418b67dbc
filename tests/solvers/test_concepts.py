"""What the benchmark makes of lists of equilibria and of distributions."""

import importlib.util
import json
import os
import shutil

import numpy as np
import pandas
import pytest

import gamut
from gamut.solvers.algorithms import Unsupported, lrsnash
from tests.solvers import listers
from tests.solvers.listers import BATTLE
from tests.solvers.test_attempts import program
from tests.support import quietly

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the harness is tested on POSIX")


def rows_of(solvers, concept, games=BATTLE, cap=1, **options):
    if not isinstance(solvers, dict):
        solvers = {name: f"{listers.__name__}:{name}" for name in solvers}
    rows = quietly(gamut.bench_solvers, solvers, games=games, concept=concept, cap=cap, jobs=1, **options)
    return rows.set_index("solver")


def check(rows, expected):
    for name, (status, found, detail) in expected.items():
        row = rows.loc[name]
        assert (row["status"], None if pandas.isna(row["found"]) else row["found"]) == (status, found), name
        assert detail in row["detail"], name


LISTS = {
    "right": ("solved", 3, ""),
    "in_fractions": ("solved", 3, ""),
    "reuses_its_array": ("solved", 3, ""),
    "counts_its_steps": ("solved", 3, ""),
    "repeats": ("solved", 3, ""),
    "repeats_instead": ("wrong", 2, "it lacks 1 of the 3 extreme equilibria: (1:0.5 2:0.5 | 1:0.25 2:0.75)"),
    "adds_a_false_one": ("wrong", 3, "1 of its 4 profiles failed (in number 4, the regret 1 is"),
    "rounds_too_much": ("wrong", 2, "it lacks 1 of the 3"),
    "lists_nothing": ("wrong", 0, "it lacks 3 of the 3"),
    "gives_up": ("none", None, ""),
    "gives_one_profile": ("wrong", None, "expected a list of profiles"),
    "has_wrong_lengths": ("wrong", None, "in profile 1, expected vectors of lengths [2, 2]"),
    "has_a_nan": ("wrong", 3, "no probabilities"),
    "is_lazy": ("solved", 3, ""),
    "never_ends": ("timeout", None, ""),
}


def test_lists():
    rows = rows_of(list(LISTS), "all-nash")
    check(rows, LISTS)
    assert set(rows["concept"]) == {"all-nash"}
    assert rows.loc["right", "welfare"] == 5
    assert json.loads(rows.loc["right", "answer"]) == listers.ALL
    assert rows.loc["counts_its_steps", "steps"] == 7
    assert rows.loc["is_lazy", "cpu_seconds"] > 0.19


def test_one_profile_does_not_stand_for_several_equilibria_that_lie_close():
    payoffs = np.array([np.eye(2), np.eye(2)]) * [[1e-8, 1], [1, 1]]
    game = gamut.Game(payoffs)
    first, second, near_the_first = gamut.equilibria(game)
    assert np.allclose(first, near_the_first, atol=1e-7)
    rows = rows_of({"two": lambda game: [first, second]}, "all-nash", game)
    check(rows, {"two": ("wrong", 2, "it lacks 1 of the 3")})


DISTRIBUTIONS = {
    "tosses_a_coin": ("solved", 1, ""),
    "knows_the_concept": ("solved", 1, ""),
    "uniform": ("wrong", 0, "player 1 gains 0.5 by playing action 1 when told action 2"),
    "sums_to_two": ("wrong", 0, "sum to 2"),
    "is_flat": ("wrong", 0, "shape (2, 2), but got (4,)"),
    "gives_up": ("none", None, ""),
}


def test_distributions():
    rows = rows_of(list(DISTRIBUTIONS), "correlated", cap=20)
    check(rows, DISTRIBUTIONS)
    assert rows.loc[["tosses_a_coin", "knows_the_concept"], "welfare"].tolist() == pytest.approx([4, 5])
    assert rows.loc["uniform", ["regret", "gain"]].tolist() == pytest.approx([0.5 / 3, 0.5])


def test_a_coarse_equilibrium_is_wrong_where_a_correlated_one_is_sought():
    cycle = np.array([[0, 2, -5], [-5, 0, 2], [2, -5, 0]])
    game = gamut.Game([cycle, cycle.T])
    solvers = {"mine": listers.only_coarse, "max-welfare": "max-welfare", "max-entropy": "max-entropy"}
    coarse, correlated = (rows_of(solvers, concept, game, cap=20) for concept in ("coarse-correlated", "correlated"))
    assert set(coarse["status"]) == {"solved"}
    assert correlated["status"].to_dict() == {"mine": "wrong", "max-welfare": "solved", "max-entropy": "solved"}
    assert [rows.loc["max-welfare", "welfare"] for rows in (coarse, correlated)] == pytest.approx([0, -2], abs=1e-6)


def test_programs_that_list():
    lines = "NE,1,0,1,0\\nNE,0,1,0,1\\n"
    solvers = {
        # The last one comes after more lines than an anytime run reads.
        "all": program(f"print('{lines}' * 200 + 'NE,1/2,1/2,1/4,3/4\\nNE,1,0,1,0\\nTIME,0.25')"),
        "some": program(f"print('{lines}')"),
        "silent": program("pass"),
        "fails": program(f"print('{lines}'); raise SystemExit(3)"),
    }
    rows = rows_of(solvers, "all-nash", cap=20)
    expected = {"all": ("solved", 3, ""), "some": ("wrong", 2, "lacks 1"), "silent": ("none", None, "no NE line")}
    check(rows, {**expected, "fails": ("error", None, "3")})
    assert rows.loc["all", "reported_seconds"] == 0.25


def test_programs_that_print_a_distribution():
    game = gamut.Game([[[0, 0, 0], [1, 0, 0]], [[0, 0, 0], [1, 0, 0]]])
    solvers = {
        "right": program("print('CE,0,1,0,0,0,0')"),
        "short": program("print('CE,1,0')"),
        "nash": program("print('NE,1')"),
    }
    rows = rows_of(solvers, "correlated", game, cap=20)
    check(
        rows, {"right": ("solved", 1, ""), "short": ("wrong", None, "expected 6"), "nash": ("none", None, "no CE line")}
    )
    assert rows.loc["right", "welfare"] == 2


def test_a_list_that_cannot_be_verified_is_neither_solved_nor_wrong(monkeypatch):
    monkeypatch.setattr("gamut.analysis.bimatrix.extreme._MOST_PROFILES", 1)
    solvers = {"right": listers.right, "nothing": listers.lists_nothing}
    with pytest.warns(gamut.GamutWarning, match="In 1 attempt, the list could not be verified"):
        rows = gamut.bench_solvers(solvers, games=BATTLE, concept="all-nash", debug=True).set_index("solver")
    assert rows["status"].to_dict() == {"right": "unsupported", "nothing": "wrong"}


def test_games_that_have_no_ground_truth_are_unsupported():
    three = rows_of(["right"], "all-nash", "RandomGame", size="3x2", instances=1)
    check(three, {"right": ("unsupported", None, "two players, not 3")})
    huge = rows_of(["uniform"], "correlated", "PolymatrixGame-Road", size="60x2", instances=1)
    check(huge, {"uniform": ("unsupported", None, "needs the payoff table")})


def test_a_run_warns_where_rounding_shapes_the_equilibria():
    with pytest.warns(gamut.GamutWarning, match="the rounding of the payoffs"):
        gamut.bench_solvers(
            {"it": listers.lists_nothing}, games="MinimumEffortGame", size="2x5", concept="all-nash", jobs=1
        )


def test_one_equilibrium_has_its_welfare_too():
    rows = rows_of({"mip": "mip:welfare=1"}, "nash", cap=20)
    assert rows.loc["mip", ["concept", "found", "welfare"]].tolist() == ["nash", 1, 5]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"solvers": "auto", "concept": "correlated"}, "auto is for the concept nash, not correlated. Use max-"),
        ({"solvers": "max-welfare"}, "max-welfare is for the concept correlated or coarse-correlated, not nash"),
        ({"concept": "all-nash", "anytime": True}, "anytime= is for one Nash equilibrium"),
        ({"concept": "correlated", "dominance": "weak"}, "dominance= is for one Nash equilibrium"),
        ({"concept": "all"}, "concept= must be nash, all-nash"),
    ],
)
def test_what_does_not_fit_the_concept_is_refused(options, message):
    with pytest.raises(gamut.GamutError, match=message):
        gamut.bench_solvers(games=BATTLE, **options)


def test_a_missing_lrsnash_is_named(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(gamut.GamutError, match="Install lrslib"):
        gamut.bench_solvers("lrsnash", games=BATTLE, concept="all-nash")


def test_lrsnash_is_not_given_numbers_that_it_would_misread():
    with pytest.raises(Unsupported, match="63 bits"):
        lrsnash.input_text(np.array([[[np.pi, np.pi * 1e-30]], [[0, 1]]]))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("peer", "package"),
    [
        ("lrsnash", None),
        ("gambit-enummixed", "pygambit"),
        ("quantecon-vertex", "quantecon"),
        ("quantecon-support", "quantecon"),
    ],
)
def test_the_peers_agree_on_random_games(peer, package):
    if not (importlib.util.find_spec(package) if package else shutil.which(peer)):
        pytest.skip(f"{package or peer} is not installed")
    solvers = {peer: peer, "ours": "vertex-enumeration"}
    rows = rows_of(solvers, "all-nash", ["RandomGame", "CovariantGame-Rand"], size="2x4,6", instances=8, cap=60)
    assert set(rows["status"]) == {"solved"}
    assert rows.loc[peer, "found"].max() >= 5
