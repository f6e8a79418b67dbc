"""Every compact model in the one form that the kernels take: each payoff is a sum of terms.

A term belongs to one player, and adds to some of their actions. It starts in state 0, and each of its rivals in turn
moves it to a next state by their action. The last state decides what it pays. In a polymatrix game the state is a
neighbour's action, in a graphical game the neighbours' profile, in a local-effect or congestion game a number of users,
and in an action graph a configuration.
"""

import functools
import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from gamut.core.arrays import Bools, Floats, Ints
from gamut.games.models.action_graph import ActionGraph
from gamut.games.models.compact import CompactModel, nearest_to_zero
from gamut.games.models.congestion import Congestion
from gamut.games.models.graphical import Graphical
from gamut.games.models.local_effect import LocalEffect
from gamut.games.models.polymatrix import Polymatrix

Array = TypeVar("Array", Floats, Ints)
Offset = Callable[[Floats], float]
"""Given the numbers that payoffs are made from, it gives the constant to subtract from all of them."""


class Terms(NamedTuple):
    """All the terms, in flat arrays. Actions are numbered through all the players. A move is one rival's turn."""

    starts: Ints
    """Player i's actions are `starts[i]` up to `starts[i + 1]`."""
    term_starts: Ints
    """The same for a player's terms."""
    action_starts: Ints
    """The same for a term's entries of `actions`."""
    move_starts: Ints
    """The same for a term's moves."""
    actions: Ints
    payoff_starts: Ints
    """Where each term's payoffs begin, which are indexed [last state, the term's action]."""
    payoffs: Floats
    rivals: Ints
    """Who makes each move."""
    transition_starts: Ints
    """Where each move's next states begin, which are indexed [state, the rival's action]."""
    transitions: Ints
    is_matrix: Bools
    """Whether a term pays all of its player's actions, by one rival's action. It is then much quicker to evaluate."""
    most_links: int
    """The most ways from a state to a next one that a pass through any one term can take."""


class _Term(NamedTuple):
    actions: Sequence[int]
    """The player's own, from 0."""
    payoffs: Floats
    rivals: Sequence[int]
    transitions: Sequence[Ints]
    is_matrix: bool = False


def terms_of(model: CompactModel, ranges: Floats, offset_of: Offset = nearest_to_zero) -> Terms:
    """Each player's payoffs are divided by their entry of `ranges`. A term may first be lowered by its offset."""
    if isinstance(model, Polymatrix):
        by_player = _polymatrix_terms(model, ranges, offset_of)
    elif isinstance(model, Graphical):
        by_player = _graphical_terms(model, ranges, offset_of)
    elif isinstance(model, LocalEffect):
        by_player = _local_effect_terms(model, ranges)
    elif isinstance(model, Congestion):
        by_player = _congestion_terms(model, ranges)
    else:
        assert isinstance(model, ActionGraph)
        by_player = _action_graph_terms(model, ranges, offset_of)
    return _packed(model.actions, by_player)


def _polymatrix_terms(model: Polymatrix, ranges: Floats, offset_of: Offset) -> Iterator[list[_Term]]:
    to_profiles = functools.cache(_transitions_to_profiles)
    for player, count in enumerate(model.actions):
        terms = []
        for other, matrix in model.matrices_of(player):
            rivals = [] if other == player else [other]
            transitions = to_profiles(tuple(model.actions[rival] for rival in rivals))
            payoffs = (matrix.T - offset_of(matrix)) / ranges[player]
            terms.append(_Term(range(count), payoffs, rivals, transitions, is_matrix=other != player))
        yield terms


def _graphical_terms(model: Graphical, ranges: Floats, offset_of: Offset) -> Iterator[list[_Term]]:
    to_profiles = functools.cache(_transitions_to_profiles)
    for player, count in enumerate(model.actions):
        table = model.local_table(player)
        rivals = model.others(player)[::-1]  # The last neighbour's action varies slowest in the table.
        transitions = to_profiles(tuple(model.actions[rival] for rival in rivals))
        yield [_Term(range(count), (table - offset_of(table)) / ranges[player], rivals, transitions)]


def _transitions_to_profiles(counts: tuple[int, ...]) -> list[Ints]:
    """The state is the profile of the rivals so far, with the latest one's action varying fastest."""
    transitions = []
    states = 1
    for count in counts:
        transitions.append(np.arange(states * count).reshape(states, count))
        states *= count
    return transitions


