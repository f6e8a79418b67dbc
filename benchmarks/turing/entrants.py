"""Emulators and detectors as they are asked for, and as plain data that a worker can load."""

from typing import Literal, NamedTuple

from gamut.benchmarks.runs.record import EntrantRecord
from gamut.benchmarks.turing.detectors import DETECTORS
from gamut.benchmarks.turing.emulators import EMULATORS
from gamut.benchmarks.turing.facts import HUMAN
from gamut.core.errors import require
from gamut.execution.entrants import Entrant, Listed, by_label, entrant_of, refuse_sweep
from gamut.learners.entrant import agent_for

Side = Literal["emulator", "detector"]

_LEARNER = "learner:"


class Entry(NamedTuple):
    """An entrant, with its side and label in this tournament."""

    side: Side
    label: str
    entrant: Entrant
    is_learner: bool = False
    """Whether it is an agent of the learning benchmark, which emulates by playing against itself."""

    @property
    def title(self) -> str:
        return f"{self.side} {self.label}"

    @property
    def is_built_in(self) -> bool:
        return self.entrant.built_in is not None

    @property
    def record(self) -> EntrantRecord:
        return EntrantRecord.of(self.side, self.label, self.entrant, namespace=_LEARNER if self.is_learner else "")


def entries_of(side: Side, given: object, local: bool) -> list[Entry]:
    return [_entry(side, label, entrant, local) for label, entrant in by_label(given, side).items()]


def stand_in_entry(given: object, local: bool) -> Entry:
    refuse_sweep(given, "stand-in")
    (entry,) = entries_of("emulator", [given], local)
    return entry


def _entry(side: Side, label: str, listed: Listed, local: bool) -> Entry:
    require(label != HUMAN, f"{HUMAN} names the people. Give the {side} another name.")
    if side == "detector":
        return Entry(side, label, entrant_of(listed, side, DETECTORS, programs=True, local=local))
    if isinstance(listed.given, str) and listed.given.startswith(_LEARNER):
        agent = agent_for(listed._replace(given=listed.given.removeprefix(_LEARNER)))
        return Entry(side, label, agent, is_learner=True)
    return Entry(side, label, entrant_of(listed, side, EMULATORS, programs=True, local=local))
