"""`Batch`: many games of one size as one array, each of which its seed still remakes."""

import dataclasses
import operator
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.core.errors import counted, require
from gamut.games.contents import Contents
from gamut.games.game import Game, game_of
from gamut.generation.sizes import shape_text
from gamut.generation.spec import GameSpec

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray

_LAST_DIGITS = 1e-12


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Batch:
    """The games that `gamut.batch` returns.

    `games[i]` is a `Game`, made again from its seed. A slice, a mask or a list of positions gives a smaller batch.

    Attributes
    ----------
    payoffs : ndarray
        Read-only doubles, indexed [game, player, a1, ..., an].
    seeds : ndarray
        Each game's seed, with which `gamut.generate` makes it alone.

    Examples
    --------
    >>> import gamut
    >>> games = gamut.batch("Chicken", 100, seed=1)
    >>> games[10:20]
    <Batch: 10 games of 2 x 2 actions>
    >>> games[7] == gamut.generate("Chicken", seed=games.seeds[7])
    True
    """

    payoffs: Floats
    seeds: Ints
    _command_line: tuple[str, ...]
    _node_names: Sequence[Hashable] | None
    _remake: Callable[[tuple[str, ...], int], Contents]

    def __post_init__(self) -> None:
        self.payoffs.flags.writeable = False
        self.seeds.flags.writeable = False

    def __reduce__(self) -> tuple[type["Batch"], tuple[object, ...]]:
        """Unpickling goes through the constructor, which makes the arrays read-only again."""
        return Batch, tuple(getattr(self, field.name) for field in dataclasses.fields(self))

    def __len__(self) -> int:
        return len(self.seeds)

    @overload
    def __getitem__(self, index: "int | np.integer[Any]") -> Game: ...

    @overload
    def __getitem__(self, index: "slice | Sequence[int] | NDArray[Any]") -> "Batch": ...

    def __getitem__(self, index: Any) -> "Game | Batch":
        seeds = self.seeds[index]
        if np.ndim(seeds) == 0:
            return self._game(operator.index(index))
        require(seeds.ndim == 1, "A batch takes one position, a slice, a mask or a list of positions.")
        return dataclasses.replace(self, payoffs=self.payoffs[index], seeds=seeds)

    def __iter__(self) -> Iterator[Game]:
        return map(self._game, range(len(self)))

    def __array__(self, dtype: "DTypeLike | None" = None, copy: bool | None = None) -> "NDArray[Any]":
        return np.array(self.payoffs, dtype=dtype, copy=copy)

    def __repr__(self) -> str:
        _, _, *actions = self.payoffs.shape
        return f"<Batch: {counted(len(self), 'game')} of {shape_text(actions)} actions>"

    def _game(self, position: int) -> Game:
        seed = int(self.seeds[position])
        spec = GameSpec.from_tokens(self._command_line).with_seed(seed)
        held = self._remake(spec.command_line.tokens, seed)
        if held.model.network and held.model.network.attributes.get("name") == "ListedGraph":
            held.node_names = self._node_names
        game = game_of(held)
        require(
            has_payoffs(game, self.payoffs[position]),
            f"{game.generator} now makes another game of the seed {seed}. It has been declared again, or it draws from "
            "something other than p.stream. For the game in the array, use gamut.Game(games.payoffs[i]).",
        )
        return game


def has_payoffs(game: Game, stored: Floats) -> bool:
    """Whether a game that was made again is the stored one. On another processor, its last digits may differ."""
    if game.payoffs.shape != stored.shape:
        return False
    return bool(np.abs(game.payoffs - stored).max() <= _LAST_DIGITS * np.abs(stored).max())
