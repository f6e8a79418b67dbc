"""`Game`: immutable payoffs, with labels and a record of where they came from."""

import copy
import operator
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from gamut.core.arrays import Floats
from gamut.core.command_line import command_text
from gamut.core.errors import GamutError, require
from gamut.games.contents import Contents
from gamut.games.labels import Labels
from gamut.games.models import Table

if TYPE_CHECKING:
    import networkx
    from numpy.typing import ArrayLike, NDArray

_MOST_AXES = 64
_LARGEST_EXACT_INTEGER = 2**53


class Game:
    """A finite game in normal form.

    `Game(payoffs)` copies an array indexed [player, a1, ..., an], so `Game([A, B])` is a bimatrix game.
    """

    __slots__ = ("_contents",)
    _contents: Contents

    def __init__(
        self,
        payoffs: "ArrayLike",
        *,
        title: str = "",
        player_names: Sequence[str] | None = None,
        action_names: Sequence[Sequence[str]] | None = None,
    ) -> None:
        require(isinstance(title, str), "The title must be a string.")
        array = _checked_array(payoffs)
        table = Table(array.shape[1:], array.astype(np.float64, order="F").ravel(order="F"))
        self._contents = Contents(
            table,
            integer=array.dtype.kind in "iub",
            title=title,
            labels=Labels.checked(table.actions, player_names, action_names),
            size_limit=array.size,
        )

    @property
    def players(self) -> int:
        return len(self.actions)

    @property
    def actions(self) -> tuple[int, ...]:
        """Each player's number of actions."""
        return self._contents.model.actions

    @property
    def payoffs(self) -> Floats:
        """The read-only float64 array [player, a1, ..., an]. A compact game builds it when it is first read."""
        table = self._contents.table()
        actions = self.actions
        shape = (len(actions), *actions)
        if len(shape) > _MOST_AXES:
            raise GamutError(f"NumPy has no array with an axis for each of {len(actions)} players. Use game.payoff.")
        return table.T.reshape(shape, order="F")

    def payoff(self, profile: Iterable[int]) -> Floats:
        """Every player's payoff when they play `profile`. Actions count from 0. Builds no table."""
        try:
            chosen = [operator.index(action) for action in profile]
        except TypeError:
            raise GamutError(f"A profile is one integer a player, such as {(0,) * self.players}.") from None
        require(len(chosen) == self.players, f"The profile has {len(chosen)} actions for {self.players} players.")
        for player, (action, count) in enumerate(zip(chosen, self.actions, strict=True)):
            if not 0 <= action < count:
                raise GamutError(f"Player {player} has the actions 0..{count - 1}, not {action}.")
        return self._contents.at(chosen)

    @property
    def title(self) -> str:
        return self._contents.title

    @property
    def player_names(self) -> tuple[str, ...] | None:
        """The names that a file or the user gave, if any."""
        return self._contents.labels.players

    @property
    def action_names(self) -> tuple[tuple[str, ...], ...] | None:
        """Each player's names for their actions, if a file or the user gave any."""
        return self._contents.labels.actions

    @property
    def generator(self) -> str | None:
        """The generator's own name, also when a preset or a set led to it. None for a game that was not generated."""
        return self._contents.origin.generator if self._contents.origin else None

    @property
    def params(self) -> dict[str, Any]:
        """A copy of the generator's parameters, given or drawn."""
        return copy.deepcopy(self._contents.origin.params) if self._contents.origin else {}

    @property
    def seed(self) -> int | None:
        return self._contents.origin.seed if self._contents.origin else None

    @property
    def command(self) -> str | None:
        """The shell command that makes this game again. `from_args` takes it too."""
        return command_text(self._contents.origin.tokens) if self._contents.origin else None

    @property
    def graph(self) -> "networkx.Graph[Any] | None":
        """A new copy of the graph that the game is built on, or None. An arc i -> j means that i depends on j."""
        network = self._contents.model.network
        if network is None:
            return None
        import networkx

        names = self._contents.node_names or range(len(network.neighbours))
        graph: networkx.Graph[Any] = networkx.DiGraph() if network.directed else networkx.Graph()
        graph.graph.update(network.attributes)
        graph.add_nodes_from(names)
        for node, neighbours in enumerate(network.neighbours):
            graph.add_edges_from((names[node], names[neighbour]) for neighbour in neighbours)
        return graph

    def __eq__(self, other: object) -> bool:
        """Games are equal when their payoffs are. Titles, labels and origins play no part.

        Games beyond the size limit are compared without their tables. They are equal if they have the same recipe, or
        hold the same formula or the same numbers, and unequal if they differ at a fixed sample of profiles. The answer
        is never a guess: a pair that is neither proved equal nor told apart raises a GamutError.
        """
        if not isinstance(other, Game):
            return NotImplemented
        from gamut.games.comparison import are_equal

        return are_equal(self._contents, other._contents)

    def __hash__(self) -> int:
        from gamut.games.comparison import sample_hash

        return sample_hash(self._contents)

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        twin._contents = self._contents
        if hasattr(self, "__dict__"):
            vars(twin).update(vars(self))
        return twin

    def __reduce__(self) -> tuple[Callable[..., "Game"], tuple[object, ...], object]:
        from gamut.games.pickling import plain_data, restore

        data = plain_data(self)
        if type(self) is Game:
            return restore, (data,), None
        return restore, (data, type(self)), getattr(self, "__dict__", None)

    def __repr__(self) -> str:
        from gamut.games.display import caption

        return f"<Game: {caption(self._contents)}>"

    def __str__(self) -> str:
        from gamut.games.display import as_text

        return as_text(self._contents)

    def _repr_html_(self) -> str:
        from gamut.games.display import as_html

        return as_html(self._contents)


