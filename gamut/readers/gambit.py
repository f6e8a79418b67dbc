"""Gambit's .nfg, GameTracer's .gam, and GAMUT's DoubleOutput, which is one after the other."""

import math
import re
from collections.abc import Callable
from typing import TypeVar

import numpy as np

from gamut.core.arrays import Floats
from gamut.games.display import size_text
from gamut.games.game import Contents
from gamut.games.labels import Labels
from gamut.games.models import Table, table_size
from gamut.readers.scanner import Scanner

Item = TypeVar("Item")
_MOST_PLAYERS = 1000
_RULE = b"=" * 40


def _braced(scanner: Scanner, item: Callable[[], Item]) -> list[Item]:
    scanner.expect(b"{")
    items = [item()]
    while not scanner.take(b"}"):
        items.append(item())
    return items


def read_nfg(scanner: Scanner) -> Contents:
    scanner.expect(b"NFG")
    scanner.expect(b"1")
    scanner.expect(b"R", b"D")
    title = scanner.string("the title")
    players = _braced(scanner, lambda: scanner.string("a player's name"))
    start = scanner.position
    scanner.expect(b"{")
    labelled, scanner.position = scanner.peek() == b"{", start
    names = _braced(scanner, lambda: _braced(scanner, lambda: scanner.string("an action's name"))) if labelled else None
    actions = tuple(map(len, names) if names else _braced(scanner, lambda: scanner.integer("a number of actions", 1)))
    if len(actions) != len(players) or len(players) > _MOST_PLAYERS:
        raise scanner.error(f"There are {len(players)} players, and actions for {len(actions)}", start)
    comment = scanner.string("the comment") if scanner.peek() == b'"' else ""
    if scanner.peek() == b"{":
        payoffs = _outcome_form(scanner, actions)
    else:
        rule = scanner.data.find(_RULE, scanner.position)
        payoffs = _payoff_list(scanner, actions, rule if rule >= 0 else None)
        if rule >= 0:
            _check_second_half(scanner, Table(actions, payoffs))
    labels = Labels.checked(actions, players, names, comment)
    return scanner.finished(Table(actions, payoffs), title, labels)


def _payoff_list(scanner: Scanner, actions: tuple[int, ...], end: int | None = None) -> Floats:
    return scanner.run_of_numbers(table_size(actions), f"A game of {size_text(actions)}", end)


def _outcome_form(scanner: Scanner, actions: tuple[int, ...]) -> Floats:
    outcomes = [[0.0] * len(actions)]
    scanner.expect(b"{")
    while not scanner.take(b"}"):
        scanner.expect(b"{")
        start = scanner.position
        scanner.string("the outcome's name")
        outcomes.append([])
        while not scanner.take(b"}"):
            outcomes[-1].append(scanner.payoff())
            scanner.take(b",")
        if len(outcomes[-1]) != len(actions):
            problem = f"Outcome {len(outcomes) - 1} has {len(outcomes[-1])} payoffs for {len(actions)} players"
            raise scanner.error(problem, start)
    scanner.peek()
    start = scanner.position
    chosen = scanner.run_of_numbers(math.prod(actions), f"The list of outcomes for {size_text(actions)}")
    scanner.table_of(actions)
    bad = np.flatnonzero((chosen < 0) | (chosen >= len(outcomes)) | (chosen % 1 != 0))
    if len(bad):
        problem = f"Profile {bad[0] + 1} has outcome {chosen[bad[0]]:g}, but the outcomes are 0..{len(outcomes) - 1}"
        raise scanner.error(problem, start)
    return np.array(outcomes)[chosen.astype(np.int64)]


def _gam_table(scanner: Scanner) -> Table:
    players = scanner.integer("the number of players", 1, _MOST_PLAYERS)
    actions = tuple(scanner.integer("a number of actions", 1) for _ in range(players))
    by_player = _payoff_list(scanner, actions).reshape(players, -1)
    return Table(actions, np.ascontiguousarray(by_player.T))


def read_gam(scanner: Scanner) -> Contents:
    table = _gam_table(scanner)
    return scanner.finished(table, "")


def _check_second_half(scanner: Scanner, first: Table) -> None:
    rule = scanner.position
    scanner.position = re.compile(rb"=*").match(scanner.data, rule).end()  # type: ignore[union-attr]
    second = _gam_table(scanner)
    if second.actions != first.actions or not np.array_equal(second.table(), first.table()):
        raise scanner.error("The two halves of this DoubleOutput file hold different games. Keep only one", rule)
