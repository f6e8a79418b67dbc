"""Every model's answers, against those that follow from the full table."""

import math

import numpy as np
import pytest

import gamut
from gamut.games.game import contents
from gamut.games.models import Network, Table
from gamut.games.models.graphical import Graphical
from gamut.games.models.polymatrix import Polymatrix
from tests.games import examples
from tests.games.examples import all_profiles, large, mixed_profile, model_of, small, through_agg


def assert_answers_follow(answerer, payoffs):
    """`answerer` is a model or a game's contents, and `payoffs` is indexed [player, a1, ..., an]."""
    players, *actions = payoffs.shape
    strategies = mixed_profile(actions)
    expected = [np.zeros(count) for count in actions]
    for profile in all_profiles(actions):
        assert np.array_equal(answerer.at(profile), payoffs[:, *profile])
        for player, action in enumerate(profile):
            chance = math.prod(strategies[other][profile[other]] for other in range(players) if other != player)
            expected[player][action] += chance * payoffs[player, *profile]

    for found, wanted in zip(answerer.deviation_payoffs(strategies), expected, strict=True):
        np.testing.assert_allclose(found, wanted, rtol=0, atol=1e-12 * np.abs(payoffs).max())
    assert answerer.player_bounds().tolist() == [[own.min(), own.max()] for own in payoffs]
    assert answerer.bounds() == (payoffs.min(), payoffs.max())


@pytest.mark.parametrize("kind", examples.SMALL)
def test_a_model_answers_as_its_table_does(kind):
    game = small(kind)
    profiles = np.array(all_profiles(game.actions)).T
    assert_answers_follow(model_of(game), game.payoffs)
    assert np.array_equal(model_of(game).at_profiles(profiles).T, game.payoffs[:, *profiles])


@pytest.mark.parametrize("scaling", examples.SCALINGS)
@pytest.mark.parametrize("kind", examples.SMALL)
def test_a_game_answers_in_its_final_units(kind, scaling):
    assert_answers_follow(contents(small(kind, scaling)), small(kind, scaling).payoffs)


@pytest.mark.parametrize("kind", examples.SMALL)
def test_an_action_graph_answers_as_the_game_that_was_written(kind, tmp_path):
    game = small(kind)
    assert_answers_follow(model_of(through_agg(game, tmp_path)), game.payoffs)


@pytest.mark.parametrize("function_type", ["0", "1", "2", "3", "10 1 [2 0 1]", "12 0 [2 5 1]", "13 0 [2 5 1]"])
def test_an_action_graph_whose_players_share_some_nodes(function_type, tmp_path):
    rows = "".join(f"[{value}] {value * 7 % 11}\n" for value in range(20))
    graph = f"#AGG\n3 3 1\n2 2 1\n0 1\n1 2\n1\n1 3\n1 3\n1 3\n2 0 2\n{function_type}\n"
    (tmp_path / "game.agg").write_text(graph + f"1 20\n{rows}" * 3)
    game = gamut.read(tmp_path / "game.agg")
    assert_answers_follow(model_of(game), game.payoffs)


def test_models_on_graphs_take_unequal_numbers_of_actions():
    rng = np.random.default_rng(0)
    actions = (2, 3, 4)
    network = Network([[2, 1], [], [0]], directed=True, attributes={})
    matrices = {(0, 2): rng.random((2, 4)), (0, 1): rng.random((2, 3)), (2, 0): rng.random((4, 2))}
    tables = [rng.random(24), rng.random(3), rng.random(8)]
    for model in (Polymatrix(actions, network, matrices), Graphical(actions, network, tables)):
        assert_answers_follow(model, model.table().T.reshape((3, *actions), order="F"))


@pytest.mark.parametrize("kind", ["polymatrix", "graphical", "local effect", "congestion", "action graph"])
def test_deviation_payoffs_of_a_structured_game_need_no_table(kind, tmp_path):
    game = through_agg(large("graphical"), tmp_path) if kind == "action graph" else large(kind)
    profile, *_ = examples.some_profiles(game.actions)
    pure_strategies = [np.eye(count)[action] for count, action in zip(game.actions, profile, strict=True)]
    found = contents(game).deviation_payoffs(pure_strategies)
    wanted = [game.payoff([action, *profile[1:]])[0] for action in range(game.actions[0])]
    np.testing.assert_allclose(found[0], wanted)


@pytest.mark.parametrize("kind", ["polymatrix", "graphical"])
def test_bounds_of_a_game_on_a_graph_need_no_table(kind):
    game = large(kind)
    least, greatest = contents(game).bounds()
    payoffs = np.array([game.payoff(profile) for profile in examples.some_profiles(game.actions)])
    assert least <= payoffs.min()
    assert greatest >= payoffs.max()


def test_a_large_formula_refuses_what_needs_its_table():
    with pytest.raises(gamut.GamutError, match="above the limit"):
        contents(large("formula")).bounds()


def test_scaling_leaves_a_read_only_array_alone():
    payoffs = np.arange(2.0 * 200 * 200)
    payoffs.flags.writeable = False
    Table((200, 200), payoffs).take_table()[:] = 0
    assert payoffs[1] == 1