def contents(game: Game) -> Contents:
    """What the game holds. Public functions call this first, since it also refuses anything that is not a Game."""
    if not isinstance(game, Game):
        raise GamutError(f"Expected a Game, but got {type(game).__name__}. gamut.Game(payoffs) wraps an array.")
    return game._contents


def game_of(held: Contents) -> Game:
    """The game that holds these contents."""
    game = object.__new__(Game)
    game._contents = held
    return game


def detached(game: Game) -> Game:
    """A copy with a table of its own, which pickles as that table and not as a recipe."""
    held = contents(game)
    model = Table(game.actions, held.table().copy())
    model.network = held.model.network
    origin = held.origin._replace(recipe=None) if held.origin else None
    twin = Contents(
        model, integer=held.integer, title=held.title, origin=origin, labels=held.labels, size_limit=held.size_limit
    )
    twin.node_names = held.node_names
    return game_of(twin)


def _checked_array(payoffs: "ArrayLike") -> "NDArray[np.generic]":
    form = "Payoffs must be real numbers in one array a player, each with one axis a player"
    try:
        array = np.asarray(payoffs)
        if array.dtype.kind == "O":
            array = array.astype(np.float64)
    except (TypeError, ValueError, OverflowError):
        raise GamutError(f"{form}, all of one shape.") from None
    require(array.dtype.kind in "iubf", f"{form}, but these are of type {array.dtype}.")
    has_an_axis_a_player = array.ndim >= 2 and len(array) == array.ndim - 1
    require(
        has_an_axis_a_player and array.size,
        f"{form}, but these have the shape {array.shape}. For two players, pass [A, B].",
    )
    require(np.isfinite(array).all(), "Payoffs must be finite, but these hold NaN or infinity.")
    if array.dtype.kind in "iu":
        require(
            max(int(array.max()), -int(array.min())) <= _LARGEST_EXACT_INTEGER,
            "Integer payoffs above 2^53 would be rounded. Scale them down, or pass floats.",
        )
    return array
