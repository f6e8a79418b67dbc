"""`gamut.equilibria`, against known answers, exact conditions and lrsnash."""

import contextlib
import itertools
import os
import shutil
import subprocess
import time
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import gamut
from gamut.generators import GAMES
from gamut.solvers.algorithms import Unsupported, lrsnash
from tests import brute
from tests.support import quietly, scattered_seeds

needs_lrsnash = pytest.mark.skipif(not shutil.which("lrsnash"), reason="lrsnash, of lrslib, is not installed")


def exact_list(payoffs, **options):
    found = gamut.equilibria(gamut.Game(payoffs), exact=True, **options)
    assert found.complete
    return [tuple(map(tuple, profile)) for profile in found]


def tied_games(count, most_actions, seed=0):
    rng = np.random.default_rng(seed)
    for _ in range(count):
        yield rng.integers(rng.integers(2, 5), size=(2, *rng.integers(1, most_actions + 1, size=2)))


def is_exact_equilibrium(payoffs, row, column):
    a, b = np.vectorize(Fraction, otypes=[object])(np.asarray(payoffs).astype(object))
    row, column = np.array(row), np.array(column)
    return max(a @ column) == row @ a @ column and max(row @ b) == row @ b @ column


def by_every_basis(payoffs):
    """The definition: try each set of tight constraints of each polytope."""

    def vertices(matrix):
        actions, responses = matrix.shape
        constraints = np.vstack([-np.eye(actions, dtype=int), matrix.T - matrix.min() + 1])
        bounds = np.array([0] * actions + [1] * responses)
        found = set()
        for tight in map(list, itertools.combinations(range(len(bounds)), actions)):
            # These determinants are small integers, so rounding gives them exactly.
            if determinant := round(np.linalg.det(constraints[tight])):
                solution = np.linalg.solve(constraints[tight], bounds[tight])
                weights = np.round(solution * abs(determinant)).astype(int)
                if weights.any() and (constraints @ weights <= bounds * abs(determinant)).all():
                    found.add(tuple(Fraction(int(weight), int(weights.sum())) for weight in weights))
        return found

    pairs = itertools.product(vertices(payoffs[1]), vertices(payoffs[0].T))
    return {pair for pair in pairs if is_exact_equilibrium(payoffs, *pair)}


def test_degenerate_games_against_the_definition():
    for payoffs in tied_games(150, most_actions=4):
        assert sorted(exact_list(payoffs)) == sorted(by_every_basis(payoffs)), payoffs.tolist()


def test_maximal_sets_against_the_definition():
    overlaps = 0
    for payoffs in tied_games(100, most_actions=3, seed=1):
        profiles = exact_list(payoffs)
        rows = {row for row, _ in profiles}
        products = set()
        for size in range(1, len(rows) + 1):
            for chosen in itertools.combinations(rows, size):
                shared = {column for _, column in profiles if all((row, column) in profiles for row in chosen)}
                products.add(frozenset(profiles.index(pair) for pair in itertools.product(chosen, shared)))
        expected = sorted(tuple(sorted(own)) for own in products if not any(own < other for other in products))
        assert gamut.equilibria(gamut.Game(payoffs)).maximal_sets == expected, payoffs.tolist()
        overlaps += sum(map(len, expected)) > len(profiles)
    assert overlaps > 5


@pytest.mark.parametrize("actions", [(2, 2), (5, 5), (9, 8), (3, 70), (80, 4)])
def test_a_random_game_has_an_odd_number_of_exact_equilibria(actions):
    for game in gamut.sample("RandomGame", 8, players=2, actions=actions, seed=1):
        profiles = exact_list(game.payoffs)
        assert len(profiles) % 2 == 1
        assert all(is_exact_equilibrium(game.payoffs, *profile) for profile in profiles)
        rounded = [[strategy.tolist() for strategy in profile] for profile in gamut.equilibria(game)]
        assert rounded == [[list(map(float, strategy)) for strategy in profile] for profile in profiles]


