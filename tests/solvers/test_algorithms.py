"""Our own solvers, called in this process, and judged by a regret that shares no code with them."""

import contextlib
import itertools

import numpy as np
import pytest

import gamut
from gamut.analysis.tolerance import unit_scaled
from gamut.generators import GAMES
from gamut.solvers.algorithms import SOLVERS, Problem
from gamut.solvers.algorithms.govindan_wilson import run_global_newton
from gamut.solvers.algorithms.lemke_howson import run_lemke_howson
from gamut.solvers.algorithms.simplicial_subdivision import run_simplicial
from tests.support import quietly

ANY_SIZE = ["simplicial-subdivision", "govindan-wilson", "auto"]
ALL = ["lemke-howson", "support-enumeration", *ANY_SIZE]
TRAP = [[-1, -1, -1], [0, 0, 0], [-1, -1, -10000]]
TALL = -1.5 * np.array([[9, 3], [1, 8], [5, 5], [2, 7], [6, 4], [7, 9], [3, 6], [8, 1]])


def problem_of(payoffs, seed=0, **options):
    return Problem(unit_scaled(np.asarray(payoffs, dtype=float)), seed, 1e-6, options)


def answer_of(name, payoffs, seed=0, **options):
    defaults = {param.name: param.default for param in SOLVERS[name].params}
    return SOLVERS[name].load(problem_of(payoffs, seed, **defaults | options)).solve()


def is_equilibrium(payoffs, profile):
    for player, own_payoffs in enumerate(np.asarray(payoffs, dtype=float)):
        values = (own_payoffs - own_payoffs.min()) / (np.ptp(own_payoffs) or 1)
        for other in reversed(range(len(profile))):
            if other != player:
                values = np.tensordot(values, profile[other], (other, 0))
        strategy = profile[player]
        is_distribution = strategy.min() >= 0 and abs(strategy.sum() - 1) < 1e-7
        is_best_response = values.max() - values @ strategy <= 1e-6
        if not (is_distribution and is_best_response):
            return False
    return True


def random_game(actions, seed):
    return np.random.default_rng(seed).normal(size=(len(actions), *actions))


def enumerated_by_gambit(pygambit, payoffs):
    """A row for each extreme equilibrium, with both players' probabilities."""
    game = gamut.to_gambit(gamut.Game(payoffs))
    equilibria = pygambit.nash.enummixed_solve(game, rational=False).equilibria
    actions_of = getattr(game, "get_strategies", lambda player: player.strategies)  # pygambit 16 has only the latter.
    columns = [(player, action) for player in game.players for action in actions_of(player)]
    return np.array([[float(profile[player][action]) for player, action in columns] for profile in equilibria])


@pytest.mark.slow
@pytest.mark.parametrize("name", ALL)
def test_answers_are_among_those_that_gambit_enumerates(name):
    pygambit = pytest.importorskip("pygambit")
    mixed_answers = 0
    for seed in range(20):
        payoffs = random_game((3 + seed % 3, 4), seed)
        payoffs[1] -= payoffs[0]
        ours = np.concatenate(answer_of(name, payoffs, seed).profile)
        distances = np.abs(enumerated_by_gambit(pygambit, payoffs) - ours).max(axis=1)
        assert distances.min() < 1e-3
        if np.count_nonzero(ours > 0.01) > 2:
            mixed_answers += 1
    assert mixed_answers >= 8


@pytest.mark.slow
def test_lemke_howson_follows_quantecons_path_for_every_label():
    game_theory = pytest.importorskip("quantecon.game_theory")
    for seed, actions in enumerate([(2, 2), (3, 5), (8, 2), (9, 9), (12, 15), (30, 25)] * 2):
        payoffs = random_game(actions, seed)
        for label in range(sum(actions)):
            theirs, result = game_theory.lemke_howson(gamut.to_quantecon(gamut.Game(payoffs)), label, full_output=True)
            ours = answer_of("lemke-howson", payoffs, label=label)
            assert np.concatenate(ours.profile) == pytest.approx(np.concatenate(theirs), abs=1e-8)
            assert ours.steps == result.num_iter


def test_lemke_howson_stays_exact_on_a_long_path_and_restarts_shorten_it():
    payoffs = gamut.generate("CovariantGame", players=2, actions=100, r=-0.7, seed=2).payoffs
    answers = [answer_of("lemke-howson", payoffs, label=label) for label in range(12)]
    longest = max(answers, key=lambda answer: answer.steps)
    assert longest.steps > 8000
    assert is_equilibrium(payoffs, longest.profile)
    assert not longest.detail

    restarted = answer_of("lemke-howson", payoffs, restart=10)
    assert is_equilibrium(payoffs, restarted.profile)
    assert "restarts" in restarted.detail


@pytest.mark.parametrize("restart", [0, 3])
def test_max_pivots_counts_the_pivots_of_all_paths(restart):
    payoffs = gamut.generate("CovariantGame", players=2, actions=15, r=-0.9, seed=1).payoffs
    unlimited = answer_of("lemke-howson", payoffs, restart=restart, max_pivots=0)
    assert unlimited.steps > 10

    just_enough = answer_of("lemke-howson", payoffs, restart=restart, max_pivots=unlimited.steps)
    assert np.array_equal(just_enough.profile, unlimited.profile)
    assert just_enough.steps == unlimited.steps
    assert just_enough.detail == unlimited.detail

    for max_pivots in range(1, unlimited.steps):
        gave_up = answer_of("lemke-howson", payoffs, restart=restart, max_pivots=max_pivots)
        assert gave_up.profile is None
        assert gave_up.steps == max_pivots
        assert gave_up.detail == "out of pivots"


