"""Finding the user's game files, and the distribution that each belongs to."""

import os
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from gamut.core.errors import GamutError, GamutWarning, require
from gamut.core.limits import DEFAULT_SIZE_LIMIT, check_size
from gamut.games.game import Game, contents
from gamut.games.models import table_size
from gamut.generation.arguments import Arguments
from gamut.readers.reading import read
from gamut.suites.manifest import MANIFEST, checksum, read_manifest, strays

_ENDINGS = (".nfg", ".gam", ".agg", ".game", ".npz", ".json", ".gz")
_NOT_OF_THE_DISTRIBUTION = ("g", "random_seed", "f", "output", "players", "actions")


class GameFile(NamedTuple):
    path: str
    definition: str
    actions: tuple[int, ...]
    seed: int | None
    command: str | None
    distribution: str
    flags: frozenset[str]
    """Those of its header's flags that can set one distribution apart from another."""


def definition_of(file: Path) -> str:
    return f"sha256 {checksum(file)}"


def _within(path: Path) -> Iterator[tuple[Path, str | None]]:
    """Each file, with its distribution if a suite's manifest names one."""
    if (path / MANIFEST).is_file():
        if others := strays(path):
            message = f"{path} has files that are not in its manifest, such as {others[0]}. They are left out."
            warnings.warn(message, GamutWarning, stacklevel=1)
        yield from ((path / name, entry.get("distribution")) for name, entry in read_manifest(path).items())
    elif path.is_dir():
        for each in sorted(path.iterdir()):
            is_game = each.suffix.lower() in _ENDINGS and each.is_file()
            if not each.name.startswith(".") and (is_game or (each.is_dir() and not each.is_symlink())):
                yield from _within(each)
    else:
        yield path, None


def _from_header(game: Game) -> tuple[str, frozenset[str]]:
    origin = contents(game).origin
    flags = {name: each.tokens for name, each in Arguments(origin.tokens if origin else ()).by_name.items()}
    others = (" ".join(each) for name, each in flags.items() if name not in _NOT_OF_THE_DISTRIBUTION)
    return "+".join(flags.get("g", ())[1:]), frozenset(others)


def _described(file: Path, distribution: str | None, given: Path) -> GameFile:
    name = os.path.abspath(file)
    if not name.isprintable():
        raise GamutError(f"The name {name!r} is not printable text, which a run must store. Rename the file.")
    game = read(file if str(file) != "-" else name)
    check_size(table_size(game.actions), f"The table of {file}", DEFAULT_SIZE_LIMIT)
    label, flags = (distribution, frozenset[str]()) if distribution else _from_header(game)
    seed = game.seed if (game.seed or 0) < 2**63 else None
    return GameFile(name, definition_of(file), game.actions, seed, game.command, label or given.absolute().name, flags)


def game_files(paths: Sequence[Path]) -> list[GameFile]:
    """A distribution is named by a manifest, a header or the path given, and by any flags that differ within it."""
    found: dict[str, GameFile] = {}
    for path in paths:
        files = [_described(file, distribution, path) for file, distribution in _within(path)]
        require(files, f"{path} holds no game files. Their names must end in {', '.join(_ENDINGS)}.")
        found |= {each.path: each for each in files}
    common: dict[str, frozenset[str]] = {}
    for each in found.values():
        common[each.distribution] = common.get(each.distribution, each.flags) & each.flags
    return [
        each._replace(distribution=" ".join([each.distribution, *sorted(each.flags - common[each.distribution])]))
        for each in found.values()
    ]
