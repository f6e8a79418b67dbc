"""A tournament's phases: fit the entrants, sample their play, and iterate until the winners are clear."""

import dataclasses
import functools
import warnings
from collections.abc import Iterator, Sequence

import numpy as np

from gamut.benchmarks.runs.store import RowSelection, Store
from gamut.benchmarks.turing.behaviour import behaviour_of
from gamut.benchmarks.turing.configuration import TuringConfiguration
from gamut.benchmarks.turing.corpus import Corpus, datasets_of
from gamut.benchmarks.turing.entrants import Entry, Side
from gamut.benchmarks.turing.facts import Behaviour, EntrantFailure, Facts, Roster, Verdict
from gamut.benchmarks.turing.fitting import Fitter
from gamut.benchmarks.turing.ratings import packed_rows, stored_ratings
from gamut.benchmarks.turing.referee import Disqualified, Referee, log_failure, run_tasks
from gamut.benchmarks.turing.scoring import FittedFold, emulate, run_iterations
from gamut.benchmarks.turing.verdict import Means, leaders_of, looks, verdict_of
from gamut.core.checks import as_list
from gamut.core.errors import GamutError, GamutWarning
from gamut.core.progress import progress_bar
from gamut.core.spelling import option
from gamut.execution.pool import WorkerPool

_SAMPLED_ITERATIONS = 10
_ROUNDS_A_TASK = 4_000_000
_MOST_ITERATIONS_A_TASK = 40
_MOST_WITH_OWN_ENTRANTS = 2


