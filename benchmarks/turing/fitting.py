"""Fitting every entrant for every fold."""

import functools
from collections.abc import Iterator, Sequence

from gamut.benchmarks.turing.corpus import Corpus, plays_of, shapes_of
from gamut.benchmarks.turing.entrants import Entry
from gamut.benchmarks.turing.referee import Referee, Task, run_tasks
from gamut.benchmarks.turing.scoring import FittedFold
from gamut.benchmarks.turing.training import Fit, TrainingSet
from gamut.core.progress import progress_bar
from gamut.execution.pool import WorkerPool


class Fitter:
    """It keeps its fits, so that a disqualification repeats only those that it has spoilt."""

    def __init__(self, corpus: Corpus, referee: Referee, workers: WorkerPool, progress: bool) -> None:
        self._corpus = corpus
        self._referee = referee
        self._workers = workers
        self._progress = progress
        self._fits: dict[tuple[int, Entry], Fit] = {}

    def forget(self, disqualified: Entry) -> None:
        if disqualified.side == "emulator":
            self._fits.clear()  # The detectors had learnt from it, and the number of emulators decides how much.
        else:
            self._fits = {key: fit for key, fit in self._fits.items() if fit.entry != disqualified}

    def fitted_folds(self, emulators: Sequence[Entry], detectors: Sequence[Entry]) -> list[FittedFold]:
        total = len(self._corpus.folds) * (len(emulators) + len(detectors))
        with progress_bar(total, "fits", len(self._fits), self._progress) as bar:
            for side in (emulators, detectors):  # In this order, since detectors learn from the emulators' play.
                for fit in run_tasks(self._workers, self._missing_tasks(side, emulators)):
                    self._fits[fit.fold, fit.entry] = fit
                    bar.update()

        fitted = []
        for number, fold in enumerate(self._corpus.folds):
            scored = self._corpus.select(fold.test)
            emulator_states = {entry: self._fits[number, entry].state for entry in emulators}
            detector_states = {entry: self._fits[number, entry].state for entry in detectors}
            fitted.append(FittedFold(number, shapes_of(scored), plays_of(scored), emulator_states, detector_states))
        return fitted

    def _missing_tasks(self, entries: Sequence[Entry], emulators: Sequence[Entry]) -> Iterator[Task[Fit]]:
        for number, fold in enumerate(self._corpus.folds):
            training_set = TrainingSet(number, self._corpus.select(fold.train), len(emulators))
            for entry in entries:
                if (number, entry) in self._fits:
                    continue
                if entry.side == "emulator":
                    yield functools.partial(training_set.fit_emulator, self._referee, entry)
                else:
                    emulator_fits = [self._fits[number, emulator] for emulator in emulators]
                    imitations = [fit.imitations for fit in emulator_fits if fit.imitations]
                    yield functools.partial(training_set.fit_detector, self._referee, entry, imitations)
