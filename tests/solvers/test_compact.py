"""Solving compact games without their tables."""

import itertools
import shlex
import sys
import time

import numpy as np
import pytest

import gamut
from gamut import Game
from gamut.analysis.tolerance import unit_scaled
from gamut.games.game import contents
from gamut.solvers.algorithms import SOLVERS, Answer, Problem
from gamut.solvers.compact_game import CompactGame
from gamut.solvers.entrant import problem_for
from gamut.solvers.kernels import supports, terms
from gamut.solvers.regions import mended
from gamut.solvers.verifying import Verifier
from tests.games import examples
from tests.games.examples import large, mixed_profile, model_of, small, through_agg
from tests.support import make, scattered_seeds

TOLERANCE = 1e-6


def answer_of(name, game, seed=0, **options):
    defaults = {param.name: param.default for param in SOLVERS[name].params}
    return SOLVERS[name].load(problem_for(name, game, seed, TOLERANCE, defaults | options)).solve()


def structure_only(game, seed=0, **options):
    return Problem(None, seed, TOLERANCE, options, compact=CompactGame.of(model_of(game)))


def tied_polymatrix(seed, most_players=6, levels=2):
    """Few different payoffs, unequal actions, missing arcs and payoffs for own actions."""
    rng = np.random.default_rng(seed)
    actions = rng.integers(1, 5, size=rng.integers(2, most_players + 1)).tolist()
    arcs = [arc for arc in itertools.product(range(len(actions)), repeat=2) if rng.random() < 0.8]
    matrices = {(i, j): rng.integers(levels, size=(actions[i], actions[j])) for i, j in arcs}
    return Game.from_polymatrix(matrices, actions=actions)


@pytest.mark.parametrize("as_action_graph", [False, True])
@pytest.mark.parametrize("kind", examples.COMPACT)
def test_the_terms_give_the_tables_values_and_jacobian(kind, as_action_graph, tmp_path):
    game = through_agg(small(kind), tmp_path) if as_action_graph else small(kind)
    from_table = supports.with_empty_support(unit_scaled(game.payoffs))
    from_terms = terms.with_empty_support(CompactGame.of(model_of(game)).terms)
    starts, total = from_table.starts, sum(game.actions)
    jacobians = np.zeros((2, total, total))
    for seed in range(6):
        profile = [np.where(own < own.max() * seed / 5, 0, own) for own in mixed_profile(game.actions, seed)]
        point = np.concatenate([own / own.sum() for own in profile])
        values = np.empty((2, total))
        for k, (kernels, restricted) in enumerate([(supports, from_table), (terms, from_terms)]):
            restricted.in_support[:] = point > 0
            kernels.gather(restricted)
            kernels.values_and_jacobian(restricted, point, values[k], jacobians[k])
        # Only differences between a player's actions, and between the actions of a rival's support, matter.
        for own, rivals in itertools.product(itertools.pairwise(starts), repeat=2):
            np.testing.assert_allclose(*np.diff(values[:, slice(*own)]), atol=1e-12)
            support = rivals[0] + np.flatnonzero(point[slice(*rivals)])
            np.testing.assert_allclose(*np.diff(np.diff(jacobians[:, slice(*own), support]), axis=1), atol=1e-12)


@pytest.mark.parametrize("kind", examples.COMPACT)
def test_govindan_wilson_ends_where_it_does_on_the_table(kind):
    for seed in scattered_seeds(6):
        game = small(kind, seed=seed)
        compact = SOLVERS["govindan-wilson"].load(structure_only(game, rays=100)).solve()
        dense = answer_of("govindan-wilson", game)
        assert gamut.regret(Game(game.payoffs), compact.profile) <= TOLERANCE
        np.testing.assert_allclose(np.concatenate(compact.profile), np.concatenate(dense.profile), atol=1e-4)


