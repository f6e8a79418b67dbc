import copy
import pickle
import subprocess
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import numpy as np
import pytest

import gamut
from gamut import GamutError, GamutWarning
from tests.support import make


def test_keywords_give_the_game_of_the_flags():
    game = gamut.generate(
        "PolymatrixGame", players=np.int64(5), actions=np.array([3] * 5), subgame="CovariantGame",
        subgame_params={"r": -0.5}, graph="SmallWorldGraph", graph_params={"K": 1}, normalize=(0, 1), seed=4,
    )  # fmt: skip
    flags = "-subgame CovariantGame -subgame_params [-r -.5] -graph SmallWorldGraph -graph_params [-K 1]"
    assert game == make(f"-g PolymatrixGame -players 5 -actions 3 {flags} -normalize -min_payoff 0 -max_payoff 1", 4)
    assert (game.generator, game.players, game.actions, game.seed) == ("PolymatrixGame", 5, (3,) * 5, 4)
    assert game.params["subgame_params"] == {"r": -0.5}


def test_the_command_remakes_a_game_that_had_no_seed():
    game = gamut.generate("UniformLEG", players=2, actions=3, graph="StarGraph", func="TableFunction", func_params={})
    words = subprocess.run(f"printf '%s\\n' {game.command}", shell=True, capture_output=True, text=True).stdout.split()
    assert game.seed < 2**48
    assert game.seed != gamut.generate("Chicken").seed
    _program, *arguments = words
    for command in (game.command, words, arguments):
        assert np.array_equal(gamut.from_args(command).payoffs, game.payoffs)


def test_a_list_of_names_is_an_intersection():
    for seed in range(5):
        assert gamut.generate(["NoPSNE", "StronglySymmetricGames"], seed=seed).generator == "MatchingPennies"


def test_from_args_writes_and_prints_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert make("-g Chicken -f out.nfg -output GambitOutput").command == "gamut -g Chicken -random_seed 1"
    assert not list(tmp_path.iterdir())
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"players": 2.0}, "^players= takes an integer"),
        ({"players": True}, "^players= takes an integer"),
        ({"r": float("nan")}, "finite"),
        ({"r": "-normalize"}, "r cannot be"),
        ({"r": object()}, "r cannot be"),
        ({"seed": -1}, "^seed= takes"),
        ({"seed": 1, "random_seed": 1}, "Give one"),
        ({"normalize": (0, 1, 2)}, "low, high"),
        ({"normalize": 0.5}, "low, high"),
        ({"f": "out"}, "gamut.write"),
        ({"player": 2}, "Did you mean players="),
    ],
)
def test_bad_keywords(keywords, message):
    with pytest.raises(GamutError, match=message):
        gamut.generate("CovariantGame", **{"players": 2, "actions": 2} | keywords)


def test_warnings_point_at_the_caller():
    with pytest.warns(GamutWarning, match="^colour= is ignored") as caught:
        gamut.generate("SymmetricTwoByTwo", colour="red")
    assert caught.pop().filename == __file__


def test_threads_do_not_disturb_each_other():
    def payoffs(seed):
        return gamut.generate("RandomLEG", players=3, actions=4, random_params=True, seed=seed).payoffs.tolist()

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(payoffs, range(40))) == [payoffs(seed) for seed in range(40)]


@pytest.mark.parametrize("random_params", [False, True])
def test_a_networkx_graph_gives_the_game_of_the_same_named_graph(random_params):
    keywords = {"players": 5, "actions": 2, "subgame": "RandomGame", "seed": 3, "random_params": random_params}
    game = gamut.generate("PolymatrixGame", graph=nx.Graph([(3, 0), (0, 1), (4, 0), (0, 2)]), **keywords)
    assert game == gamut.generate("PolymatrixGame", graph="StarGraph", **keywords)
    assert np.array_equal(gamut.from_args(game.command).payoffs, game.payoffs)


def test_a_graph_comes_back_with_its_labels_and_directions():
    graph = nx.DiGraph([("c", "a"), ("a", "b")])
    game = gamut.generate("RandomGraphicalGame", players=3, actions=2, graph=graph)
    for version in (game, pickle.loads(pickle.dumps(game))):
        assert list(version.graph) == ["c", "a", "b"]
        assert set(version.graph.edges) == set(graph.edges)
    assert np.diff(game.payoffs[0], axis=1).any()
    assert not np.diff(game.payoffs[1], axis=0).any()
    assert gamut.generate("Chicken").graph is None


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        (nx.path_graph(4), "one node for each player"),
        (nx.path_graph(3, nx.DiGraph), "undirected"),
        (nx.path_graph(3, nx.MultiGraph), "multigraph"),
        (nx.Graph([(0, 0), (1, 2)]), "loop"),
    ],
)
def test_graphs_that_do_not_fit(graph, message):
    with pytest.raises(GamutError, match=message):
        gamut.generate("PolymatrixGame", players=3, actions=2, graph=graph, subgame="RandomGame", random_params=True)


@pytest.mark.parametrize(
    "name", ["PolymatrixGame-CG", "GraphicalGame-Road", "UniformLEG-CG", "MinimumEffortGame", "DispersionGame"]
)
def test_a_hundred_players_need_no_table(name):
    game = gamut.generate(name, players=100, actions=3, random_params=True, seed=1)
    profile = [player % 3 for player in range(100)]
    assert game.payoff(profile).shape == (100,)
    assert "..." in str(game)
    assert np.array_equal(pickle.loads(pickle.dumps(game)).payoff(profile), game.payoff(profile))
    with pytest.raises(GamutError, match=r"about 5\.1e49 numbers"):
        _ = game.payoffs


def test_copies_of_a_game_are_equal_and_read_only():
    for game in (gamut.Game(np.arange(12).reshape(2, 2, 3)), make("-g GrabTheDollar -actions 3 -int_payoffs")):
        for twin in (copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
            assert np.array_equal(twin.payoffs, game.payoffs)
            assert hash(twin) == hash(game)
            assert not twin.payoffs.flags.writeable


def test_large_games_compare_without_their_tables():
    game = gamut.generate("PolymatrixGame-Road", players=100, actions=4, seed=1)
    assert game == gamut.generate("PolymatrixGame-Road", actions=4, players=100, seed=1)
    assert game != gamut.generate("PolymatrixGame-Road", players=100, actions=4, seed=2)


def test_a_picked_preset_keeps_its_own_graph():
    with pytest.warns(GamutWarning, match="is ignored"):
        game = gamut.generate(["GraphicalGame-Road"] * 2, players=4, actions=2, graph=nx.path_graph("abc"))
    assert list(game.graph) == [0, 1, 2, 3]
