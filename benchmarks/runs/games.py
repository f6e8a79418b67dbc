"""The games that an experiment runs on: a suite, named distributions, or the user's files."""

import collections
import contextlib
import functools
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from gamut.benchmarks.runs.game_files import GameFile, game_files
from gamut.benchmarks.runs.store import FILE, open_for_reading
from gamut.core.checks import checked_seed
from gamut.core.command_line import command_text
from gamut.core.errors import GamutError, require
from gamut.core.files import PathLike, path_text
from gamut.core.limits import check_size
from gamut.games.models import table_size
from gamut.generation.declarations import MissingParameters
from gamut.generation.sampling import Series
from gamut.suites.definition import build_suite, suite_definition
from gamut.suites.instance import Instance, size_columns

COLUMNS = {
    "distribution": "TEXT",
    "players": "INTEGER",
    "actions": "TEXT",
    "instance": "INTEGER",
    "seed": "INTEGER",
}
"""What `Instance.row` gives, along with `command` and `source`."""


class Source(NamedTuple):
    """One distribution at one size, or one file. `name` is what a run's rows know it by."""

    name: str
    instances: int
    definition: str
    """What must stay the same for as long as a run's folder uses the name."""
    actions: tuple[int, ...]
    row: dict[str, Any]
    series: Series | None = None
    path: str = ""

    def instance(self, index: int, remote: bool = False) -> Instance:
        row = {**size_columns(self.actions), **self.row, "source": self.name, "instance": index}
        if self.series is None:
            return Instance(self.definition, row, file=_file_bytes(self.path) if remote else self.path)
        spec = self.series.spec(index)
        row |= {"seed": spec.seed, "command": command_text(spec.tokens)}
        return Instance(row["command"], row, spec)

    def seed_part(self, instance: Instance) -> object:
        """What a task's own seed is hashed from. For a file it is the content, so that moving it changes nothing."""
        return instance.row["seed"] if self.series else self.definition


@functools.lru_cache(1)
def _file_bytes(path: str) -> bytes:
    return Path(path).read_bytes()


class Games(NamedTuple):
    sources: list[Source]
    seed: int

    @property
    def settings(self) -> dict[str, Any]:
        return {"seed": self.seed, **{f"games {source.name}": source.definition for source in self.sources}}

    def resuming(self, out: PathLike | None) -> "Games":
        """A file that has moved keeps the name under which the run knows it, so that its rows are not doubled."""
        if out is None or self.sources[0].series or not Path(path_text(out), FILE).is_file():
            return self
        with contextlib.suppress(GamutError), open_for_reading(Path(path_text(out))) as store:
            known = {name[6:]: value for name, value in store.settings.items() if name.startswith("games ")}
            here, gone = {source.name for source in self.sources}, collections.defaultdict(list)
            for name in sorted(known.keys() - here, reverse=True):
                gone[os.path.basename(name), known[name]].append(name)

            def renamed(source: Source) -> Source:
                earlier = gone[os.path.basename(source.name), source.definition]
                return source._replace(name=earlier.pop()) if earlier and source.name not in known else source

            return self._replace(sources=[*map(renamed, self.sources)])
        return self

    def interleaved(self) -> Iterator[tuple[Source, int]]:
        """Every source's first instance before any second, so that an unfinished run is a fair sample."""
        for index in range(max(source.instances for source in self.sources)):
            yield from ((source, index) for source in self.sources if index < source.instances)


def as_list(value: Any) -> list[Any]:
    return [] if value is None else list(value) if isinstance(value, (list, tuple, Iterator)) else [value]


def choose_games(
    suite: PathLike | None,
    games: object,
    size: object,
    instances: int | None,
    files: object,
    seed: int | None,
    normalize: tuple[float, float] = (0, 1),
) -> Games:
    require(
        (suite is not None) + bool(as_list(games)) + bool(files := as_list(files)) == 1,
        "Choose the games in exactly one way: --suite NAME, --games NAME ... with --size, or --files PATH ...",
    )
    require(size is None or games, "--size goes with --games. A suite or a file has its own sizes.")
    if files:
        require(instances is None, "--instances does not go with --files: each file is one game.")
        return Games([*map(_file_source, game_files([Path(path_text(each)) for each in files]))], checked_seed(seed))
    if suite is None:
        definition: Mapping[str, object] = {
            "distributions": as_list(games),
            "sizes": as_list(size),
            "normalize": normalize,
        }
    else:
        definition = suite_definition(path_text(suite))
    try:
        built = build_suite(definition, instances=instances, seed=None if seed is None else checked_seed(seed))
    except MissingParameters as error:
        require(
            suite or size or not {"players", "actions"} & set(error.names), "These games need a --size, such as 2x10."
        )
        raise
    sources = []
    for cell in built.cells:
        check_size(table_size(cell.actions), f"{cell.distribution}'s table", cell.series.base.size_limit)
        definition_text = cell.series.definition
        row = {"distribution": cell.distribution}
        sources.append(
            Source(f"{cell.distribution} {cell.size}", built.instances, definition_text, cell.actions, row, cell.series)
        )
    return Games(sources, built.seed)


def _file_source(file: GameFile) -> Source:
    row = {"distribution": file.distribution, "seed": file.seed, "command": file.command}
    return Source(file.path, 1, file.definition, file.actions, row, path=file.path)
