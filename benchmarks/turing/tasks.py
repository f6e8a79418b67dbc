"""The tournament's tasks. Each drives a worker, and turns an entrant's failure into a `Disqualified`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from gamut.benchmarks.turing import worker_calls
from gamut.benchmarks.turing.datasets import Shape
from gamut.benchmarks.turing.entrants import Entry
from gamut.benchmarks.turing.worker_calls import Plays
from gamut.core.arrays import Floats
from gamut.core.errors import GamutError
from gamut.core.seeds import hashed_seed
from gamut.execution.isolation import CAN_FORK
from gamut.execution.workers import CallFailed, Limits, Worker

Result = TypeVar("Result")
Fitted = Mapping[Entry, bytes]

_IMPORT_SECONDS = 600


class Disqualified(Exception):
    def __init__(self, entry: Entry, reason: str) -> None:
        super().__init__(entry, reason)
        self.entry, self.reason = entry, reason


class Referee(NamedTuple):
    seed: int
    limits: Limits
    """For one step of a user's entrant."""

    def call(self, worker: Worker, entry: Entry, when: str, step: Callable[..., Result], *arguments: Any) -> Result:
        ours = entry.entrant.built_in is not None
        try:
            worker.call(worker_calls.prepare, entry, limits=Limits(wall_seconds=_IMPORT_SECONDS))
            return worker.call(
                step, *arguments, limits=Limits(memory_bytes=self.limits.memory_bytes) if ours else self.limits
            )
        except (CallFailed, GamutError) as failure:
            if ours:
                raise GamutError(f"The {entry.title} failed {when}: {failure}. The same command resumes.") from None
            raise Disqualified(entry, f"{when}: {failure}") from None
        finally:
            if entry.entrant.code and not CAN_FORK:
                worker.restart()

    def play(
        self, worker: Worker, entry: Entry, state: bytes, shapes: Sequence[Shape], keys: Sequence[Any]
    ) -> list[Plays]:
        """One play for each key. Its seed follows from the emulator's name and the key, and from nothing else."""
        seeds = [hashed_seed(self.seed, "play", entry.label, key) for key in keys]
        batches = [seeds] if entry.entrant.built_in else [[seed] for seed in seeds]
        return [
            each
            for batch in batches
            for each in self.call(worker, entry, "in play", worker_calls.play, entry, state, shapes, batch)
        ]


def guarded(task: Callable[[Worker], Result], worker: Worker) -> Result | Disqualified:
    """The job of every task."""
    try:
        return task(worker)
    except Disqualified as verdict:
        return verdict


def stand_in(referee: Referee, entry: Entry, shapes: Sequence[Shape], worker: Worker) -> Plays:
    """It has no people to be fitted to."""
    state = referee.call(worker, entry, "in fit", worker_calls.fit, entry, referee.seed, [])
    return referee.play(worker, entry, state, shapes, ["stand-in"])[0]


class Heat(NamedTuple):
    """One fold's scored data sets, and the entrants as they were fitted without them."""

    fold: int
    shapes: Sequence[Shape]
    people: Plays
    emulators: Fitted
    detectors: Fitted

    def machine_plays(self, referee: Referee, iterations: Sequence[int], worker: Worker) -> list[list[Plays]]:
        """As [emulator][iteration]."""
        keys = [[iteration, self.fold] for iteration in iterations]
        return [referee.play(worker, entry, state, self.shapes, keys) for entry, state in self.emulators.items()]

    def ratings(self, referee: Referee, iterations: Sequence[int], worker: Worker) -> Floats:
        """As [detector, iteration, source, data set]."""
        machines = list(zip(*self.machine_plays(referee, iterations, worker), strict=True))
        found: dict[Entry, Floats] = {}
        if ours := {entry: state for entry, state in self.detectors.items() if entry.entrant.built_in}:
            plays = [self.people, *(each for sources in machines for each in sources)]
            rated = referee.call(
                worker, next(iter(ours)), "in rate", worker_calls.rate_all, list(ours.values()), self.shapes, plays
            )
            for entry, each in zip(ours, rated, strict=True):
                people = np.tile(each[0], (len(iterations), 1, 1))
                found[entry] = np.hstack([people, each[1:].reshape(len(iterations), len(self.emulators), -1)])
        for entry in (entry for entry in self.detectors if entry not in ours):
            rows = []
            for iteration, sources in zip(iterations, machines, strict=True):
                seed = hashed_seed(referee.seed, "rate", entry.label, iteration, self.fold)
                given = entry, self.detectors[entry], self.shapes, [self.people, *sources], seed
                rows.append(referee.call(worker, entry, "in rate", worker_calls.rate_shuffled, *given))
            found[entry] = np.array(rows)
        return np.array([found[entry] for entry in self.detectors])


def iterate(
    referee: Referee, heats: Sequence[Heat], iterations: Sequence[int], worker: Worker
) -> tuple[Sequence[int], Floats]:
    """The ratings as [detector, iteration, source, data set], with the data sets fold after fold."""
    return iterations, np.concatenate([heat.ratings(referee, iterations, worker) for heat in heats], axis=3)


def sample(referee: Referee, heat: Heat, iterations: Sequence[int], worker: Worker) -> tuple[int, list[list[Plays]]]:
    return heat.fold, heat.machine_plays(referee, iterations, worker)
