"""Libraries that take payoff arrays: Nashpy, QuantEcon and OpenSpiel."""

from typing import TYPE_CHECKING

import numpy as np

from gamut.core.arrays import Floats
from gamut.core.errors import GamutError, require
from gamut.core.extras import optional
from gamut.core.limits import check_size
from gamut.games.contents import Contents
from gamut.games.game import Game, contents
from gamut.games.models import table_size
from gamut.games.models.on_graph import Arc
from gamut.games.models.polymatrix import Polymatrix
from gamut.games.structure import PolymatrixStructure

if TYPE_CHECKING:
    import nashpy
    import pyspiel
    from quantecon.game_theory import NormalFormGame, PolymatrixGame


def to_nashpy(game: Game) -> "nashpy.Game":
    """A two-player game as a `nashpy.Game`."""
    players = len(contents(game).model.actions)
    require(players == 2, f"Nashpy takes two players, not {players}. Use to_gambit or to_quantecon.")
    library = optional("nashpy", "to_nashpy")
    row_payoffs, column_payoffs = np.array(game.payoffs, order="C")
    return library.Game(row_payoffs, column_payoffs)


def to_quantecon(game: Game, *, compact: bool = False) -> "NormalFormGame | PolymatrixGame":
    """The game as one of `quantecon.game_theory`'s.

    Parameters
    ----------
    game : Game
        Any game.
    compact : bool
        Give a polymatrix game as a `PolymatrixGame`. That holds a matrix for every pair of players, also for those who
        are no neighbours. Otherwise the result is a `NormalFormGame`, which holds the table.

    Returns
    -------
    NormalFormGame or PolymatrixGame

    Examples
    --------
    >>> import gamut
    >>> game = gamut.generate("PolymatrixGame-Road", players=40, actions=2, seed=1)
    >>> gamut.to_quantecon(game, compact=True).N
    40
    """
    held = contents(game)
    player_count = len(held.model.actions)
    library = optional("quantecon.game_theory", "to_quantecon")
    if compact:
        return library.PolymatrixGame(_between_players(held), nums_actions=game.actions)
    if isinstance(held.model, Polymatrix):
        check_size(table_size(game.actions), "The payoff table", held.size_limit, "Pass compact=True")
    players = []
    for player, payoffs in enumerate(game.payoffs):
        # QuantEcon puts a player's own action first, and then the others' in cyclic order.
        axes = [*range(player, player_count), *range(player)]
        players.append(library.Player(payoffs.transpose(axes).copy()))
    return library.NormalFormGame(players)


def _between_players(game: Contents) -> dict[Arc, Floats]:
    """The game's matrices. QuantEcon has no payoffs for a player's own action, so those join another matrix."""
    actions = game.model.actions
    structure = game.structure
    if not isinstance(structure, PolymatrixStructure) or len(actions) < 2:
        raise GamutError(
            "compact=True is for a polymatrix game of two or more players that was not rounded to integers. "
            "Leave it out."
        )
    check_size(sum(actions) ** 2, "QuantEcon's matrices for all pairs of players", game.size_limit)
    matrices = {(i, j): matrix.copy() for (i, j), matrix in structure.matrices.items() if i != j}
    for player, count in enumerate(actions):
        if (player, player) in structure.matrices:
            other = (player + 1) % len(actions)
            matrix = matrices.setdefault((player, other), np.zeros((count, actions[other])))
            matrix += structure.matrices[player, player].diagonal()[:, None]
    return matrices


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
