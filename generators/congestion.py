"""Congestion games."""

import numpy as np

from gamut.core.parameters import Bool, Int
from gamut.core.spelling import parameter
from gamut.games.models.congestion import Congestion
from gamut.generation.settings import Settings
from gamut.generation.sizes import PLAYERS
from gamut.generators import generator
from gamut.generators._function_games import configurer, draw_function, function_params, values_at

_MOST_FACILITIES = 5


def _actions(p: Settings) -> tuple[int, ...]:
    non_empty_sets: int = 2 ** p["facilities"] - 1
    players: int = p["players"]
    return (non_empty_sets,) * players


def _fit(actions: tuple[int, ...]) -> dict[str, int] | None:
    for facilities in range(1, _MOST_FACILITIES + 1):
        if actions[0] == 2**facilities - 1:
            return {"facilities": facilities}
    return None


def _draw(p: Settings) -> None:
    p.draw("facilities", p.stream.long, 1, _MOST_FACILITIES)
    p.draw("sym_funcs", p.stream.boolean)
    draw_function(p, "func", "DecreasingFunction")
    if "func_params" in p.given and p["func_params"].arguments.by_name:
        p.context.warn_of_correction(f"ignored {parameter('func_params')}")


@generator(
    "CongestionGame",
    "",
    PLAYERS,
    Int("facilities", 1, _MOST_FACILITIES, "the number of facilities"),
    *function_params("func", "the decreasing function that gives a facility's worth"),
    Bool("sym_funcs", "whether all players value a facility alike"),
    actions=_actions,
    sized_by=("facilities",),
    fit=_fit,
    draw=_draw,
    model=Congestion,
)
def congestion_game(p: Settings) -> Congestion:
    """An action is a non-empty set of facilities, each worth less the more players use it (Rosenthal 1973).

    Action a uses the facilities whose bits are set in a. Without -sym_funcs the values are player-specific, and the
    game need not have a potential.
    """
    players = p["players"]
    facilities = p["facilities"]
    valuations = 1 if p["sym_funcs"] else players
    configure = configurer(p, "func", "DecreasingFunction")
    # 1.0.1 draws the parameters of all functions before it makes any of them.
    functions = [configure(0, players) for _ in range(valuations * facilities)]
    worth = np.array([values_at(function.generate(), range(players + 1)) for function in functions])
    return Congestion(p.actions, worth.reshape(valuations, facilities, players + 1))
