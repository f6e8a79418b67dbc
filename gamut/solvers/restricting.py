"""The game that is left for a solver once dominated actions are removed."""

import numpy as np

from gamut.analysis.dominance import restricted
from gamut.games.contents import Contents
from gamut.games.game import Game, contents, game_of
from gamut.games.models.polymatrix import Polymatrix
from gamut.solvers.verifying import KeptActions


def restricted_game(game: Game, kept: KeptActions) -> Game:
    """A polymatrix game stays one, so that a solver which needs that still takes it."""
    held = contents(game)
    if not isinstance(held.model, Polymatrix):
        return Game(restricted(game.payoffs, kept))
    matrices = {(i, j): matrix[np.ix_(kept[i], kept[j])] for (i, j), matrix in held.model.matrices.items()}
    model = Polymatrix([len(actions) for actions in kept], held.model.network, matrices)
    return game_of(Contents(model, held.scaling, size_limit=held.size_limit))
