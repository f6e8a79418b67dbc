"""Libraries that take payoff arrays: Nashpy, QuantEcon and OpenSpiel."""

from typing import TYPE_CHECKING

import numpy as np

from gamut.core.errors import require
from gamut.core.extras import optional
from gamut.games.game import Game, contents

if TYPE_CHECKING:
    import nashpy
    import pyspiel
    from quantecon.game_theory import NormalFormGame


def to_nashpy(game: Game) -> "nashpy.Game":
    """A two-player game as a `nashpy.Game`."""
    players = len(contents(game).model.actions)
    require(players == 2, f"Nashpy takes two players, not {players}. Use to_gambit or to_quantecon.")
    library = optional("nashpy", "to_nashpy")
    row_payoffs, column_payoffs = np.array(game.payoffs, order="C")
    return library.Game(row_payoffs, column_payoffs)


def to_quantecon(game: Game) -> "NormalFormGame":
    """The game as a `quantecon.game_theory.NormalFormGame`."""
    player_count = len(contents(game).model.actions)
    library = optional("quantecon.game_theory", "to_quantecon")
    players = []
    for player, payoffs in enumerate(game.payoffs):
        # QuantEcon puts a player's own action first, and then the others' in cyclic order.
        axes = [*range(player, player_count), *range(player)]
        players.append(library.Player(payoffs.transpose(axes).copy()))
    return library.NormalFormGame(players)


def to_openspiel(game: Game) -> "pyspiel.Game":
    """The game as OpenSpiel's matrix game or, with more than two players, its tensor game."""
    actions = contents(game).model.actions
    require(len(actions) > 1, "OpenSpiel's matrix and tensor games take two or more players.")
    library = optional("pyspiel", "to_openspiel")
    short_name = game.generator or "gamut"
    long_name = game.title or short_name
    if game.action_names:
        action_names = [list(names) for names in game.action_names]
    else:
        action_names = [[str(action) for action in range(count)] for count in actions]

    if len(actions) == 2:
        return library.create_matrix_game(short_name, long_name, *action_names, *game.payoffs.tolist())
    flat_payoffs = [payoffs.ravel().tolist() for payoffs in game.payoffs]
    return library.create_tensor_game(short_name, long_name, action_names, flat_payoffs)
