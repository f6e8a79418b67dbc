"""How a game holds its payoffs: as a table, or as a formula from which the table is built on demand.

A table is a C-ordered (profiles, players) array in which the first player's action varies fastest: .nfg order.
"""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from gamut.core.arrays import Floats, Ints

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Grid = Sequence[Ints]
"""Each player's action, from 0, as arrays that broadcast together to a block of profiles."""

_BLOCK_PROFILES = 1 << 15


class Network(NamedTuple):
    """The graph that a game is built on."""

    neighbours: list[list[int]]
    directed: bool
    attributes: dict[str, object]


def table_size(actions: Sequence[int]) -> int:
    return len(actions) * math.prod(actions)


def profile_index(actions: Sequence[int], profile: Sequence[int]) -> int:
    index = 0
    for count, action in zip(reversed(actions), reversed(profile), strict=True):
        index = index * count + action
    return index


def profiles_between(actions: Sequence[int], start: int, stop: int) -> Ints:
    """A (players, profiles) array of the profiles at those rows of a table."""
    rest = np.arange(start, stop)
    profiles = np.empty((len(actions), len(rest)), dtype=np.int64)
    for player, count in enumerate(actions):
        rest, profiles[player] = np.divmod(rest, count)
    return profiles


def symmetric_table(first: Floats, players: int) -> Floats:
    """The table of a symmetric game, from the first player's payoffs indexed [others' profile, own action]."""
    count = first.shape[1]
    table = np.empty((first.size, players))
    table[:, 0] = first.reshape(-1)
    for player in range(1, players):
        shape = (-1, count, count ** (player - 1), count)
        table[:, player].reshape(shape)[:] = first.reshape(shape).swapaxes(1, 3)
    return table


class Model:
    """A game's payoffs before scaling."""

    actions: tuple[int, ...]
    network: Network | None = None

    def at(self, profile: Sequence[int]) -> Floats:
        """Every player's payoff at one profile, in a new array."""
        raise NotImplementedError

    def table(self) -> Floats:
        """The whole table. It becomes the caller's, who asks only once and may then scale it in place."""
        raise NotImplementedError


class Table(Model):
    """Payoffs that have no shorter description than their list, in .nfg order."""

    def __init__(self, actions: Sequence[int], payoffs: Floats) -> None:
        self.actions = tuple(actions)
        self._table = payoffs.reshape(-1, len(actions))

    @classmethod
    def of(cls, *arrays: "ArrayLike") -> "Table":
        """From one array a player, each indexed [a1, ..., an]."""
        stacked = np.array(arrays, dtype=np.float64)
        return cls(stacked.shape[1:], stacked.ravel(order="F"))

    def at(self, profile: Sequence[int]) -> Floats:
        return np.array(self._table[profile_index(self.actions, profile)])

    def table(self) -> Floats:
        return self._table


class Formula(Model):
    """Payoffs given by `formula(a)`, which returns one array a player for the grid of profiles `a`."""

    def __init__(self, actions: Sequence[int], formula: Callable[[Grid], Iterable["ArrayLike"]]) -> None:
        self.actions = tuple(actions)
        self._formula = formula

    def at(self, profile: Sequence[int]) -> Floats:
        grid = list(np.array(profile, dtype=np.int64)[:, None])
        return np.array([np.asarray(payoff).item() for payoff in self._formula(grid)], dtype=np.float64)

    def table(self) -> Floats:
        players = len(self.actions)
        table = np.empty((math.prod(self.actions), players))
        start = 0
        for shape, grid in _blocks(self.actions):
            # Filling whole rows of a small block, then transposing it, is kinder to the cache than filling columns.
            block = np.empty((players, *shape))
            for player, payoff in zip(range(players), self._formula(grid), strict=True):
                block[player] = payoff
            rows = block.reshape(players, -1).T
            table[start : start + len(rows)] = rows
            start += len(rows)
        return table


def _blocks(actions: tuple[int, ...]) -> Iterator[tuple[tuple[int, ...], Grid]]:
    """Cut all profiles, in order, into grids: the first players' actions whole, one's in runs, the others' fixed."""
    cut, whole = 0, 1
    while cut < len(actions) - 1 and whole * actions[cut] <= _BLOCK_PROFILES:
        whole *= actions[cut]
        cut += 1
    # A player with one action gets no axis, because NumPy allows fewer axes than a game may have players.
    grid: list[Ints] = []
    shape: list[int] = []
    for count in actions[:cut]:
        grid.append(np.arange(count).reshape(-1, *[1] * len(shape)))
        if count > 1:
            shape.append(count)
    run = _BLOCK_PROFILES // whole
    for fixed in itertools.product(*map(range, reversed(actions[cut + 1 :]))):
        for first in range(0, actions[cut], run):
            some = np.arange(first, min(first + run, actions[cut])).reshape(-1, *[1] * len(shape))
            yield (len(some), *reversed(shape)), [*grid, some, *(np.array([action]) for action in reversed(fixed))]
