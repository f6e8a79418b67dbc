"""What a tournament keeps besides its ratings: who took part, who won, and how the sources played."""

import dataclasses
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from gamut.analysis.estimates import Estimate
from gamut.core.errors import require
from gamut.execution.failures import FailureKind

if TYPE_CHECKING:
    import pandas

PROTOCOL = 2
"""The version of the rules. Under the first, an emulator could tell training play from scored play."""

HUMAN = "human"
NO_PEOPLE = " (no people)"
"""How the name of any other reference ends."""
SIMULATED = f"simulated{NO_PEOPLE}"

# A source is where play comes from. Along an array's axis of sources, the reference comes before the emulators.
REFERENCE = 0
EMULATED = slice(1, None)

GameKind = Literal["battle", "dilemma", "public goods", "other"]

_RELEASED_REASONS: dict[FailureKind, str] = {
    "timeout": r" s of (CPU|wall time)$",
    "memory": r": (used over \d+ MB|out of memory|MemoryError)",
    "crash": r"killed by SIG|: (its process )?exited with status",
}


def is_reference(source: str) -> bool:
    """Whether the name is that of the people, or of whatever takes their place."""
    return source == HUMAN or source.endswith(NO_PEOPLE)


@dataclass(frozen=True)
class Roster:
    """The names along the axes of the ratings."""

    sources: Sequence[str] = ()
    detectors: Sequence[str] = ()
    datasets: Sequence[str] = ()
    sessions: Sequence[str] = ()
    """Each data set's session."""
    games: Sequence[str] = ()
    """Each data set's game."""

    @property
    def reference(self) -> str:
        """What the emulators imitate: the people, or whatever takes their place."""
        return self.sources[REFERENCE]

    @property
    def emulators(self) -> Sequence[str]:
        return self.sources[EMULATED]

    def has(self, side: str, label: str) -> bool:
        return label in (self.emulators if side == "emulator" else self.detectors)

    @property
    def has_people(self) -> bool:
        return self.reference == HUMAN

    @property
    def reference_in_words(self) -> str:
        return "people" if self.has_people else "the reference"


class LeaderRatings(NamedTuple):
    """The leading detector's mean ratings."""

    leading_emulator: float
    reference: float


@dataclass(frozen=True)
class Verdict:
    """Each list of labels has the leader first, and then those that tie with it."""

    detectors: Sequence[str]
    emulators: Sequence[str]
    score: Estimate
    """The leading detector's."""
    ratings: LeaderRatings
    iterations: int


class Separation(NamedTuple):
    """A feature in which an emulator's groups differ from the reference's."""

    feature: str
    meaning: str
    distance: float
    """Kolmogorov and Smirnov's: 0 if the two distributions are the same, and 1 if they do not overlap."""
    span: tuple[float, float]
    means: Sequence[float]
    histograms: Sequence[Sequence[float]]
    """The shares in equal bins over the span. Like `means`, it has the reference's and then the emulator's."""


@dataclass(frozen=True)
class GameSample:
    """A game, with some of its play to draw. The tables and labels are empty for groups and public goods."""

    row: Sequence[Sequence[float]]
    col: Sequence[Sequence[float]]
    row_labels: Sequence[str]
    col_labels: Sequence[str]
    kind: GameKind
    datasets: Sequence[int]
    """The positions of its data sets in the roster."""
    pairs: Sequence[Sequence[Sequence[int]]]
    """Outcomes as [source][group][round]: cells numbered along the table's rows, or else sums of the actions."""
    note: str = ""
    actions: Sequence[int] = ()
    separating: Sequence[Sequence[Separation]] = ()
    """For each emulator."""
    contributions: Sequence[Sequence[Sequence[float]]] = ()
    """For public goods, the means as [source][data set][round]."""

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "GameSample":
        separating = [[Separation(*fields) for fields in kept] for kept in stored.get("separating", ())]
        return cls(**{**stored, "separating": separating})


