"""`gamut solve --all` and `--concept`."""

import json

import pytest

import gamut


@pytest.fixture
def solve(cli):
    def run(payoffs, flags, **labels):
        gamut.write(payoffs if isinstance(payoffs, gamut.Game) else gamut.Game(payoffs, **labels), "game.nfg")
        return cli(f"solve game.nfg {flags}")

    return run


DEGENERATE = [[[0.1, 0.1], [0, 0.2]], [[0.3, 0.3], [0, 0.1]]]
CHICKEN = [[[6, 2], [7, 0]], [[6, 7], [2, 0]]]


def test_all_in_fractions(solve):
    status, output, _ = solve(DEGENERATE, "--all --exact", action_names=[["up", "down"], ["left", "right"]])
    assert status == 0
    assert output.splitlines() == [
        "3 extreme equilibria.",
        "1. Player 1 plays up: 1; Player 2 plays left: 1",
        "2. Player 1 plays down: 1; Player 2 plays right: 1",
        "3. Player 1 plays up: 1; Player 2 plays left: 1/2, right: 1/2",
        "The maximal sets, within each of which the players' strategies mix freely:",
        "{1, 3}",
        "{2}",
    ]


@pytest.mark.parametrize(("flags", "half"), [("", 0.5), ("--exact", "1/2")])
def test_all_as_json(solve, flags, half):
    result = json.loads(solve(DEGENERATE, f"--all --json {flags}")[1])
    assert result["complete"]
    assert result["equilibria"][2][1] == [half, half]
    assert result["maximal_sets"] == [[0, 2], [1]]


def test_a_partial_list_says_so_and_fails(solve):
    status, output, _ = solve(gamut.generate("RandomGame", players=2, actions=40, seed=1), "--all --cap 0.1")
    assert status == 1
    assert "The list is partial" in output.splitlines()[0]


def test_three_players_get_the_pure_equilibria(solve):
    status, output, _ = solve(gamut.generate("DispersionGame", players=3, actions=3, seed=1), "--all")
    assert status == 0
    assert output.startswith("6 pure equilibria. Only pure equilibria were sought.\n")


def test_correlated(solve):
    status, output, _ = solve(CHICKEN, "--concept correlated")
    assert status == 0
    assert "welfare 10.5;" in output
    assert output.splitlines()[1:] == ["(1, 1): 0.5", "(1, 2): 0.25", "(2, 1): 0.25"]


def test_coarse_correlated_as_json(solve):
    result = json.loads(solve(CHICKEN, "--concept coarse-correlated --maximize entropy --json")[1])
    expected = gamut.correlated_equilibrium(gamut.Game(CHICKEN), coarse=True, maximize="entropy")
    assert result["distribution"] == expected.tolist()
    assert result["regret"] <= 1e-7


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--exact", "Add --all"),
        ("--maximize entropy", "Add --concept correlated"),
        ("--all --concept correlated", "Leave out --all or --concept"),
        ("--all --dominance weak", "--dominance is for finding one Nash equilibrium"),
        ("--concept correlated --solver mip", "--solver is for finding one Nash equilibrium"),
    ],
)
def test_flags_that_would_have_no_effect_are_refused(solve, flags, message):
    status, output, errors = solve(CHICKEN, flags)
    assert (status, output) == (1, "")
    assert message in errors
