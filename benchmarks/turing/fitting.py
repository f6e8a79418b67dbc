"""Fitting the entrants. Each fit is made when it is first needed, and only once."""

import functools
from collections.abc import Hashable, Mapping, Sequence
from typing import TypeVar

from gamut.benchmarks.turing import worker_calls
from gamut.benchmarks.turing.corpus import Plays, plays_of, shapes_of
from gamut.benchmarks.turing.datasets import Unit
from gamut.benchmarks.turing.entrants import Entry
from gamut.benchmarks.turing.imitation import ImitationJob, Imitator
from gamut.benchmarks.turing.kept_play import KeptPlay
from gamut.benchmarks.turing.recordings import Shares
from gamut.benchmarks.turing.referee import Referee, Task, run_named_tasks
from gamut.benchmarks.turing.splits import OuterFold, Splits
from gamut.benchmarks.turing.training import labelled_play, training_job
from gamut.core.progress import progress_bar
from gamut.core.seeds import hashed_seed
from gamut.execution.pool import WorkerPool
from gamut.execution.workers import Worker

Name = TypeVar("Name", bound=Hashable)
Result = TypeVar("Result")


def fit_emulator(referee: Referee, emulator: Entry, units: Sequence[Unit], worker: Worker) -> bytes:
    """A task, which gives the emulator's state."""
    seed = hashed_seed(referee.seed, "fit", emulator.title, [unit.key for unit in units])
    arguments = emulator, seed, shapes_of(units), plays_of(units)
    return referee.call(worker, emulator, "fit", worker_calls.fit_emulator, *arguments)


def _imitate(referee: Referee, imitator: Imitator, job: ImitationJob, worker: Worker) -> Plays:
    (plays,) = imitator.imitate(referee, [job], worker)
    return plays


def _fit_detector(
    referee: Referee, detector: Entry, fold: OuterFold, emulated: Sequence[Sequence[Plays]], worker: Worker
) -> bytes:
    """`emulated` is indexed [inner fold][emulator]."""
    labelled = [labelled_play(fold, inner, plays) for inner, plays in zip(fold.inner, emulated, strict=True)]
    seed = hashed_seed(referee.seed, "fit", detector.title, fold.number)
    return referee.call(worker, detector, "fit", worker_calls.fit_detector, detector, seed, labelled)


class Fitter:
    """`shares` has those of each recorded emulator, by its label."""

    def __init__(
        self,
        splits: Splits,
        shares: Mapping[str, Shares],
        kept: KeptPlay,
        referee: Referee,
        workers: WorkerPool,
        progress: bool,
    ) -> None:
        self._splits = splits
        self._shares = shares
        self._kept = kept
        self._referee = referee
        self._workers = workers
        self._progress = progress
        # By the entrant's label, and then the selection, the occasion or the fold.
        self._emulator_states: dict[tuple[str, int], bytes] = {}
        self._training_play: dict[tuple[str, str], Plays] = {}
        self._detector_states: dict[tuple[str, int], bytes] = {}

    def forget_detectors(self) -> None:
        """They learn from all the emulators, so any change among those spoils them."""
        self._detector_states.clear()

    def _run(self, tasks: Mapping[Name, Task[Result]], results: dict[Name, Result], unit: str) -> None:
        missing = {name: task for name, task in tasks.items() if name not in results}
        if missing:
            with progress_bar(len(missing), unit, shown=self._progress) as bar:
                for name, result in run_named_tasks(self._workers, missing):
                    results[name] = result
                    bar.update()

    def imitators(self, emulators: Sequence[Entry]) -> list[Imitator]:
        selections = self._splits.selections
        fits: dict[tuple[str, int], Task[bytes]] = {
            (emulator.label, number): functools.partial(fit_emulator, self._referee, emulator, units)
            for emulator in emulators
            for number, units in enumerate(selections)
            if emulator.label not in self._shares
        }
        self._run(fits, self._emulator_states, "fits of emulators")
        imitators = []
        for emulator in emulators:
            if emulator.label in self._shares:
                imitators.append(Imitator(emulator, self._splits, shares=self._shares[emulator.label]))
            else:
                states = [self._emulator_states[emulator.label, number] for number in range(len(selections))]
                imitators.append(Imitator(emulator, self._splits, states))
        return imitators

    def make_training_play(self, emulators: Sequence[Entry]) -> None:
        jobs = [training_job(fold, inner) for fold in self._splits.folds for inner in fold.inner]
        lacking = []
        for emulator in emulators:
            for job in jobs:
                if (plays := self._kept.get(emulator, job.occasion)) is not None:
                    self._training_play[emulator.label, job.occasion] = plays
            if any((emulator.label, job.occasion) not in self._training_play for job in jobs):
                lacking.append(emulator)
        tasks: dict[tuple[str, str], Task[Plays]] = {
            (imitator.entry.label, job.occasion): functools.partial(_imitate, self._referee, imitator, job)
            for imitator in self.imitators(lacking)
            for job in jobs
        }
        self._run(tasks, self._training_play, "sets of training play")
        for emulator in lacking:
            for job in jobs:
                self._kept.put(emulator, job.occasion, self._training_play[emulator.label, job.occasion])

    def detector_states(self, detectors: Sequence[Entry], emulators: Sequence[Entry]) -> list[list[bytes]]:
        """Indexed [fold][detector]."""
        self.make_training_play(emulators)
        folds = self._splits.folds
        fits: dict[tuple[str, int], Task[bytes]] = {}
        for fold in folds:
            occasions = [training_job(fold, inner).occasion for inner in fold.inner]
            emulated = [[self._training_play[entry.label, occasion] for entry in emulators] for occasion in occasions]
            for detector in detectors:
                fit = functools.partial(_fit_detector, self._referee, detector, fold, emulated)
                fits[detector.label, fold.number] = fit
        self._run(fits, self._detector_states, "fits of detectors")
        return [[self._detector_states[detector.label, fold.number] for detector in detectors] for fold in folds]
