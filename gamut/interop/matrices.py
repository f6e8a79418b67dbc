"""Libraries that take payoff arrays: Nashpy, QuantEcon and OpenSpiel."""

from typing import Any

import numpy as np

from gamut.core.errors import require
from gamut.core.extras import optional
from gamut.games.game import Game, contents


def to_nashpy(game: Game) -> Any:
    """A two-player game as a `nashpy.Game`."""
    players = len(contents(game).model.actions)
    require(players == 2, f"Nashpy takes two players, not {players}. Use to_gambit or to_quantecon.")
    return optional("nashpy", "to_nashpy").Game(*np.array(game.payoffs, order="C"))


def to_quantecon(game: Game) -> Any:
    """The game as a `quantecon.game_theory.NormalFormGame`."""
    players = len(contents(game).model.actions)
    theory = optional("quantecon.game_theory", "to_quantecon")
    # QuantEcon puts a player's own action first, and then the others' in cyclic order.
    orders = (np.roll(np.arange(players), -player) for player in range(players))
    arrays = (own.transpose(order).copy() for own, order in zip(game.payoffs, orders, strict=True))
    return theory.NormalFormGame([theory.Player(array) for array in arrays])


def to_openspiel(game: Game) -> Any:
    """The game as OpenSpiel's matrix game or, with more than two players, its tensor game."""
    actions = contents(game).model.actions
    require(len(actions) > 1, "OpenSpiel's matrix and tensor games take two or more players.")
    pyspiel = optional("pyspiel", "to_openspiel")
    names = [list(own) for own in game.action_names or (map(str, range(count)) for count in actions)]
    name = game.generator or "gamut"
    if len(actions) == 2:
        return pyspiel.create_matrix_game(name, game.title or name, *names, *game.payoffs.tolist())
    return pyspiel.create_tensor_game(name, game.title or name, names, [own.ravel().tolist() for own in game.payoffs])
