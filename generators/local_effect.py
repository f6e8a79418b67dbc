"""Local-effect games (Leyton-Brown and Tennenholtz 2003): actions are nodes, and neighbouring nodes add to costs."""

import itertools
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Floats
from gamut.functions.tables import tabulate
from gamut.games.models.local_effect import LocalEffect
from gamut.generation.declarations import Neighbours
from gamut.generation.settings import Settings
from gamut.generation.sizes import EQUAL_ACTIONS, PLAYERS
from gamut.generators import generator
from gamut.generators._function_games import configurer, draw_function, function_params
from gamut.generators._graph_games import GRAPH_PARAMS, draw_graph, make_network

_PARAMS = (PLAYERS, EQUAL_ACTIONS, *GRAPH_PARAMS, *function_params("func", "the cost functions, or a set of them"))
_FUNCTIONS_A_BLOCK = 2048
"""Among so many, concave tables find others of like length to be filled with."""


class _Assignment(NamedTuple):
    """Which cost function goes where. The functions are numbered in the order in which they are made."""

    functions: int
    """How many there are."""
    by_node: list[list[int]]
    """For each node, the number of its own function, and then of the function on each of its arcs."""


def _draw(p: Settings) -> None:
    draw_graph(p)
    draw_function(p, "func")


def _function_values(p: Settings, count: int) -> Floats:
    """Make that many functions, and keep only their values at 0..n."""
    players = p["players"]
    configure = configurer(p, "func")
    points = [float(users) for users in range(players + 1)]
    values = np.empty((count, players + 1))
    for start in range(0, count, _FUNCTIONS_A_BLOCK):
        block = values[start : start + _FUNCTIONS_A_BLOCK]
        block[:] = tabulate([configure(0, players).generate() for _ in block], points)
    return values


def _local_effect_game(p: Settings, assign: Callable[[Neighbours], _Assignment]) -> LocalEffect:
    nodes = p.actions[0]
    points = p["players"] + 1
    network = make_network(p, nodes, "action", may_be_directed=False, numbers=lambda arcs: (nodes + arcs) * points)
    assignment = assign(network.neighbours)
    values = _function_values(p, assignment.functions)
    return LocalEffect(p.actions, network, [values[numbers] for numbers in assignment.by_node])


def _one_for_each_arc(graph: Neighbours) -> _Assignment:
    numbers = itertools.count()
    by_node = [[next(numbers) for _ in range(len(neighbours) + 1)] for neighbours in graph]
    return _Assignment(functions=next(numbers), by_node=by_node)


def _one_for_each_edge(graph: Neighbours) -> _Assignment:
    numbers = itertools.count()
    by_node = []
    by_edge: dict[tuple[int, int], int] = {}
    for node, neighbours in enumerate(graph):
        node_functions = [next(numbers)]
        for neighbour in neighbours:
            if neighbour >= node:
                by_edge[node, neighbour] = next(numbers)
            node_functions.append(by_edge[min(node, neighbour), max(node, neighbour)])
        by_node.append(node_functions)
    return _Assignment(functions=next(numbers), by_node=by_node)


def _two_for_each_node(graph: Neighbours) -> _Assignment:
    functions = 2 * len(graph)
    own_cost = range(0, functions, 2)
    effect_on_others = range(1, functions, 2)
    by_node = [
        [own_cost[node], *(effect_on_others[neighbour] for neighbour in neighbours)]
        for node, neighbours in enumerate(graph)
    ]
    return _Assignment(functions, by_node)


@generator("RandomLEG", "Random Local-Effect Game", *_PARAMS, draw=_draw, model=LocalEffect)
def random_leg(p: Settings) -> LocalEffect:
    """A local-effect game with a cost function for each node and each arc (Leyton-Brown and Tennenholtz 2003).

    Actions are nodes. A player pays their node's function of its users, and each arc's function of the users at its
    far end, also where there are none.
    """
    return _local_effect_game(p, _one_for_each_arc)


@generator("BidirectionalLEG", "Bidirectional Local-Effect Game", *_PARAMS, draw=_draw, model=LocalEffect)
def bidirectional_leg(p: Settings) -> LocalEffect:
    """A local-effect game (see RandomLEG) in which an edge has the same function in both directions."""
    return _local_effect_game(p, _one_for_each_edge)


@generator("UniformLEG", "Uniform Local-Effect Game", *_PARAMS, draw=_draw, model=LocalEffect)
def uniform_leg(p: Settings) -> LocalEffect:
    """A local-effect game (see RandomLEG) in which a node has the same effect on all its neighbours."""
    return _local_effect_game(p, _two_for_each_node)