@pytest.mark.parametrize("levels", [1, 2, 3, 1000])
def test_howson_is_safe_under_degeneracy(levels):
    for seed in range(300):
        game = tied_polymatrix(seed, levels=levels)
        answer = answer_of("howson", game)
        assert gamut.regret(Game(game.payoffs), answer.profile) <= 1e-12, seed
        assert answer.detail == "", seed


def test_howson_on_larger_degenerate_games_and_near_ties():
    for seed in range(40):
        game = tied_polymatrix(seed, most_players=20)
        assert gamut.regret(game, answer_of("howson", game).profile) <= 1e-12
        rng = np.random.default_rng(seed)
        noisy = {arc: matrix + 1e-10 * rng.random(matrix.shape) for arc, matrix in game.structure.matrices.items()}
        game = Game.from_polymatrix(noisy)
        assert gamut.regret(game, answer_of("howson", game).profile) <= TOLERANCE


def test_howson_takes_two_players_and_can_give_up():
    game = make("-g RandomGame -players 2 -actions 8 5")
    assert gamut.regret(game, answer_of("howson", game).profile) <= 1e-12
    answer = answer_of("howson", make("-g PolymatrixGame-CG -players 20 -actions 5"), max_pivots=7)
    assert (answer.profile, answer.steps) == (None, 7)


def test_howson_finds_quantecons_equilibrium():
    game_theory = pytest.importorskip("quantecon.game_theory")
    for game in gamut.sample("PolymatrixGame-CG", 10, players=6, actions=4, seed=1):
        theirs = game_theory.polym_lcp_solver(gamut.to_quantecon(game, compact=True))
        np.testing.assert_allclose(answer_of("howson", game).profile, theirs, atol=1e-8)


@pytest.mark.parametrize(
    ("line", "method"),
    [
        ("CoordinationZeroSumPolymatrix -zero_sum_chance 1 -players 30 -actions 3", "linear program"),
        (
            "PolymatrixGame -subgame RandomZeroSum -transpose_edges -graph RoadGraph -players 90 -actions 3",
            "linear program",
        ),
        ("CoordinationZeroSumPolymatrix -zero_sum_chance 1 -players 4 -actions 6", "linear program"),
        ("WeightedCooperationPolymatrix -players 60 -actions 3", "best responses"),
        ("CongestionGame-Sym -players 60 -facilities 3 -random_params", "best responses"),
        ("StrictlyCompetitivePolymatrix -players 15 -actions 3", "howson"),
        ("StrictlyCompetitivePolymatrix -players 400 -actions 3 -graph StarGraph", "howson"),
        ("PolymatrixGame-Road -players 1000 -actions 5", "howson on regions"),
        ("GraphicalGame-Road -players 200 -actions 3", "govindan-wilson on regions"),
        ("PolymatrixGame-Road -players 200 -actions 3 -int_payoffs -int_mult 20", "govindan-wilson on regions"),
    ],
)
def test_auto_chooses(line, method):
    game = make(f"-g {line} -normalize -min_payoff 0 -max_payoff 1")
    solution = gamut.solve(game)
    assert (solution.status, solution.detail) == ("solved", f"by {method}")
    assert solution.regret == pytest.approx(gamut.regret(game, solution.profile), abs=1e-12)


def test_the_linear_program_takes_own_payoffs_and_constant_sums():
    rng = np.random.default_rng(0)
    actions = rng.integers(1, 5, size=30)
    matrices = {(i, i): np.diag(rng.random(count)) for i, count in enumerate(actions)}
    for i, j in itertools.combinations(range(30), 2):
        matrices[i, j] = rng.random((actions[i], actions[j]))
        matrices[j, i] = rng.normal() - matrices[i, j].T
    solution = gamut.solve(Game.from_polymatrix(matrices))
    assert (solution.status, solution.detail) == ("solved", "by linear program")


def test_gambits_govindan_wilson_gets_the_action_graph():
    pytest.importorskip("pygambit")
    game = make("-g GraphicalGame-Road -players 6 -actions 2 -size_limit 300")
    assert gamut.solve(game, "gambit-gnm").status == "solved"
    assert gamut.solve(game, "gambit-gnm:table=1").status == "unsupported"


