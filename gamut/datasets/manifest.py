"""A data set's manifest.json: what belongs in the folder, and how much of that has been written."""

import dataclasses
import json
from pathlib import Path
from typing import Any

from gamut.core.errors import GamutError
from gamut.core.files import output, require_known_version
from gamut.datasets.array_files import RowType
from gamut.datasets.fingerprints import FINGERPRINT

MANIFEST = "manifest.json"
TRAIN, TEST = "train", "test"
PAYOFFS, SEEDS, FINGERPRINTS = "payoffs.npy", "seeds.npy", "fingerprints.npy"
REGRETS, SOLVED = "regrets.npy", "solved.npy"
_VERSION = 1
_DOUBLE = "<f8"


def strategies_file(player: int) -> str:
    """Players count from 0, as in `found.profiles`."""
    return f"strategies-{player}.npy"


@dataclasses.dataclass
class Part:
    """The training games of one distribution and size, or its test games."""

    games: int = 0
    distinct: int | None = None
    """None until they are all written."""
    labelled: int = 0
    """How many of the games have been through the solver."""
    unsolved: int = 0
    sha256: dict[str, str] = dataclasses.field(default_factory=dict)
    """By the file's name."""


@dataclasses.dataclass
class Entry:
    """One distribution at one size."""

    command: str
    """With `-random_seed` and one of the stored seeds, it makes that game."""
    seed: int
    """The base seed."""
    actions: tuple[int, ...]
    instances: int
    has_equilibria: bool
    parts: dict[str, Part]

    @property
    def written(self) -> int:
        """The parts hold this many games between them, which are the first instances."""
        return sum(part.games for part in self.parts.values())

    @property
    def labelled(self) -> int:
        return sum(part.labelled for part in self.parts.values())

    @property
    def distinct(self) -> int:
        """Once all its games are written."""
        return sum(part.distinct or 0 for part in self.parts.values())

    @property
    def game_files(self) -> dict[str, RowType]:
        """Those that have a row for each of a part's `games`, by name."""
        table = RowType(_DOUBLE, (len(self.actions), *self.actions))
        return {PAYOFFS: table, SEEDS: RowType("<i8"), FINGERPRINTS: RowType(FINGERPRINT)}

    @property
    def label_files(self) -> dict[str, RowType]:
        """Those that have a row for each of a part's `labelled` games, by name."""
        if not self.has_equilibria:
            return {}
        strategies = {strategies_file(player): RowType(_DOUBLE, (count,)) for player, count in enumerate(self.actions)}
        return {**strategies, REGRETS: RowType(_DOUBLE), SOLVED: RowType("|b1")}

    @property
    def missing_bytes(self) -> int:
        game_bytes, label_bytes = (
            sum(row_type.size_in_bytes for row_type in files.values()) for files in (self.game_files, self.label_files)
        )
        return (self.instances - self.written) * game_bytes + (self.instances - self.labelled) * label_bytes


@dataclasses.dataclass
class Manifest:
    test_share: float
    entries: dict[str, Entry]
    """By their stems, which name their folders, such as 2x8/RandomGame."""


def read_manifest(folder: Path) -> Manifest | None:
    """None if the folder has none."""
    path = folder / MANIFEST
    if not path.exists():
        return None
    try:
        stored = json.loads(path.read_bytes())
        require_known_version(stored["version"], _VERSION, folder)
        entries = {stem: _entry(fields) for stem, fields in stored["entries"].items()}
        return Manifest(_share(stored["test_share"]), entries)
    except GamutError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError):
        raise GamutError(f"{path} is damaged, or is not a data set's. Write the data set to another folder.") from None


def _entry(fields: dict[str, Any]) -> Entry:
    parts = {name: _part(**part) for name, part in fields["parts"].items()}
    actions = tuple(map(_count, fields["actions"]))
    instances = _count(fields["instances"])
    return Entry(str(fields["command"]), fields["seed"], actions, instances, bool(fields["has_equilibria"]), parts)


def _part(games: int, distinct: int | None, labelled: int, unsolved: int, sha256: dict[str, str]) -> Part:
    distinct = None if distinct is None else _count(distinct)
    return Part(_count(games), distinct, _count(labelled), _count(unsolved), dict(sha256))


def _share(value: float) -> float:
    if not 0 <= value < 1:
        raise ValueError(value)
    return float(value)


def _count(value: object) -> int:
    if type(value) is not int or value < 0:
        raise ValueError(value)
    return value


def write_manifest(folder: Path, manifest: Manifest) -> None:
    with output(folder / MANIFEST) as file:
        file.write(json.dumps({"version": _VERSION, **dataclasses.asdict(manifest)}, indent=1).encode() + b"\n")
