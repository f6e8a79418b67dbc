"""The options of the Turing Tournament."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gamut.benchmarks.runs.declaration import Configuration, retry_field
from gamut.benchmarks.turing.protocols import Detector, Emulator
from gamut.core.checks import as_list
from gamut.core.errors import GamutError, listing, require
from gamut.core.files import PathLike
from gamut.core.options import Flag, cap_field, count_field, field, seed_field
from gamut.core.spelling import option
from gamut.execution.entrants import Entrants
from gamut.execution.failures import FAILURE_KINDS

Data = PathLike | Sequence[PathLike]
"""Folders in the tidy form, or names of studies."""
EmulatorClass = Callable[[], Emulator]
DetectorClass = Callable[[], Detector]

CLASSICAL = ("fictitious-play", "cournot", "reinforcement", "ewa", "mixed")
DEFAULT_EMULATORS = (*CLASSICAL, "automata", "memory-k", "conditional-cooperator", "evolutionary")
DEFAULT_DETECTORS = ("nash", "payoff-dominant", "payoff-change", "coordination", "classifier", "network")


class StandInDesign(NamedTuple):
    """How much a stand-in plays: in each session, so many pairs play each game for so many rounds."""

    sessions: int
    pairs: int
    rounds: int


_DEFAULT = StandInDesign(sessions=10, pairs=8, rounds=24)
_LARGEST_DESIGN = 10_000
_ENTRANT_HELP = "NAME[:option=value], module:Class or 'cmd:PROGRAM'"
_UNPLAYED = "a pool that nobody has played"


@dataclass(frozen=True, kw_only=True)
class TuringConfiguration(Configuration):
    data: Data | None = field(
        None, Flag("folders in the tidy form, or 'gamut list studies'", "DIR|NAME", many=True, required=True)
    )
    test_data: Data | None = field(
        None, Flag("fit on --data and score on this (default: cross-fit)", "DIR|NAME", many=True)
    )
    emulators: Entrants[EmulatorClass] | None = field(
        None,
        Flag(
            f"{_ENTRANT_HELP}; learner:NAME; or recorded:DIR (default: all built-in ones that can play)",
            "EMULATOR",
            many=True,
        ),
    )
    detectors: Entrants[DetectorClass] | None = field(
        None, Flag(f"{_ENTRANT_HELP} (default: all of 'gamut list detectors')", "DETECTOR", many=True)
    )
    iterations: int = count_field(1000, "the most iterations")
    stop_early: bool = field(True, Flag("go on even when the winners are clear", turned_off_by="no_early_stop"))
    seed: int = seed_field(0, "the base seed")
    cap: float = cap_field(60, "one step of your own entrant")
    retry: str | Sequence[str] | None = retry_field("let in again those disqualified so", FAILURE_KINDS)
    stand_in: str | EmulatorClass | None = field(
        None, Flag("let it take the people's place", "EMULATOR", heading=_UNPLAYED)
    )
    sessions: int | None = count_field(None, f"the stand-in's (default: {_DEFAULT.sessions})", heading=_UNPLAYED)
    pairs: int | None = count_field(None, f"or larger groups (default: {_DEFAULT.pairs})", heading=_UNPLAYED)
    rounds: int | None = count_field(None, f"the stand-in's (default: {_DEFAULT.rounds})", heading=_UNPLAYED)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.stand_in is not None:
            cross_fitted = f"A stand-in's sessions are cross-fitted, so it takes no {option('test_data')}."
            require(not as_list(self.test_data), cross_fitted)
        elif self.sessions or self.pairs or self.rounds:
            design = listing(map(option, StandInDesign._fields))
            raise GamutError(f"{design} go with {option('stand_in')}. Data has its own shape.")
        for name, count in self.design._asdict().items():
            require(count <= _LARGEST_DESIGN, f"{option(name)} must be in 1..{_LARGEST_DESIGN}, not {count}.")

    @property
    def design(self) -> StandInDesign:
        return StandInDesign(
            self.sessions or _DEFAULT.sessions, self.pairs or _DEFAULT.pairs, self.rounds or _DEFAULT.rounds
        )
