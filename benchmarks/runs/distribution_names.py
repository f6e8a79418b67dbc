"""Naming the distributions of users' games, so that games made with different flags are not averaged together."""

import collections
import shlex
import warnings
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from gamut.benchmarks.runs.stored_games import SourceRow
from gamut.core.errors import GamutWarning
from gamut.core.text import printable
from gamut.generation.arguments import Arguments

_NOT_OF_THE_DISTRIBUTION = ("g", "random_seed", "f", "output", "players", "actions")


class Family(NamedTuple):
    """The games that belong in one distribution."""

    name: str
    flags: frozenset[str] = frozenset()
    """Those of their command's flags that can set one distribution apart from another."""

    @classmethod
    def of_command(cls, command: str | None) -> "Family":
        """By the generators' names. Both parts are empty for a game that has no command."""
        _, *tokens = shlex.split(command or "gamut")
        arguments = Arguments(tokens)
        names = arguments.by_name["g"].values if "g" in arguments.by_name else ()
        others = arguments.without(_NOT_OF_THE_DISTRIBUTION).by_name.values()
        return cls("+".join(map(str, names)), frozenset(" ".join(argument.tokens) for argument in others))


def distribution_names(families: Collection[Family], stored: Iterable[SourceRow] = ()) -> dict[Family, str]:
    """A family keeps the name that the run's rows give it. Any other gets the flags that its namesakes do not share."""
    known = _stored_names(stored)
    shared: dict[str, frozenset[str]] = {}
    for name, flags in [*known, *families]:
        shared[name] = shared.get(name, flags) & flags

    names = {}
    for family in families:
        if family in known:
            names[family] = known[family]
            continue
        name = " ".join([family.name, *sorted(family.flags - shared[family.name])])
        # The stored rows were named before this family came, and may have taken its name for games with more flags.
        namesakes = [other for other in known if known[other] == name]
        if lacking := sorted({flag for other in namesakes for flag in other.flags - family.flags}):
            name = " ".join([name, "without", *lacking])
        names[family] = name
    return names


def _stored_names(stored: Iterable[SourceRow]) -> dict[Family, str]:
    """Only the names that come from a command, and not those that a suite chose."""
    names: dict[Family, str] = {}
    for game in stored:
        family = Family.of_command(game.command)
        if family.name and (game.distribution + " ").startswith(family.name + " "):
            names.setdefault(family, game.distribution)
    return names


def warn_of_pooling(games: Sequence[SourceRow], files: Collection[str]) -> None:
    """Warn if a file shares its distribution and size with games of other flags. A suite's names can cause that."""
    by_cell = collections.defaultdict(list)
    for game in games:
        if game.command:
            by_cell[game.distribution, game.players, game.actions].append(game)

    differences = {}
    for (distribution, _, _), cell in by_cell.items():
        if any(game.source in files for game in cell):
            flags = {Family.of_command(game.command).flags for game in cell}
            if len(flags) > 1:
                differences[distribution] = frozenset.union(*flags) - frozenset.intersection(*flags)
    for distribution, differing in differences.items():
        message = (
            f"The distribution {distribution} pools games that differ in {', '.join(sorted(differing))}. "
            "To keep them apart, give them different names in their suites, or use another folder."
        )
        warnings.warn(printable(message), GamutWarning, stacklevel=1)