class Tournament:
    def __init__(
        self,
        configuration: TuringConfiguration,
        corpus: Corpus,
        entries: Sequence[Entry],
        referee: Referee,
        store: Store,
        workers: WorkerPool,
    ) -> None:
        self._configuration = configuration
        self._corpus = corpus
        self._entries = entries
        self._referee = referee
        self._store = store
        self._workers = workers
        self._facts = Facts.from_json(store.facts)
        self._fitter = Fitter(corpus, referee, workers, configuration.progress)
        self._fitted: list[FittedFold] = []

    def run(self) -> None:
        self._readmit(as_list(self._configuration.retry))
        while True:
            try:
                return self._play_out()
            except Disqualified as disqualification:
                self._disqualify(disqualification.entry, disqualification.reason, disqualification.failure)

    def _readmit(self, statuses: Sequence[str]) -> None:
        """Every rating is then made again, since each depends on who takes part."""
        failures = {title: failure for title, failure in self._facts.failures.items() if failure.status not in statuses}
        if failures != self._facts.failures:
            disqualified = {title: self._facts.disqualified[title] for title in failures}
            self._save(Facts(disqualified=disqualified, failures=failures), removing="all rows")

    def _play_out(self) -> None:
        self._save(dataclasses.replace(self._facts, roster=self._roster(), notes=self._corpus.notes, verdict=None))
        if self._facts.behaviour is None:
            self._save(dataclasses.replace(self._facts, behaviour=self._sample_behaviour()))
        self._save(dataclasses.replace(self._facts, verdict=self._iterate_to_a_verdict()))

    def _disqualify(self, entry: Entry, reason: str, failure: EntrantFailure) -> None:
        """The results become those of a tournament that it never entered."""
        warnings.warn(f"The {entry.title} is disqualified {reason}.", GamutWarning, stacklevel=1)
        log_failure(failure)
        self._fitter.forget(entry)
        self._fitted = []
        disqualified = {**self._facts.disqualified, entry.title: reason}
        failures = {**self._facts.failures, entry.title: failure}
        if entry.side == "emulator":
            # The detectors had learnt from it, so none of their ratings stands.
            facts = Facts(notes=self._facts.notes, disqualified=disqualified, failures=failures)
            self._save(facts, removing="all rows")
        else:
            others = [label for label in self._facts.roster.detectors if label != entry.label]
            roster = dataclasses.replace(self._facts.roster, detectors=others)
            facts = dataclasses.replace(self._facts, roster=roster, disqualified=disqualified, failures=failures)
            self._save(facts, removing={"detector": entry.label})

    def _save(self, facts: Facts, removing: RowSelection | None = None) -> None:
        self._store.set_facts(facts.as_json(), removing)
        self._facts = facts

    def _remaining(self, side: Side) -> list[Entry]:
        disqualified = self._facts.disqualified
        entered = [entry for entry in self._entries if entry.side == side]
        if remaining := [entry for entry in entered if entry.title not in disqualified]:
            return remaining
        reasons = "; ".join(f"{entry.title} {disqualified[entry.title]}" for entry in entered)
        cure = f"Mend the code and use a new folder, or let them in again with {option('retry')}."
        raise GamutError(f"Every {side} is disqualified: {reasons}. {cure}")

    def _roster(self) -> Roster:
        units = self._corpus.scored_units
        return Roster(
            sources=[self._corpus.reference, *(entry.label for entry in self._remaining("emulator"))],
            detectors=[entry.label for entry in self._remaining("detector")],
            datasets=[unit.id for unit in units],
            sessions=[unit.session for unit in units],
            games=[unit.data.game.name for unit in units],
        )

    def _fitted_folds(self) -> list[FittedFold]:
        """Fitted on first need, which a finished run never has."""
        if not self._fitted:
            self._fitted = self._fitter.fitted_folds(self._remaining("emulator"), self._remaining("detector"))
        return self._fitted

    def _sample_behaviour(self) -> Behaviour:
        folds = self._fitted_folds()
        iterations = range(1, min(_SAMPLED_ITERATIONS, self._configuration.iterations) + 1)
        tasks = (functools.partial(emulate, self._referee, fold, iterations) for fold in folds)
        by_fold = {emulated.fold: emulated.plays for emulated in run_tasks(self._workers, tasks)}

        shapes = [shape for fold in folds for shape in fold.shapes]
        reference = datasets_of(shapes, np.concatenate([fold.reference for fold in folds]))
        by_source = [[reference]]
        for emulator in range(len(self._facts.roster.emulators)):
            by_iteration = zip(*(by_fold[fold.number][emulator] for fold in folds), strict=True)
            by_source.append([datasets_of(shapes, np.concatenate(plays)) for plays in by_iteration])
        return behaviour_of(by_source)

    def _iterate_to_a_verdict(self) -> Verdict:
        roster = self._facts.roster
        done = set(self._store.tally("iteration"))
        most = max([self._configuration.iterations, *done])
        with progress_bar(most, "iterations at most", len(done), self._configuration.progress) as bar:
            for look in looks(most):
                missing = [iteration for iteration in range(1, look.iterations + 1) if iteration not in done]
                for finished in self._run_and_store(missing):
                    done.update(finished)
                    bar.update(len(finished))
                # A resumed run may have gone beyond this look already, and then it does not stop here.
                may_stop = self._configuration.stop_early and look.iterations == len(done)
                is_last = look.iterations == most
                if may_stop or is_last:
                    means = Means.of(stored_ratings(self._store, roster).p_human)
                    leaders = leaders_of(means, roster.sessions, look.level)
                    if leaders.are_clear or is_last:
                        return verdict_of(leaders, means, roster, look.iterations)
        raise AssertionError("The last look always gives a verdict.")

    def _run_and_store(self, iterations: Sequence[int]) -> Iterator[Sequence[int]]:
        """Yields them as they finish. The blocks do not depend on the number of jobs, so no rounding does."""
        if not iterations:
            return
        folds = self._fitted_folds()
        size = self._iterations_a_task()
        blocks = (iterations[start : start + size] for start in range(0, len(iterations), size))
        tasks = (functools.partial(run_iterations, self._referee, folds, block) for block in blocks)
        for ratings in run_tasks(self._workers, tasks):
            self._store.add(packed_rows(ratings, self._facts.roster.detectors))
            yield ratings.iterations

    def _iterations_a_task(self) -> int:
        emulators, detectors = self._remaining("emulator"), self._remaining("detector")
        all_built_in = all(entry.is_built_in for entry in emulators + detectors)
        most = _MOST_ITERATIONS_A_TASK if all_built_in else _MOST_WITH_OWN_ENTRANTS
        rounds = len(emulators) * sum(len(unit.data.actions) for unit in self._corpus.scored_units)
        return min(max(_ROUNDS_A_TASK // rounds, 1), most)
