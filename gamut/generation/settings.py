"""The state of one run, and the parameter values of one object in it."""

from collections.abc import Callable, Collection
from typing import Any

from gamut.core.errors import GamutError, listing
from gamut.core.limits import DEFAULT_SIZE_LIMIT, check_size
from gamut.games.models import table_size
from gamut.generation.stream import Stream


class BuildContext:
    """Everything that the objects of one game share. Nothing outlives it, so runs can go side by side."""

    def __init__(self, seed: int, random_params: bool = False, size_limit: int = DEFAULT_SIZE_LIMIT) -> None:
        self.stream = Stream(seed)
        self.random_params = random_params
        self.size_limit = size_limit
        self.original = True
        """Whether everything used so far exists in GAMUT 1.0.1."""
        self.table_floor = -1000.0
        """The least `max` that a table function may draw. One that is given a `min` moves it, as in 1.0.1."""
        self.warnings: list[str] = []

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)

    def reserve(self, count: int, what: str) -> None:
        """Call before allocating `count` numbers."""
        check_size(count, what, self.size_limit)


class Settings(dict[str, Any]):
    """The parameter values of one game, graph or function: `p["players"]`. Its draws come from `p.stream`."""

    __slots__ = ("actions", "domain", "given", "name", "run", "stream", "trailer")

    actions: tuple[int, ...]
    """For a game: each player's number of actions."""
    domain: tuple[float, float]
    """For a function: the interval that its owner reads it on."""
    trailer: Callable[[], str] | None
    """What a header says of this object after its parameters. Most objects appear in none, so it is put off."""

    def __init__(self, name: str, run: BuildContext, values: dict[str, Any], given: Collection[str]) -> None:
        super().__init__(values)
        self.name, self.run, self.stream, self.given, self.trailer = name, run, run.stream, given, None

    def draw(self, name: str, how: Callable[..., Any], *arguments: Any) -> Any:
        """Set a parameter to `how(*arguments)` unless it was given, and return its value."""
        if name not in self.given:
            self[name] = how(*arguments)
        return self[name]

    def none_given(self, *names: str) -> bool:
        """For parameters that are drawn together or not at all: whether to draw them."""
        missing = [name for name in names if name not in self.given]
        if 0 < len(missing) < len(names):
            raise GamutError(
                f"{self.name} draws {listing('-' + name for name in names)} together. "
                f"Give {listing('-' + name for name in missing)} too, or none of them."
            )
        return bool(missing)

    def reserve_table(self) -> int:
        """Call before building a game's whole table. Returns its number of payoffs."""
        count = table_size(self.actions)
        self.run.reserve(count, "The payoff table")
        return count

    def require(self, condition: object, rule: str) -> None:
        """Refuse these values unless `condition` holds. `{name}` in `rule` stands for that parameter's value."""
        if not condition:
            raise GamutError(f"{self.name} needs {rule.format_map(self)}.")
