"""Gambit's action-graph games (.agg). The game stays compact, and builds its table only on demand.

A file numbers its action nodes first and its function nodes after them.
"""

import re
from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.core.limits import check_size
from gamut.games.contents import Contents
from gamut.games.models.action_graph import ActionGraph, ActionNode, Aggregator, Operation, Scope
from gamut.readers.header import uncommented
from gamut.readers.scanner import Scanner, numbers

_MARK = b"#AGG"
_SPACE_OR_COMMENT = re.compile(rb"(?:\s++|#[^\r\n]*+)*+")
_SECTION_COMMENT = re.compile(r"\n\s*\n#(?! )")
"""Gambit's own files go on from their header with comments about their sections, after a blank line."""

_PLAIN_TYPES = {0: Operation.SUM, 1: Operation.ANY, 2: Operation.HIGHEST, 3: Operation.LOWEST}
_WEIGHTED_TYPES = {10: Operation.SUM, 11: Operation.ANY, 12: Operation.HIGHEST, 13: Operation.LOWEST}
_EXTREMES = (Operation.HIGHEST, Operation.LOWEST)
_COMPLETE_LIST = 0
_MAPPING = 1
"""The two types of payoff table."""

_MOST_PLAYERS = 1000
_LARGEST_INTEGER = 2**31 - 1
_LARGEST_WEIGHT = 10**6
_EFFECTS_PER_PAYOFF = 8
"""An effect is usually one byte, so this many count as one number against the size limit."""


class _Function(NamedTuple):
    aggregator: Aggregator
    weights: list[int] | None
    """One for each action node, if the function is of a weighted type."""


class _Graph(NamedTuple):
    action_sets: list[list[int]]
    action_nodes: int
    neighbours: list[list[int]]
    functions: dict[int, _Function]
    """Each function node's function, by the node's number."""


def read_agg(scanner: Scanner) -> Contents:
    header = _read_header(scanner)
    graph = _read_graph(scanner)
    scopes: dict[tuple[int, ...], Scope] = {}
    nodes = []
    for node in range(graph.action_nodes):
        neighbours = tuple(graph.neighbours[node])
        if neighbours not in scopes:
            effects = len(neighbours) * graph.action_nodes * (len(scopes) + 1)
            check_size(effects, "The action graph", _EFFECTS_PER_PAYOFF * scanner.size_limit)
            scopes[neighbours] = _scope(scanner, graph, neighbours)
        nodes.append(_read_action_node(scanner, node, scopes[neighbours]))
    if scanner.peek():
        raise scanner.unexpected(f"the end of the file after the payoffs of {graph.action_nodes} action nodes")
    return scanner.finished(ActionGraph(graph.action_sets, nodes), header)


def _read_header(scanner: Scanner) -> str:
    start = scanner.data.index(_MARK, scanner.position) + len(_MARK)
    scanner.position = start
    scanner.space = _SPACE_OR_COMMENT
    scanner.peek()  # This moves past the comments.
    header, *_ = _SECTION_COMMENT.split(scanner.decode(scanner.data[start : scanner.position]))
    return uncommented(header)


def _read_graph(scanner: Scanner) -> _Graph:
    players = scanner.integer("the number of players", 1, _MOST_PLAYERS)
    action_nodes = scanner.integer("the action nodes", 1)
    all_nodes = action_nodes + scanner.integer("the function nodes", 0)
    actions = _read_row(scanner, players, "a number of actions", 1, _LARGEST_INTEGER)
    action_sets = [_read_row(scanner, count, "an action node", 0, action_nodes - 1) for count in actions]
    if any(action_set != sorted(set(action_set)) for action_set in action_sets):
        raise scanner.error("Each player's action nodes must be listed in ascending order")
    neighbours = []
    for _ in range(all_nodes):
        count = scanner.integer("a number of neighbours", 0)
        neighbours.append(_read_row(scanner, count, "a node", 0, all_nodes - 1))
    functions = {node: _read_function(scanner, action_nodes, all_nodes) for node in range(action_nodes, all_nodes)}
    return _Graph(action_sets, action_nodes, neighbours, functions)


def _read_function(scanner: Scanner, action_nodes: int, all_nodes: int) -> _Function:
    code = scanner.integer("a function node's type", 0, max(_WEIGHTED_TYPES))
    if code in _PLAIN_TYPES:
        operation = _PLAIN_TYPES[code]
        # A plain extreme is the number of a node, so a number that no node has stands for none.
        default = all_nodes if operation in _EXTREMES else 0
        return _Function(Aggregator(operation, default), weights=None)
    if code not in _WEIGHTED_TYPES:
        raise scanner.error(f"A function node's type is 0..3 or 10..13, not {code}")
    operation = _WEIGHTED_TYPES[code]
    least_weight = 0 if operation is Operation.ANY else -_LARGEST_WEIGHT
    default = scanner.integer("a default value", least_weight, _LARGEST_WEIGHT)
    weights = _read_bracketed_row(scanner, action_nodes, "a weight", least_weight, _LARGEST_WEIGHT)
    return _Function(Aggregator(operation, default), weights)


