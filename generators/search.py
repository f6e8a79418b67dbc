"""Zero-sum search games on a finite set (Ruckle 1983). Player 1 searches one subset and player 2 occupies another."""

from collections.abc import Callable

import numpy as np

from gamut.core.parameters import Int
from gamut.games.models import Table
from gamut.generation.settings import Settings
from gamut.generators import generator

_SET_SIZE = Int("set_size", 1, 8, "the number of elements")
_MAX_R = Int("max_r", 1, 8, "the most elements that player 1 may search")


def _subsets(p: Settings) -> list[list[int]]:
    """Each player's actions, as bit masks ordered by size and then by value."""
    masks = sorted(range(1, 1 << p["set_size"]), key=int.bit_count)
    return [[mask for mask in masks if mask.bit_count() <= most] for most in _limits(p)]


def _limits(p: Settings) -> tuple[int, int]:
    return p["max_r"], p.get("max_b", p["set_size"])


def _size(p: Settings) -> tuple[int, ...]:
    return tuple(map(len, _subsets(p)))


def _check(p: Settings) -> None:
    p.require(max(_limits(p)) <= p["set_size"], "limits on the subsets of at most -set_size ({set_size})")


def _search_game(p: Settings, prize: Callable[[int], int]) -> Table:
    searched, occupied = _subsets(p)
    # Integers, so that neither player's zero is negative.
    hider = np.where(np.bitwise_and.outer(searched, occupied) == 0, [prize(mask) for mask in occupied], 0)
    return Table.of(-hider, hider)


def _draw_greedy(p: Settings) -> None:
    most = p.draw("max_r", p.stream.long, 1, p["set_size"] or 8)
    p.draw("set_size", p.stream.long, most, 8)


@generator(
    "GreedyGame",
    "Greedy Game ",
    _SET_SIZE,
    _MAX_R,
    actions=_size,
    sized_by=("set_size", "max_r"),
    draw=_draw_greedy,
    check=_check,
)
def greedy_game(p: Settings) -> Table:
    """Player 2 occupies any subset and scores its size unless player 1's search meets it (Ruckle 1983).

    There is a pure equilibrium exactly when player 1 can search everything.
    """
    return _search_game(p, int.bit_count)


def _draw_inspection(p: Settings) -> None:
    if p.none_given("set_size", "max_r", "max_b"):
        size = p["set_size"] = p.stream.long(1, 8)
        p["max_r"], p["max_b"] = p.stream.long(1, size), p.stream.long(1, size)


@generator(
    "SimpleInspectionGame",
    "Simple Inspection Game ",
    _SET_SIZE,
    _MAX_R,
    Int("max_b", 1, 8, "the most elements that player 2 may occupy"),
    actions=_size,
    sized_by=("set_size", "max_r", "max_b"),
    draw=_draw_inspection,
    check=_check,
)
def simple_inspection_game(p: Settings) -> Table:
    """Player 2 occupies a subset and scores 100 unless player 1's search meets it (Ruckle 1983).

    There is a pure equilibrium exactly when player 1 can search everything.
    """
    return _search_game(p, lambda mask: 100)
