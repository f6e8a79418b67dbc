import copy
import pickle
import pickletools

import numpy as np
import pytest

import gamut
from gamut import Game
from gamut.games import pickling
from gamut.games.game import contents, detached
from tests.games import examples
from tests.games.examples import large, model_of, small, through_agg

FACTS = ("actions", "title", "generator", "params", "seed", "command", "player_names", "action_names")


class AnnotatedGame(Game):
    note = ""


def without_recipe(game):
    """The game as it is once its generator, its graph or one of its functions has been declared anew."""
    held = contents(game)
    held._origin = held.origin._replace(recipe=None)
    return game


def assert_round_trip(game):
    back = pickle.loads(pickle.dumps(game))
    assert back == game
    assert str(back) == str(game)
    for fact in FACTS:
        assert getattr(back, fact) == getattr(game, fact)
    assert model_of(back).network == model_of(game).network
    for profile in examples.some_profiles(game.actions):
        assert np.array_equal(back.payoff(profile), game.payoff(profile))
    return back


@pytest.mark.parametrize("scaling", examples.SCALINGS)
@pytest.mark.parametrize("kind", examples.SMALL)
def test_small_games_round_trip(kind, scaling, tmp_path):
    assert_round_trip(small(kind, scaling))
    assert_round_trip(without_recipe(small(kind, scaling)))
    assert_round_trip(detached(small(kind, scaling)))
    assert_round_trip(through_agg(small(kind, scaling), tmp_path))


def test_a_users_game_round_trips_and_stays_read_only():
    game = Game([[[1, 2]], [[3, 4]]], title="Mine", player_names=["A", "B"], action_names=[["x"], ["y", "z"]])
    assert not assert_round_trip(game).payoffs.flags.writeable


@pytest.mark.parametrize("kind", examples.LARGE)
def test_a_generated_game_is_pickled_as_its_recipe(kind):
    game = large(kind)
    assert len(pickle.dumps(game)) < 500
    assert type(model_of(assert_round_trip(game))) is type(model_of(game))


@pytest.mark.parametrize("more", ["", "-int_payoffs"])
@pytest.mark.parametrize("kind", ["polymatrix", "graphical", "local effect", "congestion"])
def test_a_structured_game_stays_compact_without_its_recipe(kind, more):
    game = without_recipe(large(kind, more))
    assert type(model_of(assert_round_trip(game))) is type(model_of(game))


@pytest.mark.parametrize("kind", examples.WRITTEN_COMPACTLY)
def test_an_action_graph_stays_compact(kind, tmp_path):
    assert_round_trip(through_agg(large(kind), tmp_path))


@pytest.mark.parametrize("kind", examples.SMALL)
def test_a_pickle_names_only_modules_that_keep_their_place(kind, tmp_path):
    games = [small(kind), without_recipe(small(kind, "-int_payoffs")), through_agg(small(kind), tmp_path)]
    operations = pickletools.genops(pickle.dumps(games, protocol=3))
    named = {argument for operation, argument, _ in operations if operation.name == "GLOBAL"}
    ours = {name for name in named if name.startswith("gamut")}
    assert ours == {"gamut.games.pickling restore", "gamut.catalogue remake"}


def test_a_subclass_keeps_its_class_and_its_attributes():
    game = AnnotatedGame([[[1]], [[2]]])
    game.note = "kept"
    for twin in (pickle.loads(pickle.dumps(game)), copy.copy(game), copy.deepcopy(game)):
        assert type(twin) is AnnotatedGame
        assert twin.note == "kept"
        assert twin == game


def test_a_newer_layout_is_refused():
    data = pickling.plain_data(small("table"))
    data["version"] += 1
    with pytest.raises(gamut.GamutError, match="Upgrade"):
        pickling.restore(data)