def _scope(scanner: Scanner, graph: _Graph, neighbours: tuple[int, ...]) -> Scope:
    effects = np.zeros((len(neighbours), graph.action_nodes), dtype=np.int64)
    aggregators = []
    for position, neighbour in enumerate(neighbours):
        if neighbour in graph.functions:
            effects[position] = _effects_on_function(scanner, graph, neighbour)
            aggregators.append(graph.functions[neighbour].aggregator)
        else:
            effects[position, neighbour] = 1
            aggregators.append(Aggregator())
    return Scope(effects.T, aggregators, graph.action_sets)


def _effects_on_function(scanner: Scanner, graph: _Graph, node: int) -> Ints:
    """What one player on each action node contributes to this function node. As in Gambit, each adds the default."""
    (operation, default), weights = graph.functions[node]
    sources = np.array(_sources(scanner, graph, node), dtype=np.int64)
    uses = np.bincount(sources, minlength=graph.action_nodes)
    if operation in _EXTREMES:
        return np.where(uses > 0, weights or np.arange(graph.action_nodes), default)
    total: Ints = default + uses * np.array(weights or 1)
    return np.minimum(total, 1) if operation is Operation.ANY else total


def _sources(scanner: Scanner, graph: _Graph, node: int) -> list[int]:
    """The action nodes that feed a function node, directly or through plain function nodes of its own type."""
    function = graph.functions[node]
    sources = []
    pending = [node]
    seen = {node}
    while pending:
        for source in graph.neighbours[pending.pop()]:
            if source not in graph.functions:
                sources.append(source)
            elif source in seen or function.weights or graph.functions[source] != function:
                raise scanner.error(f"The function nodes that feed node {node} must be a tree of one unweighted type")
            else:
                seen.add(source)
                pending.append(source)
    return sources


def _read_action_node(scanner: Scanner, node: int, scope: Scope) -> ActionNode:
    reachable = scope.reachable(node, most=len(scanner.data))
    if reachable is None:
        raise scanner.error(f"Node {node} has more configurations than the file has bytes, so payoffs are missing")
    if scanner.integer("a payoff table's type", _COMPLETE_LIST, _MAPPING) == _MAPPING:
        payoffs = _read_mapped_payoffs(scanner, node, reachable)
    else:
        payoffs = _read_listed_payoffs(scanner, node, len(reachable))
    return ActionNode(scope, scope.keys(reachable), payoffs)


def _read_listed_payoffs(scanner: Scanner, node: int, count: int) -> Floats:
    """So many payoffs in a row. They are read in one step unless a comment or a fault lies among them."""
    scanner.peek()
    tokens = re.compile(rb"(?:[^\s#]++\s*+){%d}" % count).match(scanner.data, scanner.position)
    if tokens:
        values = numbers(tokens.group())
        if np.isfinite(values).all():
            scanner.note_spelling(tokens.group())
            scanner.position = tokens.end()
            return values
    found: list[float] = []
    while len(found) < count:
        if not scanner.peek():
            raise scanner.error(f"Node {node} needs {count:,} payoffs, but the file ends after {len(found):,}")
        found.append(scanner.payoff())
    return np.array(found)


def _read_mapped_payoffs(scanner: Scanner, node: int, reachable: Ints) -> Floats:
    """Rows of a configuration and its payoff. Those of configurations that nobody can meet are dropped."""
    _, width = reachable.shape
    by_configuration: dict[tuple[int, ...], float] = {}
    for _ in range(scanner.integer("the number of rows", 0)):
        configuration = _read_bracketed_row(scanner, width, "a count", -_LARGEST_INTEGER - 1, _LARGEST_INTEGER)
        if tuple(configuration) in by_configuration:
            raise scanner.error(f"Node {node} has two payoffs for {configuration}")
        by_configuration[tuple(configuration)] = scanner.payoff()
    payoffs = []
    for configuration in reachable.tolist():
        if tuple(configuration) not in by_configuration:
            raise scanner.error(f"Node {node} has no payoff for {configuration}")
        payoffs.append(by_configuration[tuple(configuration)])
    return np.array(payoffs)


def _read_row(scanner: Scanner, count: int, what: str, low: int, high: int) -> list[int]:
    return [scanner.integer(what, low, high) for _ in range(count)]


def _read_bracketed_row(scanner: Scanner, count: int, what: str, low: int, high: int) -> list[int]:
    scanner.expect(b"[")
    row = _read_row(scanner, count, what, low, high)
    scanner.expect(b"]")
    return row