def _local_effect_terms(model: LocalEffect, ranges: Floats) -> Iterator[list[_Term]]:
    """A term for each node, which holds what its users cost at all the nodes that they affect."""
    players, nodes = len(model.actions), model.actions[0]
    costs_caused: list[dict[int, Floats]] = [{} for _ in range(nodes)]
    for node in range(nodes):
        for cause, costs in zip(model.scope(node), model.costs_by_other_users(node), strict=True):
            costs_caused[cause][node] = costs_caused[cause].get(node, 0.0) + costs
    shared = [
        _Term(
            actions=list(by_node),
            payoffs=-np.column_stack(list(by_node.values())) / ranges[0],  # The players are all alike.
            rivals=[],
            transitions=_transitions_to_counts(np.arange(nodes) == cause, players),
        )
        for cause, by_node in enumerate(costs_caused)
    ]
    for player in range(players):
        rivals = _all_but(player, players)
        yield [term._replace(rivals=rivals) for term in shared]


def _congestion_terms(model: Congestion, ranges: Floats) -> Iterator[list[_Term]]:
    """A term for each facility."""
    players = len(model.actions)
    is_used_by_facility = model.facilities_used().T
    counting = [_transitions_to_counts(is_used, players) for is_used in is_used_by_facility]
    for player in range(players):
        terms = []
        for is_used, worth, transitions in zip(is_used_by_facility, model.numbers_of(player), counting, strict=True):
            actions = np.flatnonzero(is_used).tolist()
            payoffs = np.repeat(worth / ranges[player], len(actions))
            terms.append(_Term(actions, payoffs, _all_but(player, players), transitions))
        yield terms


def _transitions_to_counts(is_counted: Ints, players: int) -> list[Ints]:
    """The state is the number of rivals so far whose actions are counted."""
    return [np.add.outer(np.arange(players - 1), is_counted)] * (players - 1)


def _all_but(player: int, players: int) -> list[int]:
    return [*range(player), *range(player + 1, players)]


def _action_graph_terms(model: ActionGraph, ranges: Floats, offset_of: Offset) -> Iterator[list[_Term]]:
    """A term for each scope. Players who have the same nodes share their payoffs."""
    payoffs_by_nodes: dict[tuple[int, ...], list[Floats]] = {}
    for player, nodes in enumerate(map(tuple, model.graph.action_sets)):
        actions_by_scope = model.actions_by_scope(player)
        if nodes not in payoffs_by_nodes:
            offset = offset_of(model.numbers_of(player))
            payoffs_by_nodes[nodes] = [
                (np.column_stack([model.outcomes(player, action) for action in actions]) - offset) / ranges[player]
                for actions in actions_by_scope.values()
            ]
        yield [
            _Term(actions, payoffs, scope.rivals(player), scope.diagram(player).transitions)
            for (scope, actions), payoffs in zip(actions_by_scope.items(), payoffs_by_nodes[nodes], strict=True)
        ]


class _Shelf(Generic[Array]):
    """Arrays laid end to end. One that several terms share is stored once."""

    def __init__(self, empty: Array) -> None:
        self._arrays: list[Array] = [empty]
        self._start_by_identity: dict[int, int] = {}
        self._size = 0

    def start_of(self, array: Array) -> int:
        if id(array) not in self._start_by_identity:
            self._start_by_identity[id(array)] = self._size
            self._arrays.append(array)
            self._size += array.size
        return self._start_by_identity[id(array)]

    def joined(self) -> Array:
        return np.concatenate(self._arrays, axis=None)


def _packed(actions: Sequence[int], by_player: Iterable[list[_Term]]) -> Terms:
    starts = _starts(actions)
    own_terms = list(by_player)
    terms = [term for own in own_terms for term in own]
    numbered_actions = (
        first + action
        for first, own in zip(starts[:-1].tolist(), own_terms, strict=True)
        for term in own
        for action in term.actions
    )
    payoffs = _Shelf(np.zeros(0))
    payoff_starts = _integers(payoffs.start_of(term.payoffs) for term in terms)
    transitions = _Shelf(np.zeros(0, dtype=np.int64))
    transition_starts = _integers(transitions.start_of(table) for term in terms for table in term.transitions)
    return Terms(
        starts=starts,
        term_starts=_starts(map(len, own_terms)),
        action_starts=_starts(len(term.actions) for term in terms),
        move_starts=_starts(len(term.rivals) for term in terms),
        actions=_integers(numbered_actions),
        payoff_starts=payoff_starts,
        payoffs=payoffs.joined(),
        rivals=_integers(rival for term in terms for rival in term.rivals),
        transition_starts=transition_starts,
        transitions=transitions.joined(),
        is_matrix=np.array([term.is_matrix for term in terms], dtype=np.bool_),
        most_links=max((_most_links(term.transitions) for term in terms), default=0),
    )


def _most_links(transitions: Sequence[Ints]) -> int:
    """A pass does not join the states that a pure rival's move makes equal, so it may hold as many as it ever had."""
    links = most_states = 0
    for table in transitions:
        states, actions = table.shape
        most_states = max(most_states, states)
        links += most_states * actions
    return links


def _starts(lengths: Iterable[int]) -> Ints:
    return _integers(itertools.accumulate(lengths, initial=0))


def _integers(numbers: Iterable[int]) -> Ints:
    return np.fromiter(numbers, dtype=np.int64)
