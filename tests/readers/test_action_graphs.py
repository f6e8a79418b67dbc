import itertools

import numpy as np
import pytest

import gamut
from tests.support import make, scattered_seeds

GAMES = [
    "GraphicalGame-RG -players 4 -actions 3 -random_params",
    "RandomGraphicalGame -players 4 -actions 2 -graph RandomGraph -graph_params [ -edges 4 -sym_edges 0 ]",
    "RandomGraphicalGame -players 3 -actions 3 -graph RingGraph -graph_params [ -inner_nodes 3 -outer_nodes 1 ]",
    "RandomLEG -players 3 -actions 4 -random_params",
    "UniformLEG-CG -players 4 -actions 3 -random_params -normalize -min_payoff 0 -max_payoff 1 -int_payoffs",
    "BidirectionalLEG -players 2 -actions 3 -func TableFunction -graph RingGraph"
    " -graph_params [ -inner_nodes 1 -outer_nodes 3 ]",
    "CongestionGame -players 3 -facilities 3 -random_params",
    "CongestionGame -players 4 -facilities 2 -random_params -normalize -min_payoff 0 -max_payoff 1",
    "CongestionGame -players 2 -facilities 1 -random_params",
    "PolymatrixGame-Road -players 5 -actions 2 -normalize -min_payoff 0 -max_payoff 1",
    "PolymatrixGame -players 4 -actions 2 -subgame RandomGame -graph ListedGraph -graph_params [ -pairs 0 2 ]",
    "RandomGame -players 4 -actions 2 1 4 3",
]


def by_gambit(file):
    return gamut.from_gambit(pytest.importorskip("pygambit").read_agg(str(file)))


@pytest.mark.parametrize("read", [gamut.read, by_gambit])
@pytest.mark.parametrize("line", GAMES)
def test_a_written_action_graph_is_the_same_game(line, read, tmp_path):
    for seed in scattered_seeds(5):
        game = make(f"-g {line}", seed)
        gamut.write(game, tmp_path / "g.agg")
        tolerance = 1e-15 if read is by_gambit else 0
        np.testing.assert_allclose(read(tmp_path / "g.agg").payoffs, game.payoffs, rtol=tolerance)


@pytest.mark.parametrize(
    "line",
    [
        "GraphicalGame-Road -players 100 -actions 3",
        "UniformLEG -graph RoadGraph -players 12 -actions 30",
        "CongestionGame-Sym -players 40 -facilities 2",
    ],
)
def test_games_too_large_for_a_table_stay_compact(line, cli, tmp_path):
    assert cli(f"-g {line} -random_params -random_seed 1 -output AGGOutput -f g.agg")[0] == 0
    assert (tmp_path / "g.agg").stat().st_size < 1e6
    game, back = make(f"-g {line} -random_params"), gamut.read(tmp_path / "g.agg")
    for profile in np.random.default_rng(0).integers(game.actions, size=(5, game.players)):
        assert np.array_equal(back.payoff(profile), game.payoff(profile))


@pytest.mark.parametrize("kind", [0, 1, 2, 3, 10, 11, 12, 13])
def test_function_nodes_mean_what_they_do_in_gambit(kind, tmp_path):
    rng = np.random.default_rng(kind)
    rows = "".join(f"[{own} {value}] {own * 100 + value}\n" for own, value in itertools.product(range(4), range(40)))
    for trial in range(8):
        weights = ""
        if kind >= 10:
            default = rng.integers(3) if trial % 2 else 0
            weights = f"{default} [{' '.join(map(str, rng.integers(6, size=4)))}]"
        sources = "1 5\n2 1 3" if kind < 9 and trial % 2 else "3 0 1 3\n1 2"
        text = "#AGG\n3 4 2\n3 2 3\n0 1 2\n2 3\n0 2 3\n" + "".join(f"2 {node} 4\n" for node in range(4))
        (tmp_path / "g.agg").write_text(
            f"{text}{sources}\n" + f"{kind} {weights}\n" * 2 + f"# a node\n1 160\n{rows}" * 4
        )
        assert gamut.read(tmp_path / "g.agg") == by_gambit(tmp_path / "g.agg"), (weights, sources)
        gamut.write(gamut.read(tmp_path / "g.agg"), tmp_path / "again.agg")
        assert by_gambit(tmp_path / "again.agg") == by_gambit(tmp_path / "g.agg"), (weights, sources)
