"""Gambit's .nfg, GameTracer's .gam, and GAMUT's DoubleOutput, which is one after the other."""

import math
import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np

from gamut.core.arrays import Floats
from gamut.games.contents import Contents
from gamut.games.display import size_text
from gamut.games.labels import Labels
from gamut.games.models import Table, table_size
from gamut.readers.scanner import Scanner

Item = TypeVar("Item")

_MOST_PLAYERS = 1000
_DIVIDER = b"=" * 40
"""What stands between the halves of a DoubleOutput file. It may be longer."""
_WHOLE_DIVIDER = re.compile(rb"=*")


class Heading(NamedTuple):
    """What a .nfg file says before its comment and its payoffs."""

    title: str
    player_names: list[str]
    actions: tuple[int, ...]
    action_names: list[list[str]] | None


def read_nfg_heading(scanner: Scanner) -> Heading:
    scanner.expect(b"NFG")
    scanner.expect(b"1")
    scanner.expect(b"R", b"D")
    title = scanner.string("the title")
    player_names = _names(scanner, "a player's name")
    return Heading(title, player_names, *_actions(scanner, len(player_names)))


def read_nfg(scanner: Scanner) -> Contents:
    """A .nfg file, in its payoff form or its outcome form, or a DoubleOutput file."""
    title, player_names, actions, action_names = read_nfg_heading(scanner)
    comment = scanner.string("the comment") if scanner.peek() == b'"' else ""
    read_table = _outcome_form if scanner.peek() == b"{" else _payoff_form
    table = read_table(scanner, actions)
    labels = Labels.checked(actions, player_names, action_names, comment)
    return scanner.finished(table, title, labels)


def read_gam_size(scanner: Scanner) -> tuple[int, ...]:
    players = scanner.integer("the number of players", 1, _MOST_PLAYERS)
    return tuple(scanner.integer("a number of actions", 1) for _ in range(players))


def read_gam(scanner: Scanner) -> Contents:
    """A .gam file, which has neither a title nor a header."""
    return scanner.finished(_gam_table(scanner), header="")


def _braced(scanner: Scanner, read_item: Callable[[], Item]) -> list[Item]:
    """One or more items between braces."""
    scanner.expect(b"{")
    items = [read_item()]
    while not scanner.take(b"}"):
        items.append(read_item())
    return items


def _names(scanner: Scanner, what: str) -> list[str]:
    return _braced(scanner, lambda: scanner.string(what))


def _actions(scanner: Scanner, players: int) -> tuple[tuple[int, ...], list[list[str]] | None]:
    """Each player's number of actions, and the actions' names if the file lists those instead."""
    start = scanner.position
    scanner.expect(b"{")
    has_names = scanner.peek() == b"{"
    scanner.position = start

    if has_names:
        action_names = _braced(scanner, lambda: _names(scanner, "an action's name"))
        actions = [len(names) for names in action_names]
    else:
        action_names = None
        actions = _braced(scanner, lambda: scanner.integer("a number of actions", 1))
    if len(actions) != players or players > _MOST_PLAYERS:
        raise scanner.error(f"There are {players} players, and actions for {len(actions)}", start)
    return tuple(actions), action_names


def _payoff_list(scanner: Scanner, actions: tuple[int, ...], end: int | None = None) -> Floats:
    return scanner.list_of_numbers(table_size(actions), f"A game of {size_text(actions)}", end)


def _payoff_form(scanner: Scanner, actions: tuple[int, ...]) -> Table:
    """Every profile's payoffs in turn. In a DoubleOutput file, the same game follows as a .gam file."""
    divider_position = scanner.data.find(_DIVIDER, scanner.position)
    if divider_position == -1:
        return Table(actions, _payoff_list(scanner, actions))

    first_half = Table(actions, _payoff_list(scanner, actions, divider_position))
    scanner.position = scanner.end_of(_WHOLE_DIVIDER)
    second_half = _gam_table(scanner)
    if second_half.actions != actions or not np.array_equal(second_half.table(), first_half.table()):
        problem = "The two halves of this DoubleOutput file hold different games. Keep only one"
        raise scanner.error(problem, divider_position)
    return first_half


def _outcome_form(scanner: Scanner, actions: tuple[int, ...]) -> Table:
    """A list of outcomes, and then the number of each profile's outcome."""
    scanner.checked_table_size(actions)
    outcomes = _outcomes(scanner, len(actions))
    scanner.peek()  # So that an error points at the first number, not at the space before it.
    start = scanner.position
    chosen = scanner.list_of_numbers(math.prod(actions), f"The list of outcomes for {size_text(actions)}")
    unknown = (chosen < 0) | (chosen >= len(outcomes)) | (chosen % 1 != 0)
    if unknown.any():
        profile = unknown.argmax()
        problem = f"Profile {profile + 1} has outcome {chosen[profile]:g}, but the outcomes are 0..{len(outcomes) - 1}"
        raise scanner.error(problem, start)
    return Table(actions, np.array(outcomes)[chosen.astype(np.int64)])


def _outcomes(scanner: Scanner, players: int) -> list[list[float]]:
    """The payoffs of every outcome. Outcome 0 is not in the file, and pays everyone nothing."""
    outcomes = [[0.0] * players]
    scanner.expect(b"{")
    while not scanner.take(b"}"):
        scanner.expect(b"{")
        start = scanner.position
        scanner.string("the outcome's name")
        payoffs = []
        while not scanner.take(b"}"):
            payoffs.append(scanner.payoff())
            scanner.take(b",")
        if len(payoffs) != players:
            raise scanner.error(f"Outcome {len(outcomes)} has {len(payoffs)} payoffs for {players} players", start)
        outcomes.append(payoffs)
    return outcomes


def _gam_table(scanner: Scanner) -> Table:
    actions = read_gam_size(scanner)
    by_player = _payoff_list(scanner, actions).reshape(len(actions), -1)
    return Table(actions, np.ascontiguousarray(by_player.T))
