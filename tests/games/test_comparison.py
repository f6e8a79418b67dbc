import numpy as np
import pytest

import gamut
from gamut import Game, GamutError
from gamut.games.contents import Contents
from gamut.games.game import game_of
from gamut.games.models import Formula
from tests.games import examples
from tests.games.examples import large, small, through_agg
from tests.support import make

OF_ANY_SIZE = [
    "AllPayAuction -actions 3",
    "BertrandOligopoly -actions 3",
    "BidirectionalLEG -actions 3",
    "CongestionGame -facilities 2",
    "DispersionGame -actions 3",
    "FirstPriceAuction -actions 3",
    "GraphicalGame-Road -actions 3",
    "GuessTwoThirdsAve -actions 3",
    "MajorityVoting -actions 3",
    "MinimumEffortGame -actions 3",
    "NPlayerChicken",
    "NPlayerPrisonersDilemma",
    "PolymatrixGame-SW -actions 3",
    "PublicGoodsGame -actions 3",
    "RandomCompoundGame",
    "TravelersDilemma -actions 3",
]


def formula_game(players, formula):
    return game_of(Contents(Formula((2,) * players, formula)))


def nothing(grid):
    return [np.zeros(1) for _ in grid]


def something_at_one_profile(grid):
    is_alternating = sum(action == player % 2 for player, action in enumerate(grid)) == len(grid)
    return [np.where(is_alternating, 1.0, 0.0) for _ in grid]


@pytest.mark.parametrize("scaling", examples.SCALINGS)
@pytest.mark.parametrize("kind", examples.SMALL)
def test_a_game_equals_its_table_and_shares_its_hash(kind, scaling):
    game = small(kind, scaling)
    table = Game(small(kind, scaling).payoffs, title="Another title")
    assert hash(game) == hash(table)
    assert game == table


@pytest.mark.parametrize("line", OF_ANY_SIZE)
def test_the_hash_is_the_same_with_and_without_the_table(line):
    line = f"-g {line} -players 8 -random_params"
    assert hash(make(line)) == hash(Game(make(line).payoffs))


@pytest.mark.parametrize("line", OF_ANY_SIZE)
def test_large_games_with_different_recipes_and_the_same_definition_are_equal(line):
    line = f"-g {line} -players 50 -random_params"
    game = make(line)
    twin = make(f"{line} -size_limit 99999999")
    assert game == twin
    assert len({game, twin}) == 1


def test_a_seed_that_changes_nothing_makes_no_difference():
    games = [gamut.generate("GuessTwoThirdsAve", players=50, actions=3, seed=seed) for seed in range(3)]
    assert len(set(games)) == 1


@pytest.mark.parametrize("kind", examples.LARGE)
def test_large_games_that_differ_are_told_apart(kind):
    games = [large(kind, seed=1), large(kind, seed=2), large(kind, "-int_payoffs", seed=1)]
    assert games[0] != games[1]
    assert games[0] != games[2]
    assert len(set(games)) == 3


def test_large_games_that_agree_when_everybody_plays_alike_are_told_apart():
    low, high = (gamut.generate("TravelersDilemma", players=50, actions=3, reward=reward) for reward in (2, 3))
    assert low != high


@pytest.mark.parametrize("more", ["", "-int_payoffs"])
@pytest.mark.parametrize("kind", examples.WRITTEN_COMPACTLY)
def test_a_large_game_equals_its_file(kind, more, tmp_path):
    game = large(kind, more)
    read = through_agg(game, tmp_path)
    assert game == read
    assert read == game
    assert read == through_agg(game, tmp_path)


def test_one_edited_payoff_of_a_large_file_is_noticed(tmp_path):
    game = large("congestion")
    read = through_agg(game, tmp_path)
    # The last but one payoff is for a rare case: all players but one use every facility.
    *start, _, last = (tmp_path / "game.agg").read_text().rstrip().split(" ")
    (tmp_path / "edited.agg").write_text(" ".join([*start, "0.5", last, "\n"]))
    edited = gamut.read(tmp_path / "edited.agg")
    assert edited != game
    assert edited != read


def test_a_difference_at_one_profile_is_found_within_the_size_limit():
    assert formula_game(16, nothing) != formula_game(16, something_at_one_profile)


def test_what_cannot_be_decided_is_not_guessed():
    with pytest.raises(GamutError, match="too large to compare"):
        _ = formula_game(50, nothing) == formula_game(50, something_at_one_profile)


def test_negative_zero_is_zero():
    assert len({Game(np.zeros((2, 2, 2))), Game(-np.zeros((2, 2, 2)))}) == 1


def test_a_game_equals_nothing_of_another_size_or_type():
    game = Game(np.zeros((2, 2, 3)))
    assert game != Game(np.zeros((2, 3, 2)))
    assert game != "game"
