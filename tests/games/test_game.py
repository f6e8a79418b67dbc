import numpy as np
import pytest

import gamut
from gamut import Game, GamutError
from gamut.games.scaling import Scaling


def test_a_game_holds_a_read_only_copy():
    array = np.asfortranarray(np.arange(12.0).reshape(2, 2, 3))
    game = Game(array)
    array[0, 0, 0] = 99
    assert game.payoffs[0, 0, 0] == 0
    assert game.payoff((1, 2)).tolist() == [5, 11]
    assert (game.generator, game.params, game.seed, game.command) == (None, {}, None, None)
    with pytest.raises(ValueError, match="read-only"):
        game.payoffs[0, 0, 0] = 1
    with pytest.raises(AttributeError):
        game.actions = (1, 1)


@pytest.mark.parametrize(
    "payoffs",
    [
        [[1, 2], [3, 4]],
        [[[1]], [[1, 2]]],
        [[[np.nan]], [[1]]],
        [[["1"]], [["2"]]],
        [[[1j]], [[1]]],
        None,
        np.ones((2, 0, 2)),
        [[[2**53 + 1]], [[0]]],
    ],
)
def test_arrays_that_are_no_game(payoffs):
    with pytest.raises(GamutError, match=r"[Pp]ayoffs"):
        Game(payoffs)


@pytest.mark.parametrize("profile", [(0,), (0, 2), (-1, 0), (0.0, 1), 3])
def test_profiles_that_do_not_exist(profile):
    with pytest.raises(GamutError):
        gamut.generate("Chicken").payoff(profile)


def test_halves_round_up_and_nothing_else_does():
    values = np.array([2.5, -2.5, -0.5, -0.0, 0.49999999999999994, 2.0**52 + 1])
    rounded = Scaling(multiplier=1).apply(values)
    assert rounded.tolist() == [3, -2, 0, 0, 0, 2**52 + 1]
    assert not np.signbit(rounded[2:]).any()


def test_games_print_as_tables():
    assert str(gamut.generate("MatchingPennies", seed=1)).splitlines() == [
        "MatchingPennies, 2 players, 2 x 2 actions, seed 1",
        "  |         0           1",
        "--+----------------------",
        "0 | 100, -100   -100, 100",
        "1 | -100, 100   100, -100",
    ]
    assert str(Game(np.arange(6).reshape(3, 2, 1, 1))).splitlines()[-1].split() == ["1", "0", "0", "|", "1", "3", "5"]
    assert len(str(gamut.generate("RandomGame", players=2, actions=200))) < 3000


def test_a_title_stays_text_in_a_notebook():
    html = Game(np.ones((2, 1, 1)), title="<script>")._repr_html_()
    assert "&lt;script&gt;" in html
    assert "<script>" not in html
    assert "<td>1, 1</td>" in html


def test_close_payoffs_print_apart():
    assert "99998.4, 99998" in str(Game([[[99998.4]], [[99998.0]]]))
