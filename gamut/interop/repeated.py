"""A game as a repeated game in PettingZoo."""

import numbers
from typing import TYPE_CHECKING

from gamut.core.errors import require
from gamut.core.extras import require_installed
from gamut.games.game import Game, contents

if TYPE_CHECKING:
    from pettingzoo import ParallelEnv


def to_pettingzoo(game: Game, rounds: int = 100) -> "ParallelEnv":
    """The game, repeated, as a `pettingzoo.ParallelEnv`. `pettingzoo.utils.parallel_to_aec` gives the other API.

    The agents are player_0, player_1 and so on. Each observes all the actions of the last round; before the first,
    a player's entry is their number of actions.
    """
    contents(game)  # This refuses anything that is not a Game.
    require(isinstance(rounds, numbers.Integral) and rounds > 0, f"rounds must be a positive integer, not {rounds!r}.")
    require_installed("to_pettingzoo", "pettingzoo")
    from gamut.interop.pettingzoo_env import RepeatedGame

    return RepeatedGame(game, rounds)