def test_max_pivots_is_an_option_of_solve():
    game = gamut.generate("CovariantGame", players=2, actions=15, r=-0.9, seed=1)
    solution = gamut.solve(game, "lemke-howson:max_pivots=5")
    assert solution.status == "none"
    assert solution.steps == 5
    assert solution.detail == "out of pivots"
    with pytest.raises(gamut.GamutError, match="max_pivots takes an integer in 0"):
        gamut.solve(game, "lemke-howson:max_pivots=-1")


@pytest.mark.parametrize(
    "payoffs",
    [[TRAP, TRAP], [TRAP, np.transpose(TRAP)], [TALL, -(np.fliplr(TALL) ** 2)]],
    ids=["trap", "transposed", "8x2"],
)
def test_games_that_broke_other_libraries(payoffs):
    _, rows, columns = np.shape(payoffs)
    for label in range(rows + columns):
        assert is_equilibrium(payoffs, answer_of("lemke-howson", payoffs, label=label).profile)
        for name in ["support-enumeration", *ANY_SIZE]:
            assert is_equilibrium(payoffs, answer_of(name, payoffs, seed=label).profile)


@pytest.mark.parametrize("name", ALL)
def test_odd_shapes_ties_and_scales(name):
    shapes = [(1, 1), (1, 4), (4, 1), (2, 7), (6, 3)]
    if name in ANY_SIZE:
        shapes += [(4,), (1, 1, 1), (2, 1, 3), (4, 2, 3), (2, 2, 1, 3, 2)]
    for seed, actions in itertools.product(range(4), shapes):
        payoffs = random_game(actions, seed)
        constant = np.full_like(payoffs, 3)
        lopsided = payoffs * 1e9
        lopsided[0] = payoffs[0] * 1e-9
        variants = [payoffs, np.sign(payoffs), constant, payoffs * 1e-300, payoffs * 1e300, payoffs + 1e6, lopsided]
        for variant in variants:
            assert is_equilibrium(variant, answer_of(name, variant, seed).profile), (actions, seed)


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


def within_budget(name, payoffs):
    """A budget of steps stands in for the cap, which only the harness can enforce."""
    problem = problem_of(payoffs)
    if name == "lemke-howson":
        return run_lemke_howson(problem, budget=10**5)
    if name == "simplicial-subdivision":
        return run_simplicial(problem, budget=5 * 10**5)
    if name == "govindan-wilson":
        return run_global_newton(problem, problem.rays(), rays=20, budget=10**4)
    return answer_of(name, payoffs)


@pytest.mark.slow
@pytest.mark.parametrize("name", ALL)
def test_twenty_instances_of_every_generator(name, catalogue):
    games = [payoffs for payoffs in catalogue if len(payoffs) == 2 or name in ANY_SIZE]
    assert len(games) > 800
    solved = 0
    for payoffs in games:
        profile = within_budget(name, payoffs).profile
        if profile is not None:
            assert is_equilibrium(payoffs, profile)
            solved += 1
    least_share = 1 if name == "auto" else 0.98
    assert solved >= least_share * len(games)


def test_auto_takes_shortcuts():
    payoffs = random_game((6, 6), 0)
    payoffs[1] -= 2 * payoffs[0]
    assert answer_of("auto", payoffs).detail == "by lemke-howson"
    assert answer_of("auto", [payoffs[0], 5 - 3 * payoffs[0]]).detail == "by linear program"
    payoffs[:, 4, 5] = payoffs.max(axis=(1, 2)) + 1e-3
    assert answer_of("auto", payoffs).detail == "by pure equilibrium"


def test_the_papers_three_algorithms_take_no_shortcut():
    games = [random_game((8, 8), seed) for seed in range(40)]
    with_pure_equilibrium = [payoffs for payoffs in games if gamut.classify(gamut.Game(payoffs))["PureNash"]]
    for name in ("lemke-howson", "simplicial-subdivision", "govindan-wilson"):
        row_strategies = [answer_of(name, payoffs).profile[0] for payoffs in with_pure_equilibrium]
        mixed_answers = sum(strategy.max() < 0.99 for strategy in row_strategies)
        assert mixed_answers >= 3, f"{name} looks for pure equilibria first"


def test_rays_are_seeded_and_counted():
    payoffs = gamut.generate("CovariantGame", players=3, actions=4, r=-0.5, seed=1).payoffs
    first, again, other = (answer_of("govindan-wilson", payoffs, seed) for seed in (1, 1, 2))
    assert first.steps == again.steps
    assert first.steps != other.steps
    assert first.detail == "rays: 1"

    problem = problem_of(payoffs)
    gave_up = run_global_newton(problem, problem.rays(), rays=3, budget=1)
    assert gave_up.profile is None
    assert gave_up.detail.startswith("rays: 3")


def test_they_need_no_pygambit(tmp_path, monkeypatch):
    (tmp_path / "pygambit.py").write_text("raise ImportError")
    monkeypatch.syspath_prepend(tmp_path)
    rows = gamut.bench_solvers(ALL, games="RandomGame", size="2x4", instances=1, jobs=1)
    assert list(rows["status"]) == ["solved"] * len(ALL)
