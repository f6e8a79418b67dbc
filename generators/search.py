"""Zero-sum search games on a finite set (Ruckle 1983). Player 1 searches one subset and player 2 occupies another."""

from collections.abc import Callable

import numpy as np

from gamut.core.parameters import Int
from gamut.games.models import Table
from gamut.generation.settings import Settings
from gamut.generators import generator

_LARGEST_SET = 8
_SET_SIZE = Int("set_size", 1, _LARGEST_SET, "the number of elements")
_MAX_R = Int("max_r", 1, _LARGEST_SET, "the most elements that player 1 may search")


def _limits(p: Settings) -> tuple[int, int]:
    """The size of each player's largest subset."""
    return p["max_r"], p.get("max_b", p["set_size"])


def _subsets(p: Settings) -> list[list[int]]:
    """Each player's actions, as bit masks ordered by size and then by value."""
    masks = sorted(range(1, 1 << p["set_size"]), key=int.bit_count)
    return [[mask for mask in masks if mask.bit_count() <= limit] for limit in _limits(p)]


def _size(p: Settings) -> tuple[int, ...]:
    return tuple(len(subsets) for subsets in _subsets(p))


def _check(p: Settings) -> None:
    p.require(p["max_r"] <= p["set_size"], "{max_r:name} ({max_r}) to be at most {set_size:name} ({set_size})")
    if "max_b" in p:
        p.require(p["max_b"] <= p["set_size"], "{max_b:name} ({max_b}) to be at most {set_size:name} ({set_size})")


def _search_game(p: Settings, prize: Callable[[int], int]) -> Table:
    searched, occupied = _subsets(p)
    escapes = np.bitwise_and.outer(searched, occupied) == 0
    # The prizes are integers, so that neither player's zero is negative.
    hider = np.where(escapes, [prize(mask) for mask in occupied], 0)
    return Table.of(-hider, hider)


def _draw_greedy(p: Settings) -> None:
    most_searched = p.draw("max_r", p.stream.long, 1, p["set_size"] or _LARGEST_SET)
    p.draw("set_size", p.stream.long, most_searched, _LARGEST_SET)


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
        p["set_size"] = p.stream.long(1, _LARGEST_SET)
        p["max_r"] = p.stream.long(1, p["set_size"])
        p["max_b"] = p.stream.long(1, p["set_size"])


@generator(
    "SimpleInspectionGame",
    "Simple Inspection Game ",
    _SET_SIZE,
    _MAX_R,
    Int("max_b", 1, _LARGEST_SET, "the most elements that player 2 may occupy"),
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
