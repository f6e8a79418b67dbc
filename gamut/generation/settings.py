"""What the parts of one game share while it is made, and the parameter values of each part."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, Protocol, TypeVar, TypeVarTuple

import numpy as np

from gamut.core.errors import GamutError, listing
from gamut.core.limits import DEFAULT_SIZE_LIMIT, check_size
from gamut.core.spelling import parameter
from gamut.games.models import table_size
from gamut.generation.stream import Stream

Value = TypeVar("Value")
Bounds = TypeVarTuple("Bounds")


class Replaceable(Protocol):
    replaced: bool
    """Whether a newer declaration has taken this one's name."""
    is_built_in: bool


class BuildContext:
    """Everything that the parts of one game share. Nothing outlives it, so games can be made side by side."""

    def __init__(self, stream: Stream, random_params: bool = False, size_limit: int = DEFAULT_SIZE_LIMIT) -> None:
        self.stream = stream
        self.random_params = random_params
        self.size_limit = size_limit
        self.original = True
        """Whether everything used so far exists in GAMUT 1.0.1."""
        self.table_floor = -1000.0
        """The least `max` that a table function may draw. One that is given a `min` moves it, as in 1.0.1."""
        self.declarations: set[Replaceable] = set()
        """The generators, graphs and functions used so far."""
        self.warnings: list[str] = []
        self.corrections: list[str] = []
        """Those of the warnings that say why GAMUT 1.0.1 made another game."""

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)

    def warn_of_correction(self, fault: str) -> None:
        """`fault` is what GAMUT 1.0.1 did at this point, such as "ignored -x"."""
        message = f"GAMUT 1.0.1 {fault} here, so it made another game from this command."
        if message not in self.warnings:
            self.corrections.append(message)
            self.warnings.append(message)

    def reserve(self, count: int, what: str) -> None:
        """Call this before allocating `count` numbers."""
        check_size(count, what, self.size_limit)


class Settings(dict[str, Any]):
    """The parameter values of one game, graph or function: `p["players"]`. Its draws come from `p.stream`."""

    __slots__ = ("actions", "context", "domain", "given", "name", "stream", "trailer")

    actions: tuple[int, ...]
    """For a game: each player's number of actions."""
    domain: tuple[float, float]
    """For a function: the interval that its owner reads it on."""
    trailer: Callable[[], str] | None
    """What a header says of this part after its parameters. Most parts appear in no header, so it is put off."""

    def __init__(self, name: str, run: BuildContext, values: Mapping[str, object], given: Collection[str]) -> None:
        super().__init__(values)
        self.name = name
        self.context = run
        self.stream = run.stream
        self.given = given
        self.trailer = None

    @property
    def run(self) -> BuildContext:
        """Another name for `context`, which released plugins may use."""
        return self.context

    def draw(self, name: str, how: Callable[[*Bounds], Value], *arguments: *Bounds) -> Value:
        """Set a parameter to `how(*arguments)` unless it was given, and return its value."""
        if name not in self.given:
            self[name] = how(*arguments)
        value: Value = self[name]
        return value

    def none_given(self, *names: str) -> bool:
        """For parameters that are drawn together or not at all: whether to draw them."""
        missing = [name for name in names if name not in self.given]
        if 0 < len(missing) < len(names):
            raise GamutError(
                f"{self.name} draws {listing(map(parameter, names))} together. "
                f"Give {listing(map(parameter, missing))} too, or none of them."
            )
        return bool(missing)

    def reserve_table(self) -> int:
        """Call this before building a game's whole table. It returns the number of payoffs."""
        count = table_size(self.actions)
        self.context.reserve(count, "The payoff table")
        return count

    def require(self, condition: object, rule: str) -> None:
        """Refuse these values unless `condition` holds.

        In `rule`, `{cost}` stands for the value of the parameter `cost`, and `{cost:name}` for its name as the user
        would write it: `-cost` in a shell, and `cost=` in Python.
        """
        holds = condition.all() if isinstance(condition, np.ndarray) else condition  # An array is of many games.
        if not holds:
            spelled = re.sub(r"\{(\w+):name\}", lambda match: parameter(match[1]), rule)
            raise GamutError(f"{self.name} needs {spelled.format_map(self)}.")
