"""`Game`: immutable payoffs, with labels and a record of where they came from."""

import copy
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

from gamut.core.arrays import Floats
from gamut.core.command_line import command_text
from gamut.core.errors import GamutError, require
from gamut.core.limits import DEFAULT_SIZE_LIMIT
from gamut.games.contents import Contents
from gamut.games.labels import Labels
from gamut.games.models import Model, Table, table_size
from gamut.games.models.compact import CompactModel
from gamut.games.models.layout import MOST_AXES
from gamut.games.scaling import Scaling

if TYPE_CHECKING:
    import networkx
    from numpy.typing import ArrayLike

    from gamut.games.structure import Structure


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
        from gamut.games.given_payoffs import given_table

        model, integer = given_table(payoffs)
        self._contents = _given_contents(model, integer, title, player_names, action_names, table_size(model.actions))

    @staticmethod
    def from_polymatrix(
        matrices: "Mapping[tuple[int, int], ArrayLike]",
        *,
        actions: Sequence[int] | None = None,
        title: str = "",
        player_names: Sequence[str] | None = None,
        action_names: Sequence[Sequence[str]] | None = None,
    ) -> "Game":
        """A game in which each player gets the sum of a matrix game with each neighbour. It builds no table.

        Parameters
        ----------
        matrices : mapping
            `matrices[i, j]` is player i's payoff from player j, indexed [i's action, j's action]. Players count from
            0, up to 10,000 of them. Without `matrices[j, i]`, j's payoff does not depend on i. The diagonal of
            `matrices[i, i]` is a payoff for i's own action. The arrays are copied.
        actions : sequence of int, optional
            Each player's number of actions. It is needed only if some player is in no matrix.
        title, player_names, action_names : optional
            Labels, as for `Game`.

        Returns
        -------
        Game

        Raises
        ------
        GamutError
            If the matrices disagree on a player's number of actions, or hold anything but finite numbers.

        Examples
        --------
        >>> import gamut
        >>> match, differ = [[1, 0], [0, 1]], [[0, 1], [1, 0]]
        >>> game = gamut.Game.from_polymatrix({(0, 1): match, (1, 0): differ, (1, 2): match, (2, 1): match})
        >>> game.payoff([0, 1, 1])
        array([0., 2., 1.])
        """
        from gamut.games.given_payoffs import given_polymatrix

        model, integer = given_polymatrix(matrices, actions)
        return game_of(_given_contents(model, integer, title, player_names, action_names))

    @staticmethod
    def from_graphical(
        neighbours: Sequence[Iterable[int]] | Mapping[int, Iterable[int]],
        tables: "Sequence[ArrayLike] | Mapping[int, ArrayLike]",
        *,
        title: str = "",
        player_names: Sequence[str] | None = None,
        action_names: Sequence[Sequence[str]] | None = None,
    ) -> "Game":
        """A game in which each player's payoff is a table over their neighbourhood. It builds no table of the whole.

        Parameters
        ----------
        neighbours : sequence or mapping
            `neighbours[i]` lists the other players whom player i's payoff depends on. Players count from 0, up to
            10,000 of them.
        tables : sequence or mapping
            `tables[i]` is indexed by i's own action, and then by that of each of `neighbours[i]` in order. The arrays
            are copied.
        title, player_names, action_names : optional
            Labels, as for `Game`.

        Returns
        -------
        Game

        Raises
        ------
        GamutError
            If a table does not fit its neighbours, or holds anything but finite numbers.

        Examples
        --------
        >>> import gamut
        >>> follow = [[1, 0], [0, 1]]
        >>> game = gamut.Game.from_graphical([[], [0], [1]], [[3, 5], follow, follow])
        >>> game.payoff([1, 1, 0])
        array([5., 1., 0.])
        """
        from gamut.games.given_payoffs import given_graphical

        model, integer = given_graphical(neighbours, tables)
        return game_of(_given_contents(model, integer, title, player_names, action_names))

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
        if len(shape) > MOST_AXES:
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
    def structure(self) -> "Structure | None":
        """The parts of a polymatrix or graphical game, read-only and in the game's final units.

        Returns
        -------
        object or None
            Its `kind` is "polymatrix" or "graphical", and `neighbours[i]` lists the other players whom i depends on.
            A polymatrix game has `matrices`, as `from_polymatrix` takes them, and a graphical one has `tables`, as
            `from_graphical` does. Any other game has None. So does a polymatrix game that was rounded to integers,
            since its payoffs are no longer sums.

        Examples
        --------
        >>> import gamut
        >>> structure = gamut.generate("PolymatrixGame-Road", players=1000, actions=3, seed=1).structure
        >>> structure.kind, structure.neighbours[4], structure.matrices[4, 6].shape
        ('polymatrix', (2, 6, 5), (3, 3))
        """
        return self._contents.structure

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
    """A game that pickles as its numbers and not as a recipe. It has its own table, or shares a compact model."""
    held = contents(game)
    model, scaling = held.model, held.scaling
    if not isinstance(model, CompactModel):
        model, scaling = Table(game.actions, held.table().copy()), Scaling()
        model.network = held.model.network
    origin = held.origin._replace(recipe=None) if held.origin else None
    twin = Contents(
        model,
        scaling,
        integer=held.integer,
        title=held.title,
        origin=origin,
        labels=held.labels,
        size_limit=held.size_limit,
    )
    twin.node_names = held.node_names
    return game_of(twin)


def _given_contents(
    model: Model,
    integer: bool,
    title: str,
    player_names: Sequence[str] | None,
    action_names: Sequence[Sequence[str]] | None,
    size_limit: int = DEFAULT_SIZE_LIMIT,
) -> Contents:
    require(isinstance(title, str), "The title must be a string.")
    labels = Labels.checked(model.actions, player_names, action_names)
    return Contents(model, integer=integer, title=title, labels=labels, size_limit=size_limit)
