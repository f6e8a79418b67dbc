"""Emulators and detectors as they are asked for, and as plain data that a worker can load."""

from typing import NamedTuple

from gamut.benchmarks.turing.detectors import DETECTORS
from gamut.benchmarks.turing.emulators import EMULATORS
from gamut.core.errors import require
from gamut.execution.entrants import Entrant, entrant_of, labelled
from gamut.learners.entrant import agent_for

CLASSICAL = ("fictitious-play", "cournot", "reinforcement", "ewa", "mixed")
DEFAULT_EMULATORS = (*CLASSICAL, "automata", "memory-k")
DEFAULT_DETECTORS = ("nash", "payoff-dominant", "payoff-change", "coordination", "classifier", "network")
_LEARNER = "learner:"


class Entry(NamedTuple):
    kind: str
    """emulator or detector"""
    label: str
    entrant: Entrant
    is_learner: bool = False

    @property
    def title(self) -> str:
        return f"{self.kind} {self.label}"

    @property
    def definition(self) -> str:
        return _LEARNER * self.is_learner + self.entrant.definition


def entries(kind: str, given: object, local: bool) -> list[Entry]:
    found = []
    for label, each in labelled(given, kind).items():
        require(label != "human", f"human names the people. Give the {kind} another name.")
        if kind == "emulator" and isinstance(each, str) and each.startswith(_LEARNER):
            found.append(Entry(kind, label, agent_for(each.removeprefix(_LEARNER)), is_learner=True))
        else:
            registry = EMULATORS if kind == "emulator" else DETECTORS
            found.append(Entry(kind, label, entrant_of(each, kind, registry, programs=True, local=local)))
    return found
