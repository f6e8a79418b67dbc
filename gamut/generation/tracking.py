"""Arguments while a game is being made: which have been read, and by whom."""

from collections.abc import Sequence
from functools import cached_property

from gamut.core.parameters import Parameter, number_or_text
from gamut.core.spelling import either
from gamut.generation.arguments import Arguments


class TrackedArguments:
    """One build's view of immutable arguments, which remembers the ones that had an effect."""

    def __init__(self, arguments: Arguments, group_name: str | None = None) -> None:
        self.arguments = arguments
        self.group_name = group_name
        """For a group, the parameter that it was given for."""
        self.used: set[str] = set()
        self.readers: dict[str, Sequence[str]] = {}
        """The generators, graphs or functions that read these arguments, each with the parameters that it has."""

    @cached_property
    def values(self) -> "dict[str, list[str | TrackedArguments]]":
        return {
            name: [value if isinstance(value, str) else TrackedArguments(value, name) for value in argument.values]
            for name, argument in self.arguments.by_name.items()
        }

    def group(self, name: str) -> "TrackedArguments | None":
        """The group that was given for a parameter, if it was given one."""
        values = self.values[name]
        return values[0] if values and isinstance(values[0], TrackedArguments) else None


class Group(Parameter):
    """Arguments in brackets, handed down to a graph, a function or a subgame. If it is omitted, its value is None."""

    def __init__(self, name: str, help: str) -> None:
        super().__init__(name, help, optional=True)

    @property
    def accepts(self) -> str:
        return either(shell="flags in brackets, as [ -flag value ]", python="a dict of parameters")

    def read(self, values: Sequence[object]) -> TrackedArguments:
        if len(values) != 1 or not isinstance(values[0], TrackedArguments):
            self._refuse(values)
        return values[0]

    def text(self, value: TrackedArguments | None) -> str:
        return "null" if value is None else f"[ {' '.join(value.arguments.tokens)} ]"


def as_keyword(value: object, unread_too: bool = False) -> object:
    """A parameter's value as `generate` would take it. A group that nothing read may not parse, and stays text."""
    if isinstance(value, tuple):
        return tuple(value)  # A plain one, without the words that were typed.
    if not isinstance(value, TrackedArguments):
        return value
    if not (value.readers or unread_too):
        return " ".join(value.arguments.tokens)
    keywords: dict[str, object] = {}
    for name, values in value.values.items():
        items = [number_or_text(item) if isinstance(item, str) else as_keyword(item, unread_too) for item in values]
        if not items:
            keywords[name] = True
        else:
            keywords[name] = items[0] if len(items) == 1 else items
    return keywords
