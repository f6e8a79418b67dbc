"""Local-effect games (Leyton-Brown and Tennenholtz 2003): actions are nodes, and neighbouring nodes add to costs."""

import itertools
from collections.abc import Callable

import numpy as np

from gamut.core.arrays import Floats
from gamut.functions.tables import tabulate
from gamut.games.structures import LocalEffect
from gamut.generation.declarations import Neighbours
from gamut.generation.settings import Settings
from gamut.generation.sizes import EQUAL_ACTIONS, PLAYERS
from gamut.generators import generator
from gamut.generators._function_games import configurer, draw_function, function_params
from gamut.generators._graph_games import GRAPH_PARAMS, draw_graph, make_network

_PARAMS = (PLAYERS, EQUAL_ACTIONS, *GRAPH_PARAMS, *function_params("func", "the cost functions, or a set of them"))
_BATCH = 16

Plan = tuple[int, list[list[int]]]
"""How many functions to make; and for each node, the numbers of its own function and of those on its arcs."""


def _draw(p: Settings) -> None:
    draw_graph(p)
    draw_function(p, "func")


def _function_values(p: Settings, count: int) -> Floats:
    """Make that many functions, and keep only their values at 0..n."""
    players = p["players"]
    configure, points = configurer(p, "func"), [float(users) for users in range(players + 1)]
    values = np.empty((count, players + 1))
    for start in range(0, count, _BATCH):
        batch = values[start : start + _BATCH]
        batch[:] = tabulate([configure(0, players).generate() for _ in batch], points)
    return values


def _local_effect_game(p: Settings, plan: Callable[[Neighbours], Plan]) -> LocalEffect:
    nodes, points = p.actions[0], p["players"] + 1
    network = make_network(p, nodes, "action", may_be_directed=False, numbers=lambda arcs: (nodes + arcs) * points)
    count, functions = plan(network.neighbours)
    values = _function_values(p, count)
    return LocalEffect(p.actions, network, [values[numbers] for numbers in functions])


@generator("RandomLEG", "Random Local-Effect Game", *_PARAMS, draw=_draw)
def random_leg(p: Settings) -> LocalEffect:
    """A local-effect game with a cost function for each node and each arc (Leyton-Brown and Tennenholtz 2003).

    Actions are nodes. A player pays their node's function of its users, and each arc's function of the users at its
    far end, also where there are none.
    """

    def plan(graph: Neighbours) -> Plan:
        numbers = itertools.count()
        functions = [[next(numbers) for _ in range(len(neighbours) + 1)] for neighbours in graph]
        return next(numbers), functions

    return _local_effect_game(p, plan)


@generator("BidirectionalLEG", "Bidirectional Local-Effect Game", *_PARAMS, draw=_draw)
def bidirectional_leg(p: Settings) -> LocalEffect:
    """A local-effect game (see RandomLEG) in which an edge has the same function in both directions."""

    def plan(graph: Neighbours) -> Plan:
        numbers, functions = itertools.count(), []
        from_lower_end: list[dict[int, int]] = [{} for _ in graph]
        for x, neighbours in enumerate(graph):
            functions.append([next(numbers)])
            for y in neighbours:
                if y >= x:
                    from_lower_end[x][y] = next(numbers)
                functions[x].append(from_lower_end[min(x, y)][max(x, y)])
        return next(numbers), functions

    return _local_effect_game(p, plan)


@generator("UniformLEG", "Uniform Local-Effect Game", *_PARAMS, draw=_draw)
def uniform_leg(p: Settings) -> LocalEffect:
    """A local-effect game (see RandomLEG) in which a node has the same effect on all its neighbours."""

    def plan(graph: Neighbours) -> Plan:
        return 2 * len(graph), [[2 * x, *(2 * y + 1 for y in neighbours)] for x, neighbours in enumerate(graph)]

    return _local_effect_game(p, plan)
