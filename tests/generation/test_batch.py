"""`gamut.batch` gives the games of `gamut.sample`."""

import pickle
import subprocess
import sys
import warnings

import networkx
import numpy as np
import pytest

import gamut
from gamut import GamutError, GamutWarning
from gamut.generation import batch_maker
from gamut.generators import GAMES
from gamut.plugin import Formula, Real, Table, function, generator
from tests.support import quietly

COUNT = 24
"""Enough for a vectorized generator to make them together."""
VECTORIZED = [name for name, declared in GAMES.known_entries().items() if declared.draw_tables]
ONE_SIZE = {
    "ColonelBlotto": {"hills": 2, "troops": 3},
    "CongestionGame": {"facilities": 2},
    "GreedyGame": {"set_size": 3, "max_r": 2},
    "SGCGame": {"k": 2},
    "SimpleInspectionGame": {"set_size": 3, "max_r": 2, "max_b": 1},
    "TournamentGame": {"nodes": 4, "subset_size": 2},
    "TuringTournamentGame": {"type": 3},
}
SCALINGS = [{}, {"normalize": (-1, 3)}, {"normalize": (0, 1), "int_payoffs": True, "int_mult": 50}]


def sized(name, players=3, actions=4):
    """Keywords that give all the games of a generator or preset one size."""
    declared = GAMES[name]
    keywords = {"random_params": True}
    if not name.startswith("Turing-"):
        keywords |= ONE_SIZE.get(declared.name, {})
    return keywords | {
        key: size for key, size in [("players", players), ("actions", actions)] if key in declared.params
    }


def assert_as_sampled(name, count=COUNT, **keywords):
    games = quietly(gamut.batch, name, count, seed=5, **keywords)
    sampled = quietly(list, gamut.sample(name, count, seed=5, **keywords))
    expected = np.array([game.payoffs for game in sampled])
    assert games.seeds.tolist() == [game.seed for game in sampled]
    assert games.payoffs.shape == expected.shape
    assert games.payoffs.tobytes() == expected.tobytes()  # So that even a zero has the same sign.


@pytest.mark.parametrize("name", [*GAMES.known_entries(), *GAMES.presets()])
def test_every_generator_and_preset(name):
    for scaling in SCALINGS:
        assert_as_sampled(name, **sized(name, players=2 if name == "CovariantGame-Neg" else 3), **scaling)


@pytest.mark.parametrize("name", VECTORIZED)
def test_vectorized_generators_at_other_sizes(name, monkeypatch):
    monkeypatch.delattr(batch_maker, "draw_payoffs")  # No slower way may stand in.
    monkeypatch.delattr(batch_maker, "build")
    for players, actions in [(2, 2), (2, 8), (4, 3)]:
        assert_as_sampled(name, **sized(name, players, actions))


@pytest.mark.parametrize(
    ("name", "keywords"),
    [
        ("RandomGame", {"players": 3, "actions": [2, 1, 5]}),
        ("RandomGame", {"players": 2, "actions": 1, "normalize": (0, 1)}),
        ("RandomGame", {"players": 2, "actions": 200, "count": 2}),
        ("RandomZeroSum", {"actions": [3, 7]}),
        ("RandomSkewSymmetric", {"actions": 1, "normalize": (2, 3)}),
        ("RandomDominantGame", {"players": 3, "actions": [3, 1, 5]}),
        ("RandomNoPureNashGame", {"players": 2, "actions": [2, 5]}),
        ("RandomPotentialGame", {"players": 3, "actions": [2, 3, 4]}),
        ("CovariantGame", {"players": 3, "actions": 3, "r": -0.5}),
        ("CovariantGame", {"players": 2, "actions": 3, "r": 1}),
        ("TwoByTwoGame", {"type": 80}),
        ("OrdinalTwoByTwo", {"number": 144}),
        ("SGCGame", {"actions": 7, "random_params": True}),
        ("TravelersDilemma", {"players": 2, "actions": 5, "reward": 2, "int_payoffs": True}),
        ("WarOfAttrition", {"actions": 3, "valuation_low": 100, "valuation_high": 200, "random_params": True}),
        ("LocationGame", {"actions": 3, "a": 1, "b": 2, "l": 9, "c": 2, "random_params": True}),
        ("NPlayerPrisonersDilemma", {"players": 3, "function_X": 5, "function_Y": 1, "function_Z": 2}),
        ("AllPayAuction", {"players": 2, "actions": 4, "values": [2, 3]}),
        ("PrisonersDilemma", {"count": 9000}),
    ],
)
def test_given_parameters_and_odd_sizes(name, keywords):
    assert_as_sampled(name, **keywords)