@dataclass(frozen=True)
class Behaviour:
    games: Mapping[str, GameSample]
    statistics: Sequence[Sequence[Sequence[float]]]
    """As [source][data set][statistic]."""
    groups: Sequence[int] = ()
    """The number in each data set."""
    copies: Sequence[Sequence[float]] = ()
    """How many of them copy training play in an iteration, as [source][data set]."""
    distinctive_share: float = 0
    """Of the training groups. Only those can be seen to be copied."""
    iterations: int = 0
    """The number that were sampled."""


class GameFit(NamedTuple):
    """An emulator as fitted on all the training data of one game."""

    game: str
    estimates: Mapping[str, Estimate]
    free_parameters: int | None
    bic: float


@dataclass(frozen=True)
class ModelFit:
    """It is empty for an emulator that does not describe itself."""

    games: Sequence[GameFit] = ()
    held_out: Sequence[float] = ()
    """For each scored data set, the log-likelihood of a choice."""
    problem: str = ""
    """How it failed to describe itself, if it did."""

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "ModelFit":
        games = [
            GameFit(game, {name: Estimate(*fields) for name, fields in estimates.items()}, free_parameters, bic)
            for game, estimates, free_parameters, bic in stored["games"]
        ]
        return cls(games, stored["held_out"], stored["problem"])


@dataclass(frozen=True)
class EntrantFailure:
    """What is kept of the failure for which an entrant was disqualified."""

    status: FailureKind
    traceback: str = ""
    output: str = ""
    """The end of what it printed."""

    @classmethod
    def from_reason(cls, reason: str) -> "EntrantFailure":
        """For a run of the first release, which kept only the reason."""
        for status, pattern in _RELEASED_REASONS.items():
            if re.search(pattern, reason):
                return cls(status)
        return cls("error")


@dataclass(frozen=True)
class Facts:
    """Each is empty until the tournament has got that far."""

    roster: Roster = field(default_factory=Roster)
    notes: Sequence[str] = ()
    cautions: Sequence[str] = ()
    """Unlike the notes on the data, they go with the verdict."""
    behaviour: Behaviour | None = None
    verdict: Verdict | None = None
    disqualified: Mapping[str, str] = field(default_factory=dict)
    """The reason, by the entrant's title."""
    failures: Mapping[str, EntrantFailure] = field(default_factory=dict)
    """For the same titles."""
    unable: Mapping[str, str] = field(default_factory=dict)
    """Which game an entrant cannot play and why, by its title."""
    models: Mapping[str, ModelFit] = field(default_factory=dict)
    """By the emulator's label."""
    protocol: int = PROTOCOL

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Facts":
        behaviour = verdict = None
        if fields := stored.get("behaviour"):
            games = {name: GameSample.from_json(sample) for name, sample in fields["games"].items()}
            behaviour = Behaviour(**{**fields, "games": games})
        if fields := stored.get("verdict"):
            score, ratings = Estimate(*fields["score"]), LeaderRatings(*fields["ratings"])
            verdict = Verdict(fields["detectors"], fields["emulators"], score, ratings, fields["iterations"])
        roster = Roster(**(stored.get("roster") or {}))
        disqualified = stored.get("disqualified", {})
        failures = {title: EntrantFailure.from_reason(reason) for title, reason in disqualified.items()}
        failures |= {title: EntrantFailure(**fields) for title, fields in stored.get("failures", {}).items()}
        return cls(
            roster=roster,
            notes=stored.get("notes", ()),
            cautions=stored.get("cautions", ()),
            behaviour=behaviour,
            verdict=verdict,
            disqualified=disqualified,
            failures=failures,
            unable=stored.get("unable", {}),
            models={label: ModelFit.from_json(fields) for label, fields in stored.get("models", {}).items()},
            protocol=stored.get("protocol", 1 if stored else PROTOCOL),
        )

    def as_json(self) -> dict[str, object]:
        return dataclasses.asdict(self)


def facts_of(table: "pandas.DataFrame") -> Facts:
    require("facts" in table.attrs, "This needs a tournament's table from gamut.results, with its attrs.")
    return Facts.from_json(json.loads(table.attrs["facts"]))
