"""Whether a game is played from its table."""

from gamut.games.game import Game, contents
from gamut.learners.stages import Stage
from gamut.learners.stages.compact import Compact
from gamut.learners.stages.tables import Tables


def stage_of(game: Game) -> Stage:
    """The stage of one match. Two players always have their table, on which every agent can play."""
    if game.players > 2 and contents(game).stays_compact:
        return Compact(game)
    return Tables.of([game])