@pytest.mark.parametrize("name", GAMES.sets())
def test_every_set_is_as_sampled_or_refused_for_its_sizes(name):
    keywords = {"players": 2, "actions": 2, "random_params": True, "normalize": (0, 1)}
    sizes = {game.actions for game in quietly(list, gamut.sample(name, 100, seed=5, **keywords))}
    if len(sizes) == 1:
        assert_as_sampled(name, 100, **keywords)
    else:
        with pytest.raises(GamutError, match="One array holds games of one size"):
            quietly(gamut.batch, name, 100, seed=5, **keywords)


def test_several_names_and_none():
    assert_as_sampled(["Verified-Symmetric", "Verified-PureNash"], 200, players=3, actions=2)
    assert_as_sampled(None, players=3, actions=3, random_params=True)


def test_a_guarantee_is_tested_where_rounding_could_break_it():
    keywords = {"players": 2, "actions": 3, "normalize": (0, 1), "int_payoffs": True}
    assert_as_sampled("Verified-Symmetric", **keywords)
    with pytest.raises(GamutError, match=r"Game \d+, with seed \d+, failed. With rounding .* Verified-StrictNash"):
        gamut.batch("Verified-StrictNash", 200, seed=1, int_mult=1, **keywords)


@pytest.mark.parametrize("name", ["CovariantGame-Rand", "SymmetricTwoByTwo", "MajorityVoting"])
def test_shards_are_parts_of_one_batch(name):
    keywords = {"players": 2, "actions": 2, "random_params": True, "seed": 3}
    whole = gamut.batch(name, 150, **keywords)
    shards = [
        gamut.batch(name, count, start=start, **keywords) for start, count in [(0, 1), (1, 0), (1, 99), (100, 50)]
    ]
    np.testing.assert_array_equal(np.concatenate(shards), whole.payoffs)
    np.testing.assert_array_equal(np.concatenate([shard.seeds for shard in shards]), whole.seeds)


def test_a_far_start_costs_nothing():
    games = gamut.batch("Chicken", 20, seed=1, start=10**15)
    assert games[19] == gamut.batch("Chicken", 1, seed=1, start=10**15 + 19)[0]


def test_a_game_of_a_batch_is_the_sampled_one_with_all_that_it_knows():
    keywords = {"players": 3, "actions": 2, "graph": networkx.path_graph("abc"), "subgame": "Chicken", "seed": 2}
    games = gamut.batch("PolymatrixGame", 3, **keywords)
    for game, sampled in zip(games, gamut.sample("PolymatrixGame", 3, **keywords), strict=True):
        assert game.command == sampled.command
        assert game.structure.kind == "polymatrix"
        assert list(game.graph) == ["a", "b", "c"]
    assert gamut.from_args(games[-1].command) == games[np.int64(2)]


def test_parts_and_pickles_of_a_batch_are_batches():
    games = gamut.batch("RandomGame", 30, players=2, actions=[2, 3], seed=1)
    assert repr(games) == "<Batch: 30 games of 2 x 3 actions>"
    for part in [games[4:9:2], games[[4, 6, 8]], games[np.isin(range(30), [4, 6, 8])]]:
        restored = pickle.loads(pickle.dumps(part))
        assert not restored.payoffs.flags.writeable
        assert list(restored) == [games[4], games[6], games[8]]
    with pytest.raises(IndexError):
        games[30]


