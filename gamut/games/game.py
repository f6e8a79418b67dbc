"""`Game`: immutable payoffs, with labels and a record of where they came from."""

import copy
import operator
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

import numpy as np

from gamut.core.arrays import Floats
from gamut.core.command_line import command_text
from gamut.core.errors import GamutError, require
from gamut.core.limits import DEFAULT_SIZE_LIMIT, check_size
from gamut.games.labels import Labels
from gamut.games.models import Model, Table, profile_index, table_size
from gamut.games.scaling import Scaling

if TYPE_CHECKING:
    import networkx
    from numpy.typing import ArrayLike

_MOST_AXES = 64


class Recipe(Protocol):
    """What made a generated game."""

    def key(self) -> Hashable:
        """Games whose recipes have equal keys are equal."""

    def remaker(self) -> "Callable[[], Contents] | None":
        """A picklable function that makes the game again. None if its generator has since been declared anew."""


class Origin(NamedTuple):
    """How a game was made. `tokens` are its command line, with the seed; `header` is the text that heads its files.

    A game that was read from a file has no `recipe`, as the file may have been edited.
    """

    generator: str | None
    params: dict[str, Any]
    seed: int
    tokens: tuple[str, ...]
    header: str
    recipe: Recipe | None = None


class Contents:
    """What a `Game` holds, open to the package's own writers and algorithms through `contents(game)`."""

    def __init__(
        self,
        model: Model,
        scaling: Scaling | None = None,
        *,
        integer: bool = False,
        title: str = "",
        origin: Origin | Callable[[], Origin] | None = None,
        labels: Labels | None = None,
        size_limit: int = DEFAULT_SIZE_LIMIT,
    ) -> None:
        self.model, self.scaling, self.size_limit = model, scaling or Scaling(), size_limit
        self.integer, self.title, self._origin = integer, title, origin
        self.labels = labels or Labels()
        self.node_names: Sequence[Hashable] | None = None
        self._table: Floats | None = None

    @property
    def origin(self) -> Origin | None:
        """Worked out on first use, because for a small game that costs as much as the payoffs do."""
        origin = self._origin
        if callable(origin):
            origin = self._origin = origin()
        return origin

    def table(self) -> Floats:
        """The read-only (profiles, players) table, in .nfg order."""
        if self._table is None:
            self._keep(self._raw_table())
        assert self._table is not None
        return self._table

    def normalize(self, low: float, high: float) -> None:
        """Fit the scaling to the payoffs, which builds the table. Only for a game that is still being made."""
        raw = self._raw_table()
        self.scaling = Scaling.fit(raw, low, high, self.scaling.multiplier)
        self._keep(raw)

    def _raw_table(self) -> Floats:
        check_size(table_size(self.model.actions), "The payoff table", self.size_limit)
        with np.errstate(all="ignore"):
            return self.model.table()

    def _keep(self, raw: Floats) -> None:
        self.scaling.apply(raw)
        raw.flags.writeable = False
        self._table = raw

    def at(self, profile: Sequence[int]) -> Floats:
        if self._table is not None:
            return np.array(self._table[profile_index(self.model.actions, profile)])
        with np.errstate(all="ignore"):
            return self.scaling.apply(self.model.at(profile))

    def __reduce__(self) -> tuple[Any, ...]:
        # A formula is a closure, which pickle cannot carry; the recipe that made it is smaller anyway.
        if self.origin and self.origin.recipe:
            if remake := self.origin.recipe.remaker():
                return remake, (), {"node_names": self.node_names}
            return contents(detached(game_of(self))).__reduce__()
        return Contents, (self.model,), {**self.__dict__, "_table": None}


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
        shape = (table.shape[1], *self.actions)
        if len(shape) > _MOST_AXES:
            raise GamutError(f"NumPy has no array with an axis for each of {shape[0]} players. Use game.payoff.")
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
        graph.add_edges_from((names[u], names[v]) for u, others in enumerate(network.neighbours) for v in others)
        return graph

    def __eq__(self, other: object) -> bool:
        """Games are equal when their payoffs are."""
        if not isinstance(other, Game):
            return NotImplemented
        if self.actions != other.actions:
            return False
        ours, theirs = self._contents, other._contents
        # Both shortcuts spare a large game its table.
        if ours.origin and theirs.origin and ours.origin.recipe and theirs.origin.recipe:
            same_flags = ours.origin.recipe.key() == theirs.origin.recipe.key()
            if same_flags or not np.array_equal(ours.at([0] * self.players), theirs.at([0] * self.players)):
                return same_flags
        return np.array_equal(ours.table(), theirs.table())

    def __hash__(self) -> int:
        return hash((self.actions, *self.payoff((0,) * self.players)))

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
    if not isinstance(game, Game):
        raise GamutError(f"Expected a Game, but got {type(game).__name__}. gamut.Game(payoffs) wraps an array.")
    return game._contents


def game_of(held: Contents) -> Game:
    game = object.__new__(Game)
    game._contents = held
    return game


def detached(game: Game) -> Game:
    """A copy with a table of its own, which pickles as that table and not as a recipe."""
    held = contents(game)
    model = Table(game.actions, held.table().copy())
    model.network = held.model.network
    origin = held.origin and held.origin._replace(recipe=None)
    twin = Contents(
        model, integer=held.integer, title=held.title, origin=origin, labels=held.labels, size_limit=held.size_limit
    )
    twin.node_names = held.node_names
    return game_of(twin)


def _checked_array(payoffs: "ArrayLike") -> "np.ndarray[Any, Any]":
    form = "Payoffs must be real numbers in one array a player, each with one axis a player"
    try:
        array = np.asarray(payoffs)
        if array.dtype.kind == "O":
            array = array.astype(np.float64)
    except (TypeError, ValueError, OverflowError):
        raise GamutError(f"{form}, all of one shape.") from None
    require(array.dtype.kind in "iubf", f"{form}, but these are of type {array.dtype}.")
    require(
        array.ndim >= 2 and array.shape[0] == array.ndim - 1 and array.size,
        f"{form}, but these have the shape {array.shape}. For two players, pass [A, B].",
    )
    require(np.isfinite(array).all(), "Payoffs must be finite, but these hold NaN or infinity.")
    require(
        array.dtype.kind not in "iu" or max(int(array.max()), -int(array.min())) <= 2**53,
        "Integer payoffs above 2^53 would be rounded. Scale them down, or pass floats.",
    )
    return array