def test_a_coordination_game_has_one_for_every_support():
    assert len(exact_list([np.eye(8), np.eye(8)])) == 2**8 - 1


def test_von_stengels_game_has_75():
    if "GAMUT_WILD" not in os.environ:
        pytest.skip("set GAMUT_WILD to a folder of published game files")
    found = gamut.equilibria(gamut.read(Path(os.environ["GAMUT_WILD"], "formats", "stengel.nfg")))
    assert len(found) == len(found.maximal_sets) == 75


@pytest.mark.parametrize("scale", [0.1, 1 / 3, 2.0**-1000, 2.0**1000])
def test_typed_numbers_and_powers_of_two_keep_the_ties(scale):
    for payoffs in tied_games(40, most_actions=4, seed=2):
        scaled = payoffs / round(1 / scale) if 0.01 < scale < 1 else payoffs * scale
        assert exact_list(scaled) == exact_list(payoffs)


@pytest.mark.parametrize(("payoff", "is_as_typed"), [(1 / 1009, True), (1e6 + 1 / 3, True), (1e11 + np.pi, False)])
def test_only_a_fraction_that_chance_cannot_explain_is_taken_as_typed(payoff, is_as_typed):
    ((_, (left, right)),) = exact_list([[[payoff, 0], [0, 1]], [[0, 1], [1, 0]]])
    assert right / left == (Fraction(payoff).limit_denominator(2000) if is_as_typed else Fraction(payoff))


def test_a_tie_that_is_broken_by_one_bit_is_broken():
    column_payoffs = [[1, 0], [1, 0]]
    assert len(exact_list([[[np.pi, 0], [np.pi, 0]], column_payoffs])) == 2
    assert exact_list([[[np.pi, 0], [np.nextafter(np.pi, 4), 0]], column_payoffs]) == [((0, 1), (1, 0))]


def test_payoffs_of_any_size_side_by_side():
    payoffs = np.array([[[1.7e308, 0], [-1.7e308, 5e-324]], [[0, np.pi * 1e-200], [1e200, 0]]])
    (profile,) = exact_list(payoffs)
    assert is_exact_equilibrium(payoffs, *profile)
    assert 0 not in profile[0] + profile[1]


@pytest.mark.parametrize("name", ["RandomGame", "DispersionGame"])
def test_the_cap_gives_a_partial_list_with_the_pure_equilibria(name):
    game = gamut.generate(name, players=2, actions=60, seed=3)
    start = time.thread_time()
    with pytest.warns(gamut.GamutWarning, match="partial, since the search reached its cap of 0.2 s"):
        found = gamut.equilibria(game, cap=0.2)
    assert time.thread_time() - start < 5
    assert not found.complete
    pure = {tuple(strategy.argmax() for strategy in profile) for profile in found if profile[0].max() == 1}
    assert pure == brute.pure_equilibria(game.payoffs)
    assert all(gamut.regret(game, profile) < 1e-14 for profile in found[-20:])
    with pytest.raises(gamut.GamutError, match="Maximal sets need a complete list"):
        _ = found.maximal_sets


@pytest.mark.parametrize(
    ("limit", "value", "reason"),
    [
        ("gamut.solvers.enumerating._MOST_LISTED", 10, "a list holds at most"),
        ("gamut.analysis.bimatrix.walk._MOST_WAITING_BYTES", 100, "more vertices than memory"),
        ("gamut.analysis.bimatrix.extreme._MOST_PROFILES", 35, "games of up to 35 profiles"),
        ("gamut.analysis.bimatrix.extreme._MOST_ACTIONS", 5, "5 actions a player"),
    ],
)
def test_every_other_limit_gives_a_partial_list_too(limit, value, reason, monkeypatch):
    monkeypatch.setattr(limit, value)
    with pytest.warns(gamut.GamutWarning, match=reason):
        found = gamut.equilibria(gamut.Game([np.eye(6), np.eye(6)]))
    assert not found.complete
    assert 6 <= len(found) < 2**6 - 1


