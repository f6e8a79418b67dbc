"""The game that a user's solver function is given."""

import copy
import time

from gamut.core.arrays import Floats
from gamut.games.contents import Contents
from gamut.games.game import Game, contents, detached
from gamut.games.models.compact import CompactModel


class UsersCopy(Contents):
    """Nothing that a user's function does to this copy can reach the game on which its answer is verified.

    A large compact game's table is built only if the function reads it. That is making the game, and so is not timed.
    """

    def __init__(self, game: Game) -> None:
        held = contents(detached(game))
        super().__init__(
            copy.deepcopy(held.model) if isinstance(held.model, CompactModel) else held.model,
            held.scaling,
            integer=held.integer,
            title=held.title,
            origin=held.origin,
            labels=held.labels,
            size_limit=held.size_limit,
        )
        self.node_names = held.node_names
        self.seconds_for_table = 0.0
        if not self.stays_compact:
            super().table()

    def table(self) -> Floats:
        if self.has_table:
            return super().table()
        started = time.process_time()
        table = super().table()
        self.seconds_for_table += time.process_time() - started
        return table
