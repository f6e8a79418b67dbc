"""The games that users bring, in files or in memory, and the distribution that each belongs to."""

import collections
import dataclasses
import hashlib
import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from gamut.benchmarks.runs.distribution_names import Family, distribution_names
from gamut.benchmarks.runs.sources import SingleGameSource
from gamut.benchmarks.runs.stored_games import SourceRow
from gamut.core.errors import GamutError, GamutWarning, require
from gamut.core.limits import count_text
from gamut.core.text import printable
from gamut.games.flat_layout import flattened
from gamut.games.game import Game, contents
from gamut.games.models import table_size
from gamut.games.models.compact import CompactModel
from gamut.readers.reading import read_without_cells_option
from gamut.suites import manifest
from gamut.suites.instance import file_checksum

_ENDINGS = (".nfg", ".gam", ".agg", ".game", ".npz", ".json", ".lrs", ".gz")
_TABLE_ENDINGS = (".csv", ".xlsx")
_UNNAMED_DISTRIBUTION = "games"


class _OwnGame(NamedTuple):
    source: SingleGameSource
    family: Family | None
    """None if the game has no command, or a manifest names its distribution."""


def file_sources(paths: Sequence[Path], stored: Sequence[SourceRow] = ()) -> list[SingleGameSource]:
    """A distribution is named by a manifest, a header or the path given, and by any flags that differ within it.

    The flags of the run's `stored` games count too.
    """
    by_path: dict[str, _OwnGame] = {}
    for path in paths:
        files = list(_files_within(path, _ENDINGS)) or _tables_within(path)
        found = [_from_file(file, distribution, path) for file, distribution in files]
        require(found, f"{path} holds no game files. Their names must end in {', '.join(_ENDINGS + _TABLE_ENDINGS)}.")
        by_path |= {game.source.name: game for game in found}
    return _with_distinct_distributions(list(by_path.values()), stored)


def memory_sources(games: Iterable[Game]) -> list[SingleGameSource]:
    """A distribution is named by a game's command, with any flags that differ within it, or else by its title.

    A game is known by its content, so a run resumes with the same games in any order.
    """
    found = [_from_memory(game) for game in games]
    copies = collections.Counter(game.source.name for game in found)
    distinct = {game.source.name: game for game in found}
    sources = _with_distinct_distributions(list(distinct.values()))
    return [dataclasses.replace(source, instances=copies[source.name]) for source in sources]


def _files_within(path: Path, endings: Sequence[str]) -> Iterator[tuple[Path, str | None]]:
    """Each file, with its distribution if a suite's manifest names one."""
    if (path / manifest.MANIFEST).is_file():
        if strays := manifest.strays(path):
            message = f"{path} has files that are not in its manifest, such as {strays[0]}. They are left out."
            warnings.warn(message, GamutWarning, stacklevel=1)
        for name, entry in manifest.read_manifest(path).items():
            yield path / name, entry.get("distribution")
    elif path.is_dir():
        for child in sorted(path.iterdir()):
            if child.name.startswith("."):
                continue
            is_game = child.is_file() and child.suffix.lower() in endings
            is_folder = child.is_dir() and not child.is_symlink()
            if is_game or is_folder:
                yield from _files_within(child, endings)
    else:
        yield path, None


def _tables_within(folder: Path) -> list[tuple[Path, str | None]]:
    """Only for a folder with no other games. A table that lies among those is likely to be an index, or results."""
    tables = []
    for file, distribution in _files_within(folder, _TABLE_ENDINGS):
        try:
            read_without_cells_option(file)
            tables.append((file, distribution))
        except GamutError as error:
            warnings.warn(f"A table is left out. {error}", GamutWarning, stacklevel=1)
    return tables


def _from_file(file: Path, distribution: str | None, given: Path) -> _OwnGame:
    name = os.path.abspath(file)
    require(name.isprintable(), f"The name {name!r} is not printable text, which a run must store. Rename the file.")
    # A file named "-" is not standard input here.
    game = read_without_cells_option(name if str(file) == "-" else file)
    family = Family.of_command(None if distribution else game.command)
    distribution = distribution or family.name or given.absolute().name
    source = _source(game, name, distribution, file_checksum(file), Path(name))
    return _OwnGame(source, family if family.name else None)


def _from_memory(game: Game) -> _OwnGame:
    family = Family.of_command(game.command)
    distribution = family.name or printable(game.title).strip() or _UNNAMED_DISTRIBUTION
    held = contents(game)
    digest = hashlib.sha256(repr((distribution, game.command, game.actions)).encode())
    if held.stays_compact and isinstance(held.model, CompactModel):
        flat = flattened(held.model)
        digest.update(flat.kind.encode())
        for array in (*flat.integers.values(), flat.values, held.scaling.numbers):
            digest.update(array.data)
    elif held.table_fits:
        digest.update(held.table().data)
    else:
        raise GamutError(
            f"A Game of {distribution} has {count_text(table_size(game.actions))} payoffs, above its size limit. "
            "An experiment needs its whole table, so leave this one out."
        )
    name = f"game {digest.hexdigest()[:16]}"
    source = _source(game, name, distribution, f"sha256 {digest.hexdigest()}", game)
    return _OwnGame(source, family if family.name else None)


def _source(game: Game, name: str, distribution: str, checksum: str, content: Path | Game) -> SingleGameSource:
    seed_fits = game.seed is not None and game.seed < 2**63  # A file's header may claim any seed.
    return SingleGameSource(
        name=name,
        distribution=distribution,
        actions=game.actions,
        instances=1,
        size_limit=contents(game).size_limit,
        checksum=checksum,
        seed=game.seed if seed_fits else None,
        command=game.command,
        content=content,
    )


def _with_distinct_distributions(games: Sequence[_OwnGame], stored: Sequence[SourceRow] = ()) -> list[SingleGameSource]:
    families = [family or Family(source.distribution) for source, family in games]
    names = distribution_names(set(families), stored)
    return [dataclasses.replace(source, distribution=names[family]) if family else source for source, family in games]
