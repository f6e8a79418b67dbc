"""Congestion games."""

import numpy as np

from gamut.core.parameters import Bool, Int
from gamut.games.structures import Congestion
from gamut.generation.settings import Settings
from gamut.generation.sizes import PLAYERS
from gamut.generators import generator
from gamut.generators._function_games import configurer, draw_function, function_params, values_at


def _draw(p: Settings) -> None:
    p.draw("facilities", p.stream.long, 1, 5)
    p.draw("sym_funcs", p.stream.boolean)
    draw_function(p, "func", "DecreasingFunction")


@generator(
    "CongestionGame",
    "",
    PLAYERS,
    Int("facilities", 1, 5, "the number of facilities"),
    *function_params("func", "the decreasing function that gives a facility's worth"),
    Bool("sym_funcs", "whether all players value a facility alike"),
    actions=lambda p: (2 ** p["facilities"] - 1,) * p["players"],
    sized_by=("facilities",),
    fit=lambda actions: {"facilities": actions[0].bit_length()} if actions[0] in (1, 3, 7, 15, 31) else None,
    draw=_draw,
)
def congestion_game(p: Settings) -> Congestion:
    """An action is a non-empty set of facilities, each worth less the more players use it (Rosenthal 1973).

    Action a uses the facilities whose bits are set in a. Without -sym_funcs the values are player-specific, and the
    game need not have a potential.
    """
    players, facilities = p["players"], p["facilities"]
    configure = configurer(p, "func", "DecreasingFunction")
    configured = [configure(0, players) for _ in range(facilities * (1 if p["sym_funcs"] else players))]
    worth = np.array([values_at(each.generate(), range(players + 1)) for each in configured])
    return Congestion(p.actions, worth.reshape(-1, facilities, players + 1))
