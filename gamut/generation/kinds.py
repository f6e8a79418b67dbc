"""The three kinds of declaration that make a game, their registries, and the decorators that declare one."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from gamut.core.errors import GamutError
from gamut.core.parameters import Int, IntList, Parameter
from gamut.core.registry import Registry
from gamut.games.models import Model
from gamut.generation.declaration import Declaration
from gamut.generation.settings import Settings

Neighbours = list[list[int]]
"""A graph: each node's neighbours, in the order in which games draw for them."""
Function = Callable[[float], float]
Build = TypeVar("Build", bound=Callable[[Settings], Any])

PLAYERS = Int("players", 2, 100, "the number of players", drawn=False)
ACTIONS = IntList("actions", 1, "the number of actions: one for everybody, or one a player", drawn=False)
EQUAL_ACTIONS = IntList("actions", 1, "the number of actions, the same for every player", drawn=False)


def action_counts(players: int, given: Sequence[int]) -> tuple[int, ...]:
    if len(given) not in (1, players):
        raise GamutError(f"-actions has {len(given)} numbers for {players} players. Give one, or one a player.")
    return tuple(given) * (players // len(given))


class Generator(Declaration[Model]):
    """`title` heads its files, with `{name}` for a parameter's value.

    One without an `actions` parameter gives `actions`: everybody's number of actions, or a function that returns
    each player's, and then perhaps its inverse, `fit`. One without a `players` parameter has two players.
    """

    def __init__(
        self,
        name: str,
        build: Callable[[Settings], Model],
        params: Sequence[Parameter],
        title: str,
        actions: int | Callable[[Settings], tuple[int, ...]] = 2,
        fit: Callable[[tuple[int, ...]], dict[str, Any] | None] | None = None,
        **options: Any,
    ) -> None:
        super().__init__(name, build, params, **options)
        self.title, self._actions, self._fit = title, actions, fit

    def size(self, p: Settings) -> tuple[int, ...]:
        """Each player's number of actions, known before any payoff is drawn."""
        players: int = p.get("players", 2)
        if "actions" not in p:
            return self._actions(p) if callable(self._actions) else (self._actions,) * players
        counts = action_counts(players, p["actions"])
        p.require(self.params["actions"] is not EQUAL_ACTIONS or len(set(counts)) == 1, "equal numbers of -actions")
        return counts

    def values_for(self, actions: tuple[int, ...]) -> dict[str, Any] | None:
        """The parameters that give a game of this size, or None if none are known to."""
        values: dict[str, Any] = {"players": len(actions), "actions": actions}
        values = {name: value for name, value in values.items() if name in self.params}
        if "players" not in values and len(actions) != 2:
            return None
        if "actions" in values:
            return values if self.params["actions"] is not EQUAL_ACTIONS or len(set(actions)) == 1 else None
        if not callable(self._actions):
            return values if set(actions) == {self._actions} else None
        sizing = self._fit(actions) if self._fit and len(set(actions)) == 1 else None
        return None if sizing is None else values | sizing


class GraphKind(Declaration[Neighbours]):
    """`nodes` gives the number of nodes, and `arcs` a bound on the lists' total length, for the size limit.

    An `explicit` graph is spelt out by its flags, so -random_params neither draws nor overrides any of them.
    """

    def __init__(
        self,
        name: str,
        build: Callable[[Settings], Neighbours],
        params: Sequence[Parameter],
        arcs: Callable[[Settings], int],
        nodes: Callable[[Settings], int] = lambda p: p["nodes"],
        explicit: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(name, build, params, **options)
        self.nodes, self.arcs, self.explicit = nodes, arcs, explicit


_SETS = "gamut.taxonomy.sets"
GAMES: Registry[Generator] = Registry(
    "game", ["gamut.generators", "gamut.taxonomy.presets", _SETS, "gamut.taxonomy.verified"]
)
GRAPHS: Registry[GraphKind] = Registry("graph", ["gamut.graphs", _SETS])
FUNCTIONS: Registry[Declaration[Function]] = Registry("function", ["gamut.functions", _SETS])


def _declarer(registry: Registry[Any], kind: Callable[..., Any], name: str, **options: Any) -> Callable[[Build], Build]:
    def declare(build: Build) -> Build:
        # What an outside package declares is never GAMUT's, whatever it says.
        outside = {} if build.__module__.startswith("gamut.") else {"original": False}
        if outside:
            registry.load()  # A clash of names must fail here, and not later in one of our own modules.
        registry.add(name, kind(name, build, **options | outside))
        return build

    return declare


def generator(name: str, title: str, *params: Parameter, **options: Any) -> Callable[[Build], Build]:
    """Declare a game generator. The options are those of `Generator` and `Declaration`."""
    return _declarer(GAMES, Generator, name, title=title, params=params, **options)


def graph(name: str, *params: Parameter, **options: Any) -> Callable[[Build], Build]:
    """Declare a graph. The options are those of `GraphKind` and `Declaration`."""
    return _declarer(GRAPHS, GraphKind, name, params=params, **options)


def function(name: str, *params: Parameter, **options: Any) -> Callable[[Build], Build]:
    """Declare a function. The options are those of `Declaration`."""
    return _declarer(FUNCTIONS, Declaration, name, params=params, **options)
