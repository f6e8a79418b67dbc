"""A tournament's phases: admit the entrants, sample their play, iterate until the winners are clear, and explain."""

import dataclasses
import functools
import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gamut.benchmarks.runs.plan import log
from gamut.benchmarks.runs.record import EntrantRecord
from gamut.benchmarks.runs.store import RowSelection, Store
from gamut.benchmarks.turing import cautions
from gamut.benchmarks.turing.abilities import refusal_behind, stated_refusal
from gamut.benchmarks.turing.announcement import absences
from gamut.benchmarks.turing.behaviour import behaviour_of
from gamut.benchmarks.turing.configuration import TuringConfiguration
from gamut.benchmarks.turing.corpus import Corpus, datasets_of, shapes_of
from gamut.benchmarks.turing.entrants import Entry, Side
from gamut.benchmarks.turing.facts import Behaviour, Facts, ModelFit, Roster, Verdict
from gamut.benchmarks.turing.fitting import Fitter
from gamut.benchmarks.turing.imitation import Imitator
from gamut.benchmarks.turing.kept_play import KeptPlay
from gamut.benchmarks.turing.model_fits import model_fit
from gamut.benchmarks.turing.ratings import packed_rows, stored_ratings
from gamut.benchmarks.turing.recordings import Shares, TooFewRecordings, shares_of
from gamut.benchmarks.turing.referee import Disqualified, Referee, Task, log_failure, run_named_tasks, run_tasks
from gamut.benchmarks.turing.scoring import Block, PlayByOccasion, emulate, run_block, scored_occasion
from gamut.benchmarks.turing.splits import splits_of
from gamut.benchmarks.turing.verdict import Means, leaders_of, looks, verdict_of
from gamut.core.checks import as_list
from gamut.core.errors import GamutError, GamutWarning
from gamut.core.progress import progress_bar
from gamut.core.seeds import hashed_seed
from gamut.core.spelling import option
from gamut.core.text import printable
from gamut.execution.pool import WorkerPool

