"""What a generator, graph or function declares, and how arguments become the settings of one instance of it."""

import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Generic, Required, TypedDict, TypeVar

from gamut.core.arrays import Floats
from gamut.core.errors import GamutError, listing
from gamut.core.parameters import Parameter
from gamut.core.spelling import either, parameter, switch
from gamut.games.models import Model
from gamut.generation.arguments import Arguments
from gamut.generation.settings import BuildContext, Settings
from gamut.generation.sizes import EQUAL_ACTIONS, MANY_PLAYERS, PLAYERS, action_counts
from gamut.generation.tracking import Group, TrackedArguments

Product = TypeVar("Product", covariant=True)
Hook = Callable[[Settings], object]
Values = Mapping[str, object]
Neighbours = list[list[int]]
"""A graph: each node's neighbours, in the order in which games draw for them."""
Function = Callable[[float], float]


class MissingParameters(GamutError):
    """Parameters that are needed were not given."""

    names: Sequence[str]


class DeclarationOptions(TypedDict, total=False):
    draw: Hook | None
    """It replaces the default draws of the parameters under -random_params."""
    check: Hook | None
    """It holds the constraints between parameters."""
    original: bool
    """Whether GAMUT 1.0.1 has this."""


class Declaration(Generic[Product]):
    """`build` makes an instance, and its docstring is the help."""

    def __init__(
        self,
        name: str,
        build: Callable[[Settings], Product],
        params: Sequence[Parameter],
        options: DeclarationOptions,
    ) -> None:
        self.name = name
        self.build = build
        self.params = {param.name: param for param in params}
        self.original = options.get("original", True)
        self.replaced = False
        self.is_built_in = True
        self._draw = options.get("draw")
        self._check = options.get("check")
        self._defaults = {param.name: param.default for param in params}
        self._required = [param for param in params if param.default is None and not param.optional]

    @property
    def doc(self) -> str:
        import inspect

        return inspect.getdoc(self.build) or ""

    def given_values(
        self,
        context: BuildContext,
        preset: Sequence[str],
        arguments: TrackedArguments,
        forced: Values,
        fallback: Values,
    ) -> dict[str, object]:
        """Each parameter's first value on offer: from the preset, the owner (`forced`), the user, or `fallback`."""
        fixed = TrackedArguments(Arguments(preset)).values if preset else {}
        arguments.readers[self.name] = list(self.params)
        given = {}
        for name, param in self.params.items():
            if name in fixed:
                given[name] = param.read(fixed[name])
            elif name in forced:
                given[name] = forced[name]
                if name in arguments.values and _reads_as(param, arguments, forced[name]):
                    arguments.used.add(name)
            elif name in arguments.values:
                given[name] = param.read(arguments.values[name])
                arguments.used.add(name)
            elif name in fallback:
                given[name] = fallback[name]
        context.declarations.add(self)
        if not (self.original and all(self.params[name].original for name in given)):
            context.original = False
        self._refuse_missing(given, context.random_params, arguments.group_name)
        return given

    def _refuse_missing(self, given: Values, random_params: bool, group_name: str | None) -> None:
        missing = [param for param in self._required if param.name not in given and not (random_params and param.drawn)]
        if not missing:
            return
        them = "it" if len(missing) == 1 else "them"
        give = f"Give {them}"
        if group_name:
            give += either(shell=f" in -{group_name} [ ... ]", python=f" in {group_name}={{...}}")
        drawable = [parameter(param.name) for param in missing if param.drawn]
        if not drawable:
            cure = f"{give}: {switch('random_params')} does not draw {them}."
        elif len(drawable) == len(missing):
            cure = f"{give}, or add {switch('random_params')} to draw {them}."
        else:
            cure = f"{give}, or add {switch('random_params')} to draw {listing(drawable)}."
        names = [param.name for param in missing]
        error = MissingParameters(f"{self.name} is missing {listing(map(parameter, names))}. {cure}")
        error.names = names
        raise error

    def configure(self, context: BuildContext, given: Values, domain: tuple[float, float] = (0.0, 0.0)) -> Settings:
        """Add the defaults and, under -random_params, the draws. Then check the constraints."""
        settings = Settings(self.name, context, {**self._defaults, **given}, given)
        settings.domain = domain
        if context.random_params:
            self._draw_parameters(settings)
        if self._check:
            self._check(settings)
        return settings

    def _draw_parameters(self, settings: Settings) -> None:
        if self._draw:
            self._draw(settings)
            return
        for name, param in self.params.items():
            if param.drawn:
                settings.draw(name, param.draw, settings.stream)

    def shown_values(self, settings: Settings) -> list[str]:
        """The header's `name:<tab>value` pairs."""
        return [
            f"{name}:\t{param.text(settings[name])}"
            for name, param in self.params.items()
            if settings[name] is not None or isinstance(param, Group)
        ]

    def brace_form(self, settings: Settings) -> str:
        """How a header shows a graph or a function."""
        pairs = ", ".join(self.shown_values(settings))
        return f"{self.name}({pairs}){settings.trailer()}" if settings.trailer else f"{{ {pairs} }}"