def test_more_players_get_the_pure_equilibria_and_are_told():
    game = gamut.generate("DispersionGame", players=3, actions=3, seed=1)
    with pytest.warns(gamut.GamutWarning, match="Only pure equilibria were sought"):
        found = gamut.equilibria(game)
    assert not found.complete
    profiles = {tuple(strategy.argmax() for strategy in profile) for profile in found}
    assert profiles == brute.pure_equilibria(game.payoffs)


@pytest.mark.filterwarnings("error")
def test_asking_for_pure_equilibria_gives_no_warning():
    found = gamut.equilibria(gamut.Game([np.eye(3), np.eye(3)]), pure=True)
    assert (len(found), found.complete) == (3, False)


@pytest.mark.parametrize(
    ("arguments", "message"), [({"game": np.eye(2)}, "Expected a Game"), ({"cap": 0}, "cap= must be a positive")]
)
def test_bad_input(arguments, message):
    with pytest.raises(gamut.GamutError, match=message):
        gamut.equilibria(**{"game": gamut.Game([np.eye(2), np.eye(2)]), **arguments})


def agrees_with_lrsnash(payoffs, folder):
    """None if lrsnash cannot read the game."""
    try:
        (folder / "game").write_text(lrsnash.input_text(np.asarray(payoffs, float)))
    except Unsupported:
        return None
    output = subprocess.run(["lrsnash", folder / "game"], capture_output=True, text=True, check=True, timeout=60).stdout
    return sorted(exact_list(payoffs)) == sorted({tuple(map(tuple, own)) for own in lrsnash.equilibria_in(output)})


def small_games_of(name):
    scalings = [{}, {"normalize": (0, 1)}, {"normalize": (0, 3), "int_payoffs": True, "int_mult": 1}]
    sizing = {
        "CongestionGame": {"facilities": 2},
        "GreedyGame": {"set_size": 3},
        "SimpleInspectionGame": {"set_size": 3, "max_r": 2, "max_b": 2},
    }
    for seed, actions in zip(scattered_seeds(12), itertools.cycle([2, 3, 4, 6])):
        size = {key: value for key, value in {"players": 2, "actions": actions}.items() if key in GAMES[name].params}
        for scaling in scalings:
            with contextlib.suppress(gamut.GamutError):
                game = quietly(
                    gamut.generate, name, seed=seed, random_params=True, **size, **sizing.get(name, {}), **scaling
                )
                if sum(game.actions) <= 20:
                    yield game


@pytest.mark.slow
@needs_lrsnash
def test_every_generator_against_lrsnash(tmp_path):
    compared = 0
    for name in GAMES.entries():
        verdicts = {game.command: agrees_with_lrsnash(game.payoffs, tmp_path) for game in small_games_of(name)}
        assert [command for command, verdict in verdicts.items() if verdict is False] == []
        assert True in verdicts.values(), name
        compared += list(verdicts.values()).count(True)
    assert compared > 1800


@pytest.mark.slow
@needs_lrsnash
def test_many_ties_against_lrsnash(tmp_path):
    for payoffs in tied_games(1500, most_actions=7):
        assert agrees_with_lrsnash(payoffs, tmp_path), payoffs.tolist()


@pytest.mark.slow
@needs_lrsnash
@pytest.mark.parametrize("noise", [1e-15, 1e-13, 1e-11, 1e-8])
def test_near_ties_against_lrsnash(noise, tmp_path):
    """Here floating point must see that it cannot decide."""
    rng = np.random.default_rng(3)
    for payoffs in tied_games(150, most_actions=6, seed=3):
        assert agrees_with_lrsnash(payoffs + 1 + noise * rng.random(payoffs.shape), tmp_path), payoffs.tolist()


@pytest.mark.slow
@needs_lrsnash
def test_larger_games_against_lrsnash(tmp_path):
    for game in gamut.sample("CovariantGame-Rand", 20, players=2, actions=11, random_params=True, seed=1):
        assert agrees_with_lrsnash(game.payoffs, tmp_path), game.command
