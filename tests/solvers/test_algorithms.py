"""Our own solvers, called in this process, and judged by a regret that shares no code with them."""

import contextlib
import itertools

import numpy as np
import pytest

import gamut
from gamut.analysis.tolerance import unit_scaled
from gamut.generators import GAMES
from gamut.solvers.algorithms import SOLVERS, Problem
from gamut.solvers.algorithms.own import run_global_newton, run_lemke_howson, run_simplicial
from tests.support import quietly

ANY_SIZE = ["simplicial-subdivision", "govindan-wilson", "auto"]
ALL = ["lemke-howson", "support-enumeration", *ANY_SIZE]
TRAP = [[-1, -1, -1], [0, 0, 0], [-1, -1, -10000]]
TALL = -np.array([[[9, 3], [1, 8], [5, 5], [2, 7], [6, 4], [7, 9], [3, 6], [8, 1]]] * 2) * 1.5
TALL[1] = -(TALL[0][:, ::-1] ** 2)


def problem(u, seed=0, **options):
    return Problem(unit_scaled(np.asarray(u, dtype=float)), seed, 1e-6, options)


def answer(name, u, seed=0, **options):
    defaults = {param.name: param.default for param in SOLVERS[name].params}
    return SOLVERS[name].load(problem(u, seed, **defaults | options)).solve()


def is_equilibrium(u, profile):
    for player, own in enumerate(np.asarray(u, dtype=float)):
        mixture, values = profile[player], (own - own.min()) / (np.ptp(own) or 1)
        for other in reversed(range(len(profile))):
            values = values if other == player else np.tensordot(values, profile[other], (other, 0))
        if not (mixture.min() >= 0 and abs(mixture.sum() - 1) < 1e-7 and values.max() - values @ mixture <= 1e-6):
            return False
    return True


def random_game(actions, seed):
    return np.random.default_rng(seed).normal(size=(len(actions), *actions))


@pytest.mark.parametrize("name", ALL)
def test_answers_are_among_those_that_gambit_enumerates(name):
    pygambit = pytest.importorskip("pygambit")
    mixed = 0
    for seed in range(20):
        u = random_game((3 + seed % 3, 4), seed)
        u[1] -= u[0]
        game = gamut.to_gambit(gamut.Game(u))
        found = pygambit.nash.enummixed_solve(game, rational=False).equilibria
        names = getattr(game, "get_strategies", lambda player: player.strategies)
        known = [[float(each[who][what]) for who in game.players for what in names(who)] for each in found]
        ours = np.concatenate(answer(name, u, seed).profile)
        assert np.abs(np.array(known) - ours).max(axis=1).min() < 1e-3
        mixed += np.count_nonzero(ours > 0.01) > 2
    assert mixed >= 8


def test_lemke_howson_follows_quantecons_path_for_every_label():
    theory = pytest.importorskip("quantecon.game_theory")
    for seed, actions in enumerate([(2, 2), (3, 5), (8, 2), (9, 9), (12, 15), (30, 25)] * 2):
        u = random_game(actions, seed)
        for label in range(sum(actions)):
            theirs, result = theory.lemke_howson(gamut.to_quantecon(gamut.Game(u)), label, full_output=True)
            ours = answer("lemke-howson", u, label=label)
            assert np.concatenate(ours.profile) == pytest.approx(np.concatenate(theirs), abs=1e-8)
            assert ours.steps == result.num_iter


def test_lemke_howson_stays_exact_on_a_long_path_and_restarts_shorten_it():
    u = gamut.generate("CovariantGame", players=2, actions=100, r=-0.7, seed=2).payoffs
    longest = max((answer("lemke-howson", u, label=label) for label in range(12)), key=lambda each: each.steps)
    assert longest.steps > 8000 and is_equilibrium(u, longest.profile) and not longest.detail
    restarted = answer("lemke-howson", u, restart=10)
    assert is_equilibrium(u, restarted.profile) and "restarts" in restarted.detail


@pytest.mark.parametrize("u", [[TRAP, TRAP], [TRAP, np.transpose(TRAP)], TALL], ids=["trap", "transposed", "8x2"])
def test_games_that_broke_other_libraries(u):
    for label in range(sum(np.shape(u)[1:])):
        assert is_equilibrium(u, answer("lemke-howson", u, label=label).profile)
        for name in ALL[1:]:
            assert is_equilibrium(u, answer(name, u, seed=label).profile)