def test_a_large_action_graph_from_a_file_is_solved(tmp_path):
    game = make("-g GraphicalGame-Road -players 20 -actions 3")
    solution = gamut.solve(through_agg(game, tmp_path))
    assert gamut.regret(game, solution.profile) <= TOLERANCE


@pytest.mark.parametrize("penalty", [-1e9, -1e18])
def test_a_forbidden_action_does_not_hide_the_other_payoffs(penalty):
    plain = make("-g StrictlyCompetitivePolymatrix -players 30 -actions 3 -graph RoadGraph")
    matrices = {
        arc: np.pad(matrix, (0, 1), constant_values=0) + np.array([[0], [0], [0], [penalty]])
        for arc, matrix in plain.structure.matrices.items()
    }
    solution = gamut.solve(Game.from_polymatrix(matrices))
    assert solution.gain < 1e-4
    assert gamut.regret(plain, [strategy[:3] for strategy in solution.profile]) <= TOLERANCE


def with_penalties(pattern, players, seed):
    """A plain game on a cycle, and one that has the same equilibria but for actions that are forbidden."""
    rng = np.random.default_rng(seed)
    arcs = [(player, (player + step) % players) for player in range(players) for step in (1, -1)]
    plain = {arc: rng.random((3, 3)) for arc in arcs}
    hurt = {arc: matrix.copy() for arc, matrix in plain.items()}
    for arc, matrix in hurt.items():
        if pattern == "a neighbour's action hurts":
            matrix[:, 2] -= 1e9
        else:
            plain[arc][2] = -10
            matrix[2] = -1e9
            matrix += 1e6 * rng.random()
    return Game.from_polymatrix(plain), Game.from_polymatrix(hurt)


@pytest.mark.parametrize("pattern", ["a neighbour's action hurts", "a forbidden action, and a constant for each edge"])
def test_constants_do_not_hide_what_is_at_stake(pattern, tmp_path):
    for seed in range(4):
        plain, hurt = with_penalties(pattern, 30, seed)
        assert gamut.regret(plain, gamut.solve(hurt).profile) <= TOLERANCE
    plain, hurt = with_penalties(pattern, 10, seed=0)
    assert gamut.regret(plain, gamut.solve(through_agg(hurt, tmp_path)).profile) <= TOLERANCE


@pytest.mark.parametrize("name", ["GraphicalGame-Road", "PolymatrixGame-Road"])
def test_chance_makes_no_outliers_among_ten_thousand_players(name):
    game = next(gamut.sample(name, 1, players=10_000, actions=3, seed=1))
    assert not any(spread.has_outliers for spread in Verifier(game).spreads)


def test_the_table_has_the_last_word_on_a_small_game():
    for seed in range(8):
        game = gamut.generate("PolymatrixGame-CG", players=4, actions=3, seed=seed, normalize=(1e11, 1e11 + 1))
        assert gamut.solve(game).status == "solved"


def uniform(game):
    assert game.structure.kind == "polymatrix"
    return [np.full(count, 1 / count) for count in game.actions]


def reads_the_table(game):
    return [np.eye(count)[0] for count in game.payoffs.shape[1:]]


def zeroes_the_game(game):
    for matrix in contents(game).model.matrices.values():
        matrix[:] = 0
    return uniform(game)


def test_users_solvers_get_the_compact_game_and_are_verified():
    game = large("polymatrix")
    solvers = [uniform, reads_the_table, zeroes_the_game, "simplicial-subdivision", "govindan-wilson:table=1", "howson"]
    rows = gamut.bench_solvers(solvers, games=[game], jobs=1)
    assert rows["status"].value_counts().to_dict() == {"unsupported": 3, "wrong": 2, "solved": 1}
    regrets = rows["regret"][rows["status"] == "wrong"]
    assert regrets.tolist() == pytest.approx([gamut.regret(game, uniform(game))] * 2)
    assert rows["detail"][rows["status"] == "unsupported"].str.contains("payoff table").all()


