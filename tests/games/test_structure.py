"""Looking inside a compact game, bringing one's own, and doing without the table."""

import pickle

import numpy as np
import pytest

import gamut
from gamut import Game, GamutError
from gamut.games.contents import Contents
from gamut.games.game import contents
from gamut.games.scaling import Scaling
from tests.games import examples
from tests.games.examples import all_profiles, large, mixed_profile, small, without_table
from tests.support import make, scattered_seeds

NORMALIZE = "-normalize -min_payoff -1 -max_payoff 2"
ISOLATED = "PolymatrixGame -players 4 -actions 2 -subgame RandomGame -graph ListedGraph -graph_params [ -pairs 0 2 ]"
EYE = np.eye(2)


@pytest.fixture
def no_tables(monkeypatch):
    def refuse(self, **keywords):
        raise AssertionError("A table was built")

    monkeypatch.setattr(Contents, "_unscaled_table", refuse)


@pytest.mark.parametrize("scaling", ["", NORMALIZE])
@pytest.mark.parametrize("line", [examples.SMALL["polymatrix"], examples.SMALL["polymatrix with loops"], ISOLATED])
def test_matrices_add_up_to_the_final_payoffs(line, scaling):
    game = make(f"-g {line} {scaling}")
    matrices = game.structure.matrices
    for profile in all_profiles(game.actions):
        sums = np.zeros(game.players)
        for (i, j), matrix in matrices.items():
            sums[i] += matrix[profile[i], profile[j]]
        np.testing.assert_allclose(sums, game.payoff(profile), rtol=0, atol=1e-12)
    again = Game.from_polymatrix(matrices)
    np.testing.assert_allclose(again.payoffs, game.payoffs, rtol=0, atol=1e-12 if scaling else 0)


@pytest.mark.parametrize("scaling", examples.SCALINGS)
@pytest.mark.parametrize("kind", ["graphical", "graphical with loops"])
def test_local_tables_are_the_final_payoffs(kind, scaling):
    game = small(kind, scaling)
    neighbours, tables = game.structure.neighbours, game.structure.tables
    for profile in all_profiles(game.actions):
        local = [tables[i][tuple(profile[j] for j in (i, *neighbours[i]))] for i in range(game.players)]
        assert local == game.payoff(profile).tolist()
    assert Game.from_graphical(neighbours, tables) == game


def test_a_large_game_equals_the_one_made_from_its_structure(no_tables):
    polymatrix, graphical = large("polymatrix"), large("graphical", NORMALIZE)
    assert Game.from_polymatrix(polymatrix.structure.matrices) == polymatrix
    assert Game.from_graphical(graphical.structure.neighbours, graphical.structure.tables) == graphical


def test_a_structure_can_be_sent_to_another_process():
    structure = pickle.loads(pickle.dumps(Game.from_polymatrix({(0, 1): EYE}, actions=[2, 2, 3]).structure))
    assert list(structure.matrices) == [(0, 1), (1, 1), (2, 2)]


def test_other_games_have_no_structure():
    assert small("polymatrix", "-int_payoffs").structure is None
    assert small("table").structure is None


def test_a_game_cannot_be_changed_through_its_structure_or_its_input():
    matrix = EYE.copy()
    games = [Game.from_polymatrix({(0, 1): matrix}), Game.from_graphical([[1], []], [matrix, [0, 0]])]
    matrix[0, 0] = 7
    for game, array in zip(games, [games[0].structure.matrices[0, 1], games[1].structure.tables[0]], strict=True):
        with pytest.raises(ValueError, match="read-only"):
            array[0, 0] = 7
        assert game.payoff([0, 0]).tolist() == [1, 0]
    with pytest.raises(TypeError):
        games[0].structure.matrices[0, 1] = matrix


def test_unequal_actions_one_way_arcs_and_own_payoffs():
    matrices = {(0, 2): [[1, 2, 3], [4, 5, 6]], (2, 2): np.diag([10, 20, 30])}
    game = Game.from_polymatrix(matrices, actions=[2, 4, 3], player_names=["a", "b", "c"])
    assert game.payoff([1, 3, 2]).tolist() == [6, 0, 30]
    assert game.graph.is_directed()
    assert game.structure.neighbours == ((2,), (), ())
    assert game.player_names == ("a", "b", "c")


