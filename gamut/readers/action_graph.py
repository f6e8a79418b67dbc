"""Gambit's action-graph games (.agg). The game stays compact, and builds its table only on demand."""

import re

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.games.contents import Contents
from gamut.games.models.action_graph import ActionGraph
from gamut.games.models.node_graph import (
    FUNCTION_TYPES,
    LARGEST_WEIGHT,
    WEIGHTED,
    FunctionNode,
    NodeGraph,
    Operation,
    least_weight,
)
from gamut.games.models.on_graph import MOST_PLAYERS
from gamut.readers.header import uncommented
from gamut.readers.scanner import Scanner, numbers

_MARK = b"#AGG"
_SPACE_OR_COMMENT = re.compile(rb"(?:\s++|#[^\r\n]*+)*+")
_SECTION_COMMENT = re.compile(r"\n\s*\n#(?! )")
"""Gambit's own files go on from their header with comments about their sections, after a blank line."""

_COMPLETE_LIST = 0
_MAPPING = 1
"""The two types of payoff table."""

_LARGEST_INTEGER = 2**31 - 1


def read_agg(scanner: Scanner) -> Contents:
    header = _read_header(scanner)
    graph = _read_graph(scanner)

    def read_payoffs(node: int, reachable: Ints) -> Floats:
        if scanner.integer("a payoff table's type", _COMPLETE_LIST, _MAPPING) == _MAPPING:
            return _read_mapped_payoffs(scanner, node, reachable)
        return _read_listed_payoffs(scanner, node, len(reachable))

    model = ActionGraph(graph, read_payoffs, most_payoffs=len(scanner.data), size_limit=scanner.size_limit)
    if scanner.peek():
        raise scanner.unexpected(f"the end of the file after the payoffs of {graph.action_nodes} action nodes")
    return scanner.finished(model, header)


def _read_header(scanner: Scanner) -> str:
    start = scanner.data.index(_MARK, scanner.position) + len(_MARK)
    scanner.position = start
    scanner.space = _SPACE_OR_COMMENT
    scanner.peek()  # This moves past the comments.
    header, *_ = _SECTION_COMMENT.split(scanner.decode(scanner.data[start : scanner.position]))
    return uncommented(header)


def _read_graph(scanner: Scanner) -> NodeGraph:
    players = scanner.integer("the number of players", 1, MOST_PLAYERS)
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
    functions = [_read_function(scanner, action_nodes) for _ in range(action_nodes, all_nodes)]
    return NodeGraph(action_sets, neighbours, functions)


def _read_function(scanner: Scanner, action_nodes: int) -> FunctionNode:
    type_number = scanner.integer("a function node's type", 0, max(FUNCTION_TYPES))
    if type_number not in FUNCTION_TYPES:
        raise scanner.error(f"A function node's type is 0..3 or 10..13, not {type_number}")
    operation = Operation(type_number % WEIGHTED)
    if type_number < WEIGHTED:
        return FunctionNode(operation)
    default = scanner.integer("a default value", least_weight(operation), LARGEST_WEIGHT)
    weights = _read_bracketed_row(scanner, action_nodes, "a weight", least_weight(operation), LARGEST_WEIGHT)
    return FunctionNode(operation, default, tuple(weights))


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