def test_the_arrays_are_read_only_and_in_c_order():
    games = gamut.batch("RandomGame", 30, players=2, actions=3)
    assert games.payoffs.flags.c_contiguous
    assert np.asarray(games) is games.payoffs
    assert games[0] == gamut.generate("RandomGame", players=2, actions=3, seed=games.seeds[0])
    with pytest.raises(ValueError, match="read-only"):
        games.payoffs[0] = 0


def test_each_warning_of_sample_is_given_once():
    keywords = {"players": 2, "actions": 2, "random_params": True, "r": 0.5, "int_mult": 3, "seed": 1}
    with warnings.catch_warnings(record=True) as sampled:
        warnings.simplefilter("always")
        list(gamut.sample("SymmetricTwoByTwo", 100, **keywords))
    with pytest.warns(GamutWarning) as batched:
        gamut.batch("SymmetricTwoByTwo", 100, **keywords)
    assert sorted(str(warning.message) for warning in batched) == sorted({str(warning.message) for warning in sampled})
    assert {warning.filename for warning in batched} == {__file__}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"count": -1}, "The count must be a whole number"),
        ({"count": 1e6}, "The count must be a whole number"),
        ({"start": -1}, "start= must be a whole number"),
        ({"start": 5, "seed": None}, "start= needs a seed="),
        ({"count": 10**7}, r"The batch would hold 1,280,000,000 numbers \(10.2 GB\).* with start=.* size_limit="),
        ({"count": 10**30}, "The batch would hold about"),
        ({"size_limit": 1000}, "The batch would hold 1,280 numbers"),
        ({"name": "PolymatrixGame-Road", "players": 1000}, "The payoff table would hold"),
        ({"players": 63, "actions": 1}, "NumPy has no array"),
        ({"colour": 1}, "does not take colour="),
        ({"dir": "games"}, "count and dir"),
        ({"name": "GreedyGame", "players": None, "actions": None, "random_params": True}, "games of one size"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(GamutError, match=message):
        gamut.batch(**{"name": "RandomGame", "count": 10, "players": 2, "actions": 8, "seed": 1} | arguments)


def test_a_game_that_overflows_is_named():
    keywords = {"actions": 2, "c_func": "ExpFunction", "c_params": {"alpha": 1}, "random_params": True}
    made = []
    with pytest.raises(GamutError, match="overflow"):
        made.extend(gamut.sample("ArmsRace", 50, seed=1, **keywords))
    with pytest.raises(GamutError, match=rf"Game {len(made)}, with seed \d+, failed. .* overflow"):
        gamut.batch("ArmsRace", 50, seed=1, **keywords)


def test_a_plugin(registries_restored):
    reused = np.empty((4, 2))

    @generator("Branching", "", Real("size", 1, 2, "how large"))
    def branching(p):
        if p.stream.uniform() < 0.5:
            return Formula(p.actions, lambda a: [p["size"] * own for own in a])
        reused[:] = p.stream.gaussians(8).reshape(4, 2)
        return Table(p.actions, reused)

    assert_as_sampled("Branching", random_params=True, normalize=(0, 1))


def test_a_plugin_with_randomness_of_its_own_is_neither_repeated_nor_passed_off_as_remade(registries_restored):
    rng = np.random.default_rng(0)

    @generator("Unseeded", "")
    def unseeded(p):
        return Table.of(*rng.random((2, 2, 2)))

    @function("UnseededFunction")
    def unseeded_function(p):
        return lambda x: rng.random()

    functions = {"c_func": "UnseededFunction", "b_func": "UnseededFunction"}
    for games in [gamut.batch("Unseeded", COUNT), gamut.batch("ArmsRace", COUNT, actions=2, low_act=1, **functions)]:
        assert len(np.unique(games.payoffs, axis=0)) == COUNT
        with pytest.raises(GamutError, match="now makes another game"):
            games[0]


def test_it_imports_nothing_beyond_the_base_install():
    program = "import sys, gamut; gamut.batch('CovariantGame', 99, players=2, actions=2); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert "gamut.generation.streams" in modules
    assert {"numba", "scipy", "pandas"}.isdisjoint(modules)