@pytest.mark.parametrize(
    ("matrices", "message"),
    [
        ([EYE], "takes a dict"),
        ({}, "no players"),
        ({0: EYE}, "pair of players"),
        ({("a", "b"): EYE}, "convert_node_labels_to_integers"),
        ({(0, -1): EYE}, "not a player"),
        ({(0, 10**9): EYE}, "10,000 players"),
        ({(1, 2): EYE}, "Player 0 is in no matrix"),
        ({(0, 1): [1, 2]}, r"shape \(2,\)"),
        ({(0, 1): [[1, 2], [3]]}, "equal lengths"),
        ({(0, 1): [["a"]]}, "real numbers"),
        ({(0, 1): [[np.nan]]}, "finite"),
        ({(0, 1): np.ones((2, 3)), (1, 0): np.ones((2, 3))}, r"3 actions in matrices\[0, 1\], but 2"),
        ({(0, 1): [[1e308]], (0, 2): [[1e308]]}, "Scale them down"),
    ],
)
def test_bad_matrices_are_refused(matrices, message):
    with pytest.raises(GamutError, match=message):
        Game.from_polymatrix(matrices)


@pytest.mark.parametrize(
    ("neighbours", "tables", "message"),
    [
        ([[1]], [EYE, EYE], "1 lists of neighbours for 2 tables"),
        ([[1], [1]], [EYE, EYE], "other players"),
        ([[1], [2]], [EYE, EYE], "other players"),
        ([{1}, {0}], [EYE, EYE], "in the order"),
        ([[1], []], [EYE, EYE], r"tables\[1\] needs an axis"),
        ([[1], [0]], [EYE, np.eye(3)], "Player 1 has 2 actions"),
        ({"a": []}, {"a": [1]}, "numbered from 0"),
        (None, None, "must be a list"),
    ],
)
def test_bad_local_tables_are_refused(neighbours, tables, message):
    with pytest.raises(GamutError, match=message):
        Game.from_graphical(neighbours, tables)


@pytest.mark.parametrize("kind", examples.COMPACT)
def test_normalising_gives_the_bits_that_the_table_would(kind):
    for seed in scattered_seeds(25):
        table = np.array(contents(small(kind, seed=seed)).table())
        expected = Scaling.fit(table, -1, 2).apply(table)
        assert contents(small(kind, NORMALIZE, seed)).table().tobytes() == expected.tobytes()


@pytest.mark.parametrize("scaling", [*examples.SCALINGS, f"{NORMALIZE} -int_payoffs -int_mult 3"])
@pytest.mark.parametrize("kind", examples.COMPACT)
def test_verifying_without_the_table_agrees_with_the_table(kind, scaling):
    game = small(kind, scaling)
    dense, compact = Game(game.payoffs), without_table(game)
    for seed in range(3):
        profile = mixed_profile(game.actions, seed)
        expected = gamut.deviation_payoffs(dense, profile)
        np.testing.assert_allclose(
            gamut.deviation_payoffs(compact, profile), expected, rtol=0, atol=1e-12 * np.abs(dense.payoffs).max()
        )
        assert gamut.regret(compact, profile) == pytest.approx(gamut.regret(dense, profile), abs=1e-12)
    assert not contents(compact).has_table


def test_an_offset_costs_the_regret_no_digits(tmp_path):
    table = np.array([[3.0, 0.0], [0.0, 1.0]])
    profile = [[0.3, 0.7], [0.1, 0.9]]
    expected = gamut.regret(Game([table, table.T]), profile)
    graphical = Game.from_graphical([[1], [0]], [table + 1e15, table + 1e15])
    polymatrix = Game.from_polymatrix({(0, 1): table + 1e15, (1, 0): table + 1e15})
    for game in (graphical, polymatrix, examples.through_agg(graphical, tmp_path)):
        assert gamut.regret(game, profile) == pytest.approx(expected, abs=1e-14)


@pytest.mark.parametrize("kind", examples.LARGE_COMPACT)
def test_nothing_builds_a_table_that_would_fit(kind, no_tables, cli, tmp_path):
    line = examples.LARGE[kind].replace("-players 50", "-players 18" if kind == "graphical" else "-players 12")
    game = make(f"-g {line} {NORMALIZE}")
    assert contents(game).table_fits
    assert gamut.regret(game, mixed_profile(game.actions)) > 0
    for ending in ("json", "npz", "agg"):
        gamut.write(game, f"g.{ending}")
        assert gamut.read(f"g.{ending}") == game
        assert cli(f"regen g.{ending}")[0] == 0
        assert "It stores" in cli(f"show g.{ending}")[1]
    assert gamut.solve(game, debug=True).status == "solved"


@pytest.mark.parametrize("name", ["PolymatrixGame-Road", "GraphicalGame-Road"])
def test_ten_thousand_players(name, tmp_path):
    game = gamut.generate(name, players=10_000, actions=2, normalize=(0, 1), seed=1)
    gamut.write(game, tmp_path / "g.npz")
    back = gamut.read(tmp_path / "g.npz")
    assert back == game
    assert contents(back).bounds() == pytest.approx((0, 1))
    assert 0 < gamut.regret(back, np.full((10_000, 2), 0.5)) < 1