@pytest.mark.parametrize("name", ALL)
def test_odd_shapes_ties_and_scales(name):
    shapes = [(1, 1), (1, 4), (4, 1), (2, 7), (6, 3)]
    shapes += [(4,), (1, 1, 1), (2, 1, 3), (4, 2, 3), (2, 2, 1, 3, 2)] * (name in ANY_SIZE)
    for seed, actions in itertools.product(range(4), shapes):
        u = random_game(actions, seed)
        lopsided = u * np.array([1e-9, *[1e9] * (len(u) - 1)]).reshape(-1, *[1] * len(u))
        for variant in (u, np.sign(u), u * 0 + 3, u * 1e-300, u * 1e300, u + 1e6, lopsided):
            assert is_equilibrium(variant, answer(name, variant, seed).profile), (actions, seed)


def every_generator(players, actions):
    """Twenty games of each at that size, or else those of its own sizes that are no larger."""
    for name in GAMES.entries():
        for size in ({"players": players, "actions": actions}, {"players": players}):
            with contextlib.suppress(gamut.GamutError):
                games = quietly(list, gamut.sample(name, 20, seed=1, random_params=True, **size))
                yield from (game.payoffs for game in games if max(game.actions) <= actions)
                break


@pytest.fixture(scope="module")
def catalogue():
    return [*every_generator(2, 12), *every_generator(3, 3)]


def within_budget(name, u):
    """A budget of steps stands in for the cap, which only the harness can enforce."""
    task = problem(u)
    if name == "lemke-howson":
        return run_lemke_howson(task, budget=10**5)
    if name == "simplicial-subdivision":
        return run_simplicial(task, budget=5 * 10**5)
    return run_global_newton(task, task.rays(), 20, 10**4) if name == "govindan-wilson" else answer(name, u)


@pytest.mark.parametrize("name", ALL)
def test_twenty_instances_of_every_generator(name, catalogue):
    games = [u for u in catalogue if len(u) == 2 or name in ANY_SIZE]
    solved = [(u, profile) for u in games if (profile := within_budget(name, u).profile) is not None]
    assert len(games) > 800 and len(solved) >= (1 if name == "auto" else 0.98) * len(games)
    assert all(is_equilibrium(u, profile) for u, profile in solved)


def test_no_shortcut_hides_in_the_three_and_auto_takes_them():
    u = random_game((6, 6), 0)
    u[1] -= 2 * u[0]
    assert answer("auto", u).detail == "by lemke-howson"
    assert answer("auto", [u[0], 5 - 3 * u[0]]).detail == "by linear program"
    u[:, 4, 5] = u.max(axis=(1, 2)) + 1e-3
    assert answer("auto", u).detail == "by pure equilibrium"
    with_pure = [u for seed in range(40) if gamut.classify(gamut.Game(u := random_game((8, 8), seed)))["PureNash"]]
    for name in ("lemke-howson", "simplicial-subdivision", "govindan-wilson"):
        assert sum(answer(name, u).profile[0].max() < 0.99 for u in with_pure) >= 3, f"{name} looks for pure ones first"


def test_rays_are_seeded_and_counted():
    u = gamut.generate("CovariantGame", players=3, actions=4, r=-0.5, seed=1).payoffs
    first, again, other = (answer("govindan-wilson", u, seed) for seed in (1, 1, 2))
    assert first.steps == again.steps != other.steps and first.detail == "rays: 1"
    task = problem(u)
    gave_up = run_global_newton(task, task.rays(), rays=3, budget=1)
    assert gave_up.profile is None and gave_up.detail.startswith("rays: 3")


def test_they_need_no_pygambit(tmp_path, monkeypatch):
    (tmp_path / "pygambit.py").write_text("raise ImportError")
    monkeypatch.syspath_prepend(tmp_path)
    rows = gamut.bench_solvers(ALL, games="RandomGame", size="2x4", instances=1, jobs=1)
    assert list(rows["status"]) == ["solved"] * 5
