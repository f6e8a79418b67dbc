"""Where an experiment's games come from. Each row of a run names its source, and its instance of that."""

import abc
import functools
from dataclasses import dataclass
from pathlib import Path

from gamut.benchmarks.runs.layout import INTEGER, TEXT, Row
from gamut.benchmarks.runs.record import SourceRecord
from gamut.core.command_line import command_text
from gamut.games.game import Game, detached
from gamut.generation.sampling import Series
from gamut.suites.instance import GameFile, Instance

GAME_COLUMNS = {"distribution": TEXT, "players": INTEGER, "actions": TEXT, "instance": INTEGER, "seed": INTEGER}
"""The columns that a row starts with. `Source.game` also fills `command` and `source`."""


@dataclass(frozen=True)
class PlannedGame:
    instance: Instance
    columns: Row
    seed_part: object
    """What a task's own seed is hashed from."""


@dataclass(frozen=True, kw_only=True)
class Source(abc.ABC):
    name: str
    """What a run's rows know it by."""
    distribution: str
    actions: tuple[int, ...]
    instances: int
    size_limit: int

    @property
    @abc.abstractmethod
    def record(self) -> SourceRecord: ...

    @property
    def title(self) -> str:
        """What a message calls it."""
        return self.name

    @abc.abstractmethod
    def game(self, index: int, local: bool = True) -> PlannedGame:
        """Workers that are not `local` share no disk with the run."""

    def _columns(self, index: int, seed: int | None, command: str | None) -> Row:
        return {
            "distribution": self.distribution,
            **size_columns(self.actions),
            "instance": index,
            "seed": seed,
            "command": command,
            "source": self.name,
        }


@dataclass(frozen=True, kw_only=True)
class SeriesSource(Source):
    """One distribution at one size."""

    series: Series

    @property
    def record(self) -> SourceRecord:
        return SourceRecord("series", self.name, self.series.definition)

    def game(self, index: int, local: bool = True) -> PlannedGame:
        spec = self.series.spec(index)
        command = command_text(spec.tokens)
        return PlannedGame(Instance(command, spec), self._columns(index, spec.seed, command), seed_part=spec.seed)


@dataclass(frozen=True, kw_only=True)
class SingleGameSource(Source):
    """A game that the user brought. It has several instances only if it was given several times."""

    checksum: str
    seed: int | None
    command: str | None
    content: Path | Game

    @property
    def record(self) -> SourceRecord:
        if isinstance(self.content, Game):
            return SourceRecord("memory", self.name, self.distribution)
        return SourceRecord("file", self.name, self.checksum)

    @property
    def title(self) -> str:
        return f"a Game of {self.distribution}" if isinstance(self.content, Game) else self.name

    def game(self, index: int, local: bool = True) -> PlannedGame:
        if isinstance(self.content, Game):
            instance = Instance(self.checksum, detached(self.content))
        else:
            file = GameFile(self.content, self.checksum)
            instance = Instance(self.checksum, file if local else _bytes_of(file))
        # Tasks' seeds go by the content, so that moving a file changes nothing.
        seed_part = self.checksum if index == 0 else [self.checksum, index]
        return PlannedGame(instance, self._columns(index, self.seed, self.command), seed_part)


@functools.lru_cache(1)
def _bytes_of(file: GameFile) -> bytes:
    file.require_unchanged()
    return file.path.read_bytes()


def size_columns(actions: tuple[int, ...]) -> Row:
    """`actions` is one number if it is the same for everybody."""
    shown = actions if len(set(actions)) > 1 else set(actions)
    return {"players": len(actions), "actions": ",".join(map(str, shown))}
