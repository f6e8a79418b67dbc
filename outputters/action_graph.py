"""Gambit's action-graph format (.agg), in which graphical, local-effect and congestion games stay compact.

Each action node lists one payoff for every reachable configuration of its neighbours, in lexicographic order.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.core.limits import check_size
from gamut.games.game import Contents
from gamut.games.structures import Congestion, Graphical, LocalEffect
from gamut.outputters import outputter
from gamut.outputters._header import commented, encoded, header_text
from gamut.outputters._numbers import terminated

_COMPACT = ("RandomGraphicalGame", "CongestionGame", "RandomLEG", "UniformLEG", "BidirectionalLEG")


class _Graph(NamedTuple):
    action_sets: Sequence[Sequence[int]]
    neighbours: list[list[int]]
    """Of the action nodes, and then of the function nodes, which are all sums."""
    function_nodes: int
    payoffs: Callable[[int], Floats]
    """An action node's payoffs, after scaling."""
    size: int


def _by_players(actions: tuple[int, ...], others: list[list[int]], local: Callable[[int], Floats]) -> _Graph:
    """A node for each action of each player. `local(i)` is indexed [own action, each of others[i] in turn]."""
    starts = np.cumsum([0, *actions]).tolist()
    sets = [range(start, start + count) for start, count in zip(starts, actions, strict=False)]
    owners = [(player, action) for player, count in enumerate(actions) for action in range(count)]
    # With a player's nodes listed backwards, the configuration in which they play their first action sorts first.
    scopes = [[node for j in scope for node in reversed(sets[j])] for scope in others]
    size = sum(actions[i] * math.prod(actions[j] for j in scope) for i, scope in enumerate(others))
    return _Graph(sets, [scopes[i] for i, _ in owners], 0, lambda k: local(owners[k][0])[owners[k][1]].ravel(), size)


def _dense(game: Contents) -> _Graph:
    actions, table = game.model.actions, game.table()
    choosers = [player for player, count in enumerate(actions) if count > 1]

    def local(player: int) -> Floats:
        own = table[:, player].reshape([actions[j] for j in choosers], order="F")
        return np.moveaxis(own, choosers.index(player), 0) if player in choosers else own[None]

    return _by_players(actions, [[j for j in choosers if j != i] for i in range(len(actions))], local)


def _graphical(game: Contents, model: Graphical) -> _Graph:
    count, neighbours = model.actions[0], model.network.neighbours

    def local(player: int) -> Floats:
        own = model.tables[player].reshape([count] * (len(neighbours[player]) + 1), order="F")
        if player in neighbours[player]:
            own = np.moveaxis(own.diagonal(0, 0, neighbours[player].index(player) + 1), -1, 0)
        return own

    graph = _by_players(model.actions, [[j for j in scope if j != i] for i, scope in enumerate(neighbours)], local)
    return graph._replace(payoffs=lambda node: game.scaling.apply(graph.payoffs(node).copy()))


def _spreads(players: int, places: int) -> Ints:
    """Every way to spread the players over the places, one a row, in lexicographic order."""
    left, steps = np.array([players]), []
    for _ in range(places - 1):
        parent = np.repeat(np.arange(len(left)), left + 1)
        here = np.arange(len(parent)) - np.repeat(np.cumsum(left + 1) - left - 1, left + 1)
        left = left[parent] - here
        steps.append((parent, here))
    columns, row = [left], np.arange(len(left))
    for parent, here in reversed(steps):
        columns.append(here[row])
        row = parent[row]
    return np.array(columns[::-1]).T


def _local_effect(game: Contents, model: LocalEffect) -> _Graph:
    players, nodes = len(model.actions), model.actions[0]
    scopes = [[x, *(y for y in neighbours if y != x)] for x, neighbours in enumerate(model.network.neighbours)]
    # Players on nodes outside the scope count as being in one more place, if there are such nodes.
    places = [min(len(scope) + 1, nodes) for scope in scopes]
    counts = [math.comb(players + each - 2, players - 1) for each in places]
    check_size(max(count * each for count, each in zip(counts, places, strict=True)), "A node's list", game.size_limit)

    def payoffs(x: int) -> Floats:
        users = _spreads(players - 1, places[x]).T
        users[0] += 1
        place = {node: position for position, node in enumerate(scopes[x])}
        rows = [place[node] for node in (x, *model.network.neighbours[x])]
        return game.scaling.apply(model.payoffs_for_counts(x, np.ascontiguousarray(users[rows])))

    return _Graph([range(nodes)] * players, scopes, 0, payoffs, sum(counts))


def _congestion(game: Contents, model: Congestion) -> _Graph:
    players, count = len(model.actions), model.actions[0]
    kinds, facilities, _ = model.worth.shape
    nodes = kinds * count
    used = [[k for k in range(facilities) if (node % count + 1) >> k & 1] for node in range(nodes)]
    neighbours = [[nodes + k for k in own] for own in used]
    neighbours += [[node for node in range(nodes) if k in used[node]] for k in range(facilities)]

    def payoffs(node: int) -> Floats:
        others = np.ix_(*[np.arange(players)] * len(used[node]))
        worth = model.worth[node // count]
        total = sum((worth[k][users + 1] for k, users in zip(used[node], others, strict=True)), np.zeros(1))
        if len(used[node]) == facilities:
            total = total[sum(others) >= players - 1]  # Everybody uses at least one facility.
        return game.scaling.apply(total.ravel())

    sets = [range(player % kinds * count, (player % kinds + 1) * count) for player in range(players)]
    return _Graph(sets, neighbours, facilities, payoffs, sum(players ** len(own) for own in used))


def _graph_of(game: Contents) -> _Graph:
    model = game.model
    if isinstance(model, Graphical) and model.actions[0] > 1:
        return _graphical(game, model)
    if isinstance(model, LocalEffect):
        return _local_effect(game, model)
    return _congestion(game, model) if isinstance(model, Congestion) else _dense(game)


@outputter("AGGOutput", ".agg", compact_for=_COMPACT)
def action_graph(game: Contents) -> Iterator[bytes]:
    """Gambit's action-graph game: compact for graphical, local-effect and congestion games, and whole for others."""
    graph = _graph_of(game)
    check_size(graph.size, "The action graph's payoffs", game.size_limit)
    action_nodes = len(graph.neighbours) - graph.function_nodes
    yield b"#AGG\n" + commented(header_text(game), "# ")
    rows: list[Sequence[int]] = [[len(graph.action_sets)], [action_nodes], [graph.function_nodes], game.model.actions]
    for row in [*rows, *graph.action_sets]:
        yield encoded(" ".join(map(str, row)) + "\n")
    for neighbours in graph.neighbours:
        yield encoded(" ".join(map(str, [len(neighbours), *neighbours])) + "\n")
    yield b"0\n" * graph.function_nodes
    for node in range(action_nodes):
        yield b"0\t"
        with np.errstate(all="ignore"):
            payoffs = graph.payoffs(node)
        yield from terminated(payoffs, game.integer)
        yield b"\n"
