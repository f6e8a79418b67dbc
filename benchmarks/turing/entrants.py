"""Emulators and detectors as they are asked for, and as plain data that a worker can load."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

from gamut.benchmarks.runs.record import EntrantRecord
from gamut.benchmarks.turing.corpus import checksum_of
from gamut.benchmarks.turing.data.tidy import read_tidy
from gamut.benchmarks.turing.datasets import Unit
from gamut.benchmarks.turing.detectors import DETECTORS
from gamut.benchmarks.turing.emulators import EMULATORS, ModelForEachGame
from gamut.benchmarks.turing.facts import HUMAN
from gamut.core.errors import require
from gamut.execution.entrants import Entrant, Listed, by_label, entrant_of, has_own_file, refuse_sweep
from gamut.learners.entrant import agent_for

Side = Literal["emulator", "detector"]

_LEARNER = "learner:"
_RECORDED = "recorded:"


@dataclass(frozen=True, eq=False)
class Recorded:
    """The play in a folder, which enters as an emulator."""

    units: Sequence[Unit]


class Entry(NamedTuple):
    """An entrant, with its side and label in this tournament."""

    side: Side
    label: str
    entrant: Entrant
    is_learner: bool = False
    """Whether it is an agent of the learning benchmark, which emulates by playing against itself."""
    recorded: Recorded | None = None

    @property
    def title(self) -> str:
        return f"{self.side} {self.label}"

    @property
    def is_built_in(self) -> bool:
        return self.entrant.built_in is not None

    @property
    def is_own(self) -> bool:
        """Whether it is a user's code or program."""
        return not (self.is_built_in or self.recorded)

    def new_built_in_emulator(self) -> ModelForEachGame[Any]:
        emulator = EMULATORS[str(self.entrant.built_in)].make(**dict(self.entrant.options))
        emulator.held = self.entrant.given
        return emulator

    @property
    def record(self) -> EntrantRecord:
        if self.recorded:
            return EntrantRecord(self.side, self.label, checksum=f"recorded, sha256 {checksum_of(self.recorded.units)}")
        return EntrantRecord.of(self.side, self.label, self.entrant, namespace=_LEARNER if self.is_learner else "")


def entries_of(side: Side, given: object, local: bool) -> list[Entry]:
    return [_entry(side, label, entrant, local) for label, entrant in by_label(given, side).items()]


def stand_in_entry(given: object, local: bool) -> Entry:
    refuse_sweep(given, "stand-in")
    (entry,) = entries_of("emulator", [given], local)
    require(not entry.recorded, "Recorded play needs no stand-in. Give its folder as the data, marked as simulated.")
    return entry


def _entry(side: Side, label: str, listed: Listed, local: bool) -> Entry:
    require(label != HUMAN, f"{HUMAN} names the people. Give the {side} another name.")
    if side == "detector":
        return Entry(side, label, entrant_of(listed, side, DETECTORS, programs=True, local=local))
    if folder := _recorded_folder(listed.given):
        return Entry(side, label, Entrant(), recorded=Recorded(read_tidy(folder)))
    if isinstance(listed.given, str) and listed.given.startswith(_LEARNER):
        agent = agent_for(listed._replace(given=listed.given.removeprefix(_LEARNER)))
        return Entry(side, label, agent, is_learner=True)
    return Entry(side, label, entrant_of(listed, side, EMULATORS, programs=True, local=local))


def _recorded_folder(given: object) -> Path | None:
    """`recorded:Name` stays the class of a user who has a recorded.py, and no such folder."""
    if not (isinstance(given, str) and given.startswith(_RECORDED)):
        return None
    name = given.removeprefix(_RECORDED)
    require(name, f"{_RECORDED} needs a folder in the tidy form, as in {_RECORDED}my-model.")
    folder = Path(name).expanduser()
    is_own_class = re.fullmatch(r"[\w.]+(:.*)?", name) and has_own_file("recorded") and not folder.is_dir()
    return None if is_own_class else folder