def _reads_as(param: Parameter, arguments: TrackedArguments, value: object) -> bool:
    try:
        return param.read(arguments.values[param.name]) == value
    except GamutError:
        return False


class GeneratorOptions(DeclarationOptions, total=False):
    actions: int | Callable[[Settings], tuple[int, ...]]
    """For a generator without an `actions` parameter: everybody's number of actions, which is 2 unless given, or a
    function that returns each player's."""
    sized_by: tuple[str, ...]
    """The parameters that decide what that function returns."""
    fit: Callable[[tuple[int, ...]], Values | None] | None
    """That function's inverse: the parameters that give all players these equal numbers of actions, if any do."""
    model: type[Model]
    """The payoff model that it returns. A writer that needs no table for that model can tell so beforehand."""


class GeneratorDeclaration(Declaration[Model]):
    """`title` heads its files, with `{name}` for a parameter's value. Without a `players` parameter there are two."""

    def __init__(
        self,
        name: str,
        build: Callable[[Settings], Model],
        params: Sequence[Parameter],
        title: str,
        options: GeneratorOptions,
    ) -> None:
        super().__init__(name, build, params, options)
        self.title = title
        self.model = options.get("model", Model)
        self.sized_by = options.get("sized_by", ())
        self._actions = options.get("actions", 2)
        self._fit = options.get("fit")
        self.draw_tables: Callable[[Settings], Floats] | None = None
        """For a vectorized generator: the tables of all the games of `Streams`, with the game as the last axis."""

    def size(self, settings: Settings) -> tuple[int, ...]:
        """Each player's number of actions, which is known before any payoff is drawn."""
        players: int = settings.get("players", 2)
        if "actions" in settings:
            counts = action_counts(players, settings["actions"])
            settings.require(self._allows(counts), "equal numbers of {actions:name}")
            return counts
        return self._actions(settings) if callable(self._actions) else (self._actions,) * players

    def _allows(self, actions: tuple[int, ...]) -> bool:
        return self.params["actions"] is not EQUAL_ACTIONS or len(set(actions)) == 1

    def values_for(self, actions: tuple[int, ...]) -> dict[str, object] | None:
        """The parameters that give a game of this size, or None if none are known to."""
        values: dict[str, object] = {}
        if len(actions) > PLAYERS.high and self.params.get("players") is not MANY_PLAYERS:
            return None
        if "players" in self.params:
            values["players"] = len(actions)
        elif len(actions) != 2:
            return None

        if "actions" in self.params:
            return {**values, "actions": actions} if self._allows(actions) else None
        if not callable(self._actions):
            return values if set(actions) == {self._actions} else None
        sizing = self._fit(actions) if self._fit and len(set(actions)) == 1 else None
        return None if sizing is None else {**values, **sizing}


class GraphOptions(DeclarationOptions, total=False):
    arcs: Required[Callable[[Settings], int]]
    """A bound on the total length of the lists of neighbours, for the size limit."""
    nodes: Callable[[Settings], int]
    """The number of nodes, if it has no parameter `nodes`."""
    explicit: bool
    """Whether its arguments spell the graph out, so that -random_params neither draws nor overrides any of them."""


class GraphDeclaration(Declaration[Neighbours]):
    def __init__(
        self, name: str, build: Callable[[Settings], Neighbours], params: Sequence[Parameter], options: GraphOptions
    ) -> None:
        super().__init__(name, build, params, options)
        self.arcs = options["arcs"]
        self.nodes: Callable[[Settings], int] = options.get("nodes", operator.itemgetter("nodes"))
        self.explicit = options.get("explicit", False)