_SAMPLED_ITERATIONS = 10
_ROUNDS_PER_TASK = 4_000_000
_MOST_ITERATIONS_PER_TASK = 40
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
        # No entrant is given all the data, so none can work out what a seed is for.
        self._referee = referee._replace(seed=hashed_seed(referee.seed, corpus.checksum))
        self._store = store
        self._workers = workers
        self._facts = Facts.from_json(store.facts)
        self._splits = splits_of(corpus)
        self._kept = KeptPlay(store)
        self._shares: dict[str, Shares] = {}
        self._fitter = Fitter(self._splits, self._shares, self._kept, self._referee, workers, configuration.progress)

    def run(self, replaced: Sequence[EntrantRecord]) -> None:
        """`replaced` has the entrants that did not take part, and have since been changed or dropped."""
        self._readmit(as_list(self._configuration.retry), replaced)
        while True:
            try:
                return self._play_out()
            except Disqualified as disqualification:
                self._leave_out(disqualification)

    def _save(self, removing: RowSelection | None = None, **changes: Any) -> None:
        facts = dataclasses.replace(self._facts, **changes)
        self._store.set_facts(facts.as_json(), removing)
        self._facts = facts

    def _readmit(self, statuses: Sequence[str], replaced: Sequence[EntrantRecord]) -> None:
        """Forget what kept out the entrants that are retried or replaced, so that they join as new ones do."""
        for entrant in replaced:
            if entrant.role == "detector":
                self._store.remove_rows({"detector": entrant.label})
        facts, titles = self._facts, {entrant.title for entrant in replaced}
        failures = {
            title: failure
            for title, failure in facts.failures.items()
            if failure.status not in statuses and title not in titles
        }
        self._save(
            failures=failures,
            disqualified={title: facts.disqualified[title] for title in failures},
            unable={title: reason for title, reason in facts.unable.items() if title not in titles and not statuses},
            models={
                label: model
                for label, model in facts.models.items()
                if label in facts.roster.emulators and not (model.problem and statuses)
            },
        )

    def _play_out(self) -> None:
        self._leave_out_the_unable()
        self._admit_emulators()
        self._admit_detectors()
        sampled = min(_SAMPLED_ITERATIONS, self._configuration.iterations)
        if self._facts.behaviour is None or self._facts.behaviour.iterations < sampled:
            self._save(behaviour=self._sample_behaviour(range(1, sampled + 1)))
        self._save(verdict=None)
        self._save(verdict=self._iterate_to_a_verdict())
        self._save(models={**self._facts.models, **self._new_model_fits()})

    def _leave_out_the_unable(self) -> None:
        entries = self._remaining("emulator") + self._remaining("detector")
        tasks: dict[str, Task[str | None]] = {
            entry.title: functools.partial(stated_refusal, self._referee, entry, self._corpus.games)
            for entry in entries
            if not self._facts.roster.has(entry.side, entry.label)
        }
        reasons = dict(run_named_tasks(self._workers, tasks))
        for entry in entries:
            if entry.recorded and entry.label not in self._shares:
                try:
                    self._shares[entry.label] = shares_of(entry.recorded.units, self._corpus)
                except TooFewRecordings as reason:
                    reasons[entry.title] = str(reason)
            if refusal := reasons.get(entry.title):
                self._withdraw(entry, unable={**self._facts.unable, entry.title: refusal})

    def _leave_out(self, disqualification: Disqualified) -> None:
        entry, facts = disqualification.entry, self._facts
        trial = functools.partial(refusal_behind, disqualification, self._referee, self._corpus.games)
        (refusal,) = run_tasks(self._workers, [trial])
        if refusal:
            self._withdraw(entry, unable={**facts.unable, entry.title: refusal})
        else:
            disqualified = {**facts.disqualified, entry.title: disqualification.reason}
            failures = {**facts.failures, entry.title: disqualification.failure}
            self._withdraw(entry, disqualified=disqualified, failures=failures)
        log_failure(disqualification.failure)

    def _withdraw(self, entry: Entry, **reasons: Mapping[str, object]) -> None:
        """The results become those of a tournament that it never entered."""
        roster = self._facts.roster
        if entry.side == "detector":
            others = [label for label in roster.detectors if label != entry.label]
            roster = dataclasses.replace(roster, detectors=others)
            self._save({"detector": entry.label}, roster=roster, **reasons)
        elif entry.label in roster.emulators:
            self._start_afresh(Roster(), **reasons)
        else:
            self._save(None, **reasons)
        warnings.warn(absences(self._facts)[entry.title], GamutWarning, stacklevel=1)

    def _start_afresh(self, roster: Roster, **changes: object) -> None:
        """Detectors learn from all the emulators, so no rating stands once those change."""
        self._fitter.forget_detectors()
        self._save("all rows", roster=roster, behaviour=None, verdict=None, **changes)

    def _remaining(self, side: Side) -> list[Entry]:
        """Emulators keep the order of the stored ratings."""
        absent = absences(self._facts)
        entered = [entry for entry in self._entries if entry.side == side]
        remaining = [entry for entry in entered if entry.title not in absent]
        if not remaining:
            are_disqualified = all(entry.title in self._facts.disqualified for entry in entered)
            problem = f"Every {side} is disqualified" if are_disqualified else f"No {side} is left"
            reasons = " ".join(absent[entry.title] for entry in entered)
            cure = f"Name another {side}."
            if are_disqualified:
                cure = f"Mend the code, or let them in again as they are with {option('retry')}."
            raise GamutError(f"{problem}. {reasons} {cure}")
        stored = list(self._facts.roster.emulators)
        if side == "emulator" and {entry.label for entry in remaining} == set(stored):
            remaining.sort(key=lambda entry: stored.index(entry.label))
        return remaining

    def _admit_emulators(self) -> None:
        emulators = self._remaining("emulator")
        labels = [entry.label for entry in emulators]
        if labels == list(self._facts.roster.emulators):
            return
        self._fitter.make_training_play(emulators)  # A newcomer that fails here has cost no ratings.
        units = self._corpus.scored_units
        roster = Roster(
            sources=[self._corpus.reference, *labels],
            datasets=[unit.id for unit in units],
            sessions=[unit.session for unit in units],
            games=[unit.data.game.name for unit in units],
        )
        stored, wanted = len(self._store.tally("iteration")), self._configuration.iterations
        if stored > wanted:
            log.warning(
                f"With other emulators, the {stored:,} stored iterations no longer stand. At most {wanted:,} are rated "
                f"again, unless you raise {option('iterations')}."
            )
        self._start_afresh(roster, notes=self._corpus.notes, cautions=list(self._cautions(emulators)))

    def _cautions(self, emulators: Sequence[Entry]) -> Iterator[str]:
        for label, shares in self._shares.items():
            yield from cautions.on_recordings(label, shares, self._corpus)
        if any(entry.is_own for entry in emulators):
            yield from cautions.on_own_emulators(self._corpus, self._splits)

    def _admit_detectors(self) -> None:
        """A newcomer joins the roster once it has rated all the stored iterations."""
        detectors = self._remaining("detector")
        stored = set(self._store.tally("iteration"))
        for detector in detectors:
            if missing := sorted(stored - self._store.values("iteration", {"detector": detector.label})):
                with progress_bar(len(missing), "iterations", shown=self._configuration.progress) as bar:
                    for finished in self._run_and_store(missing, [detector]):
                        bar.update(len(finished))
        self._save(roster=dataclasses.replace(self._facts.roster, detectors=[entry.label for entry in detectors]))

    def _blocks(self, iterations: Sequence[int], size: int) -> Iterator[Block]:
        """An emulator is fitted only if some of its play is not kept."""
        emulators, folds = self._remaining("emulator"), self._splits.folds

        def occasions(block: Sequence[int]) -> list[str]:
            return [scored_occasion(fold, iteration) for fold in folds for iteration in block]

        def kept(block: Sequence[int]) -> PlayByOccasion:
            wanted = [(entry, occasion) for entry in emulators if entry.is_own for occasion in occasions(block)]
            found = {(entry.label, occasion): self._kept.get(entry, occasion) for entry, occasion in wanted}
            return {key: plays for key, plays in found.items() if plays is not None}

        to_play = [
            entry
            for entry in emulators
            if not all(self._kept.has(entry, occasion) for occasion in occasions(iterations))
        ]
        fitted = {imitator.entry.label: imitator for imitator in self._fitter.imitators(to_play)}
        imitators = [fitted.get(entry.label, Imitator(entry, self._splits)) for entry in emulators]
        blocks = [iterations[start : start + size] for start in range(0, len(iterations), size)]
        return (Block(block, folds, imitators, kept(block)) for block in blocks)

    def _keep(self, play: PlayByOccasion) -> None:
        emulators = {entry.label: entry for entry in self._remaining("emulator")}
        for (label, occasion), plays in play.items():
            self._kept.put(emulators[label], occasion, plays)

    def _sample_behaviour(self, iterations: Sequence[int]) -> Behaviour:
        blocks = self._blocks(iterations, _MOST_WITH_OWN_ENTRANTS)
        played: PlayByOccasion = {}
        for play in run_tasks(self._workers, (functools.partial(emulate, self._referee, block) for block in blocks)):
            self._keep(play)
            played |= play

        by_source = [[[unit.data for unit in self._corpus.scored_units]]]
        for label in self._facts.roster.emulators:
            by_source.append([])
            for iteration in iterations:
                datasets = []
                for fold in self._splits.folds:
                    datasets += datasets_of(shapes_of(fold.scored), played[label, scored_occasion(fold, iteration)])
                by_source[-1].append(datasets)
        return behaviour_of(by_source, self._splits)

    def _iterate_to_a_verdict(self) -> Verdict:
        roster, detectors = self._facts.roster, self._remaining("detector")
        done = set(self._store.tally("iteration"))
        most = max([self._configuration.iterations, *done])
        if len(done) < min(most, next(looks(most)).iterations):
            self._fitter.detector_states(detectors, self._remaining("emulator"))  # Under a progress bar of its own.
        with progress_bar(most, "iterations at most", len(done), self._configuration.progress) as bar:
            for look in looks(most):
                missing = [iteration for iteration in range(1, look.iterations + 1) if iteration not in done]
                for finished in self._run_and_store(missing, detectors):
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

    def _run_and_store(self, iterations: Sequence[int], detectors: Sequence[Entry]) -> Iterator[Sequence[int]]:
        """Yields them as they finish. The blocks do not depend on the number of jobs, so no rounding does."""
        if not iterations:
            return
        states = self._fitter.detector_states(detectors, self._remaining("emulator"))
        blocks = self._blocks(iterations, self._iterations_a_task(detectors))
        tasks = (functools.partial(run_block, self._referee, block, detectors, states) for block in blocks)
        for ratings, new_play in run_tasks(self._workers, tasks):
            self._keep(new_play)
            self._store.add(packed_rows(ratings, [detector.label for detector in detectors]))
            yield ratings.iterations

    def _iterations_a_task(self, detectors: Sequence[Entry]) -> int:
        emulators = self._remaining("emulator")
        has_own_entrants = any(entry.is_own for entry in [*emulators, *detectors])
        most = _MOST_WITH_OWN_ENTRANTS if has_own_entrants else _MOST_ITERATIONS_PER_TASK
        rounds = len(emulators) * sum(len(unit.data.actions) for unit in self._corpus.scored_units)
        return min(max(_ROUNDS_PER_TASK // rounds, 1), most)

    def _new_model_fits(self) -> dict[str, ModelFit]:
        """Describe the emulators that lack it. This comes last, since it shows them the play that is scored."""
        emulators = [entry for entry in self._remaining("emulator") if entry.label not in self._facts.models]
        tasks: dict[str, Task[ModelFit]] = {
            imitator.entry.label: functools.partial(model_fit, self._referee, imitator, self._corpus)
            for imitator in self._fitter.imitators(emulators)
        }
        fits = dict(sorted(run_named_tasks(self._workers, tasks)))
        for label, fit in fits.items():
            if fit.problem:
                log.warning(
                    printable(f"The emulator {label} is missing from the tables of models: it failed {fit.problem}.")
                )
        return fits
