"""Gambit's action-graph games (.agg). The game stays compact, and builds its table only on demand."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.core.limits import check_size
from gamut.games.action_graph import ActionGraph, Node, Rule, Scope
from gamut.games.game import Contents
from gamut.readers.header import uncommented
from gamut.readers.scanner import Scanner, numbers

_SPACE_OR_COMMENT = re.compile(rb"(?:\s++|#[^\r\n]*+)*+")
_RULES = {0: Rule.SUM, 1: Rule.ANY, 2: Rule.HIGHEST, 3: Rule.LOWEST}
_WEIGHTED = 10
_LARGEST_WEIGHT = 10**6


class _Function(NamedTuple):
    rule: Rule
    default: int
    weights: list[int] | None


def _row(scanner: Scanner, count: int, what: str, low: int, high: int = 2**31 - 1) -> list[int]:
    return [scanner.integer(what, low, high) for _ in range(count)]


def _bracketed(scanner: Scanner, count: int, what: str, low: int, high: int) -> list[int]:
    scanner.expect(b"[")
    row = _row(scanner, count, what, low, high)
    scanner.expect(b"]")
    return row


def _function(scanner: Scanner, action_nodes: int, all_nodes: int) -> _Function:
    kind = scanner.integer("a function node's type", 0, _WEIGHTED + 3)
    if kind in _RULES:
        return _Function(_RULES[kind], all_nodes if kind > 1 else 0, None)
    if kind < _WEIGHTED:
        raise scanner.error(f"A function node's type is 0..3 or 10..13, not {kind}")
    bounds = -_LARGEST_WEIGHT * (kind == _WEIGHTED or kind > _WEIGHTED + 1), _LARGEST_WEIGHT
    default = scanner.integer("a default value", *bounds)
    return _Function(_RULES[kind - _WEIGHTED], default, _bracketed(scanner, action_nodes, "a weight", *bounds))


def _sources(scanner: Scanner, node: int, neighbours: list[list[int]], functions: Sequence[_Function]) -> list[int]:
    """The action nodes that feed a function node, directly or through plain function nodes of its own type."""
    action_nodes = len(neighbours) - len(functions)
    own, sources, pending, seen = functions[node - action_nodes], [], [node], {node}
    while pending:
        for source in neighbours[pending.pop()]:
            if source < action_nodes:
                sources.append(source)
            elif source in seen or own.weights or functions[source - action_nodes] != own:
                raise scanner.error(f"The function nodes that feed node {node} must be a tree of one unweighted type")
            else:
                seen.add(source)
                pending.append(source)
    return sources


def _effects(scanner: Scanner, node: int, neighbours: list[list[int]], functions: Sequence[_Function]) -> Ints:
    """What one player on each action node contributes to this node's value. As in Gambit, each adds the default."""
    action_nodes = len(neighbours) - len(functions)
    if node < action_nodes:
        return np.bincount([node], minlength=action_nodes)
    function = functions[node - action_nodes]
    uses = np.bincount(np.array(_sources(scanner, node, neighbours, functions), dtype=np.int64), minlength=action_nodes)
    if function.rule in (Rule.HIGHEST, Rule.LOWEST):
        return np.where(uses > 0, function.weights or np.arange(action_nodes), function.default)
    total: Ints = function.default + uses * np.array(function.weights or 1)
    return np.minimum(total, 1) if function.rule is Rule.ANY else total


def _listed_payoffs(scanner: Scanner, count: int, node: int) -> Floats:
    """A run of payoffs, in one step if no comment or fault lies among them."""
    scanner.peek()
    run = re.compile(rb"(?:[^\s#]++\s*+){%d}" % count).match(scanner.data, scanner.position)
    if run and np.isfinite(values := numbers(run[0])).all():
        scanner.note_spelling(run[0])
        scanner.position = run.end()
        return values
    found: list[float] = []
    while len(found) < count:
        if not scanner.peek():
            raise scanner.error(f"Node {node} needs {count:,} payoffs, but the file ends after {len(found):,}")
        found.append(scanner.payoff())
    return np.array(found)


def _mapped_payoffs(scanner: Scanner, reachable: Ints, node: int) -> Floats:
    rows = {}
    for _ in range(scanner.integer("the number of rows", 0)):
        key = tuple(_bracketed(scanner, reachable.shape[1], "a count", -(2**31), 2**31 - 1))
        if key in rows:
            raise scanner.error(f"Node {node} has two payoffs for {list(key)}")
        rows[key] = scanner.payoff()
    try:
        return np.array([rows[tuple(key)] for key in reachable.tolist()])
    except KeyError as error:
        raise scanner.error(f"Node {node} has no payoff for {list(error.args[0])}") from None


def read_agg(scanner: Scanner) -> Contents:
    top = scanner.position = scanner.data.index(b"#AGG", scanner.position) + len(b"#AGG")
    scanner.space = _SPACE_OR_COMMENT
    scanner.peek()
    # Gambit's own files go on with comments about their sections, after a blank line.
    header = uncommented(re.split(r"\n\s*\n#(?! )", scanner.decode(scanner.data[top : scanner.position]))[0])
    players, action_nodes = scanner.integer("the number of players", 1, 1000), scanner.integer("the action nodes", 1)
    all_nodes = action_nodes + scanner.integer("the function nodes", 0)
    counts = _row(scanner, players, "a number of actions", 1)
    action_sets = [_row(scanner, count, "an action node", 0, action_nodes - 1) for count in counts]
    if any(own != sorted(set(own)) for own in action_sets):
        raise scanner.error("Each player's action nodes must be listed in ascending order")
    neighbours = [
        _row(scanner, scanner.integer("a number of neighbours", 0), "a node", 0, all_nodes - 1)
        for _ in range(all_nodes)
    ]
    functions = [_function(scanner, action_nodes, all_nodes) for _ in range(all_nodes - action_nodes)]
    scopes: dict[tuple[int, ...], Scope] = {}
    nodes = []
    for node in range(action_nodes):
        key = tuple(neighbours[node])
        if key not in scopes:
            check_size(len(key) * action_nodes * (len(scopes) + 1), "The action graph", 8 * scanner.size_limit)
            effects = np.array([_effects(scanner, each, neighbours, functions) for each in key], dtype=np.int64)
            kinds = [functions[each - action_nodes][:2] if each >= action_nodes else (Rule.SUM, 0) for each in key]
            scopes[key] = Scope(effects.reshape(len(key), action_nodes).T, kinds, action_sets)
        reachable = scopes[key].reachable(node, most=len(scanner.data))
        if reachable is None:
            raise scanner.error(f"Node {node} has more configurations than the file has bytes, so payoffs are missing")
        mapped = scanner.integer("a payoff table's type", 0, 1)
        payoffs = (
            _mapped_payoffs(scanner, reachable, node) if mapped else _listed_payoffs(scanner, len(reachable), node)
        )
        nodes.append(Node(scopes[key], scopes[key].keys(reachable), payoffs))
    if scanner.peek():
        raise scanner.unexpected(f"the end of the file after the payoffs of {action_nodes} action nodes")
    return scanner.finished(ActionGraph(action_sets, nodes), header)