def test_building_the_table_is_not_charged_to_a_users_solver():
    line = "-g PolymatrixGame-CG -players 20 -actions 2"
    started = time.process_time()
    assert make(line).payoffs.size
    seconds_for_table = time.process_time() - started
    assert gamut.solve(make(line), reads_the_table, tolerance=0.999).cpu_seconds < seconds_for_table / 4


@pytest.mark.parametrize(
    ("format", "status"), [("json", "solved"), ("npz", "solved"), ("agg", "solved"), ("nfg", "unsupported")]
)
def test_a_program_gets_a_compact_file(format, status):
    code = (
        "import gamut, sys; game = gamut.read(sys.argv[1]); assert game.seed is None;"
        "print('NE', *(p for own in gamut.solve(game, debug=True).profile for p in own), sep=',')"
    )
    command = f"cmd:{shlex.quote(sys.executable)} -c {shlex.quote(code)} {{{format}}}"
    assert gamut.solve(large("congestion"), command).status == status


@pytest.mark.parametrize(
    ("kind", "solver", "more", "reason"),
    [
        ("graphical", "howson", {}, "polymatrix"),
        ("polymatrix", "auto", {"dominance": "strict"}, "removing dominated actions needs the payoff table"),
        ("polymatrix", "cmd:cat {agg}", {}, "action graph"),
    ],
)
def test_what_is_unsupported_says_why(kind, solver, more, reason):
    solution = gamut.solve(large(kind), solver, **more)
    assert solution.status == "unsupported"
    assert reason in solution.detail


def test_howson_still_takes_a_game_that_dominance_reduced():
    rows = gamut.bench_solvers("howson", games="PolymatrixGame-Road", size="4x3", dominance="strict", jobs=1)
    assert set(rows["status"]) == {"solved"}
    assert (rows["actions_left"] != "3,3,3,3").any()


def test_a_benchmark_of_a_thousand_players_runs_resumes_and_reports(tmp_path, unsaved_figures):
    choice = {"games": "PolymatrixGame-Road", "size": ["4x2", "1000x3"], "instances": 2, "out": tmp_path, "jobs": 1}
    gamut.bench_solvers("auto", **choice)
    rows = gamut.bench_solvers(["auto", "simplicial-subdivision"], **choice)
    assert rows["status"].value_counts().to_dict() == {"solved": 6, "unsupported": 2}
    assert "1000x3" in gamut.report(tmp_path).read_text()


def test_regions_give_up_on_a_hard_part_of_a_graph_that_is_not_connected():
    pennies = np.eye(2)
    game = Game.from_polymatrix(
        {(i, i + 1): pennies for i in range(0, 20, 2)} | {(i + 1, i): -pennies for i in range(0, 20, 2)}
    )
    start = [np.eye(count)[0] for count in game.actions]
    assert (
        mended(structure_only(game), start, lambda problem, strategies: Answer(None), most_tries=10**9).profile is None
    )


def test_the_kernel_has_room_where_a_pure_rival_makes_states_equal(tmp_path):
    # The node 13 is the highest node in use. The second player's one action outranks all that the first can choose.
    action_sets = "0 1 2 3 4 5\n12\n6 7 8 9 10 11\n0\n"
    graph = "#AGG\n4 13 1\n6 1 6 1\n" + action_sets + "1 13\n" * 13 + f"13 {' '.join(map(str, range(13)))}\n2\n"
    (tmp_path / "g.agg").write_text(graph + "0 1\n" * 13)
    game = terms.with_empty_support(CompactGame.of(model_of(gamut.read(tmp_path / "g.agg"))).terms)
    game.in_support[:] = True
    terms.gather(game)
    # Uncompiled, the kernel checks its indices.
    terms.values_and_jacobian.py_func(game, np.ones(14), np.empty(14), np.zeros((14, 14)))
    assert game.next_visits.size > 36
