"""The tournament's plan: its entrants and corpus, and what a run's folder records of them."""

import dataclasses
import functools

from gamut.benchmarks.runs.plan import Plan, log
from gamut.benchmarks.runs.record import EntrantRecord, RunRecord
from gamut.benchmarks.runs.store import Store
from gamut.benchmarks.turing import worker_calls
from gamut.benchmarks.turing.abilities import built_in_refusal, stated_refusal
from gamut.benchmarks.turing.configuration import DEFAULT_DETECTORS, DEFAULT_EMULATORS, TuringConfiguration
from gamut.benchmarks.turing.corpus import Corpus, Plays, datasets_of, shapes_of
from gamut.benchmarks.turing.corpus_loading import blank_corpus, corpus_from_folders
from gamut.benchmarks.turing.entrants import Entry, entries_of, stand_in_entry
from gamut.benchmarks.turing.facts import PROTOCOL, Facts
from gamut.benchmarks.turing.referee import Disqualified, Referee, log_failure, run_tasks
from gamut.benchmarks.turing.tournament import Tournament
from gamut.core.errors import GamutError, require
from gamut.core.extras import require_installed
from gamut.core.seeds import hashed_seed
from gamut.core.text import printable
from gamut.execution.options import ExecutionOptions
from gamut.execution.pool import WorkerPool
from gamut.execution.workers import Worker


class TuringPlan(Plan):
    def __init__(self, configuration: TuringConfiguration) -> None:
        require_installed("The Turing Tournament", "numba", "sklearn", "pandas", "cloudpickle")
        self.execution = configuration.part(ExecutionOptions)
        self._configuration = configuration
        local = self.execution.is_local
        self._referee = Referee(configuration.seed, self.execution.limits(configuration.cap), local)

        emulators = DEFAULT_EMULATORS if configuration.emulators is None else configuration.emulators
        detectors = DEFAULT_DETECTORS if configuration.detectors is None else configuration.detectors
        self._entries = entries_of("emulator", emulators, local) + entries_of("detector", detectors, local)

        self._stand_in = None
        if configuration.stand_in is None:
            self._corpus = corpus_from_folders(configuration.data, configuration.test_data, configuration.progress)
        else:
            self._stand_in = stand_in_entry(configuration.stand_in, local)
            self._corpus = blank_corpus(configuration.data, self._stand_in.label, configuration.design)
        if configuration.emulators is None:
            games = self._corpus.games
            self._entries = [
                entry for entry in self._entries if entry.side == "detector" or not built_in_refusal(entry, games)
            ]

        entrants = [entry.record for entry in self._entries]
        if self._stand_in:
            entrants.append(dataclasses.replace(self._stand_in.record, role="stand-in", label=""))
        settings = {
            **_corpus_settings(self._corpus),
            **configuration.fixed_values(),
            "entrants": ", ".join(entry.title for entry in self._entries),
            "protocol": PROTOCOL,
        }
        self.record = RunRecord(settings, entrants=entrants)
        self._replaced: list[EntrantRecord] = []

    def prepare(self, workers: WorkerPool) -> None:
        for note in self._corpus.notes:
            log.info(printable(note))
        if self._stand_in:
            self._corpus = _played_by(self._stand_in, self._corpus, self._referee, workers)

    def record_to_join(self, store: Store) -> RunRecord:
        """Entrants may be added. One that has not taken part may also be changed, or dropped."""
        if "protocol" not in store.record.settings:
            raise GamutError(
                f"{store.folder} was played under the first protocol, which an emulator could game, so it is not "
                "continued. It still opens and reports. Use another folder."
            )
        roster = Facts.from_json(store.facts).roster
        wanted = {entrant.title: entrant for entrant in self.record.entrants}
        entrants = []
        for stored in store.record.entrants:
            entrant = wanted.get(stored.title)
            if stored.role == "stand-in" or roster.has(stored.role, stored.label):
                cure = "Use the same settings and entrants, with any new ones added, or another folder."
                require(entrant, f"{store.folder} holds a tournament with the {stored.title}. {cure}")
                entrants.append(stored)
            elif entrant and entrant.has_the_code_of(stored) and entrant.has_the_options_of(stored):
                entrants.append(stored)
            else:
                self._replaced.append(stored)
        settings = {**store.record.settings, "entrants": self.record.settings["entrants"]}
        return RunRecord(settings, entrants=entrants)

    def run(self, store: Store, workers: WorkerPool) -> None:
        Tournament(self._configuration, self._corpus, self._entries, self._referee, store, workers).run(self._replaced)


def _corpus_settings(corpus: Corpus) -> dict[str, str]:
    """Runs store these texts and compare them, so their wording must stay."""
    folds = len(corpus.folds)
    return {
        "data": f"{corpus.reference}, {len(corpus.units)} data sets, sha256 {corpus.checksum}",
        "fitting": "on --data, scored on --test-data" if folds == 1 else f"cross-fitted, {folds} folds",
    }


def _played_by(stand_in: Entry, blank: Corpus, referee: Referee, workers: WorkerPool) -> Corpus:
    shapes = shapes_of(blank.units)
    try:
        (plays,) = run_tasks(workers, [functools.partial(_play_unfitted, referee, stand_in, blank)])
    except Disqualified as disqualification:
        log_failure(disqualification.failure)
        raise GamutError(f"The stand-in {stand_in.label} failed {disqualification.reason}.") from None
    datasets = datasets_of(shapes, plays)
    return blank._replace(units=[unit._replace(data=data) for unit, data in zip(blank.units, datasets, strict=True)])


def _play_unfitted(referee: Referee, stand_in: Entry, blank: Corpus, worker: Worker) -> Plays:
    """A stand-in has no people to be fitted to."""
    if refusal := stated_refusal(referee, stand_in, blank.games, worker):
        raise GamutError(f"The stand-in {stand_in.label} cannot play {refusal}. Choose another.")
    state = referee.call(worker, stand_in, "fit", worker_calls.unfitted_emulator, stand_in, referee.seed)
    seed = hashed_seed(referee.seed, "play", stand_in.label, "stand-in")
    return referee.call(worker, stand_in, "play", worker_calls.play, stand_in, state, shapes_of(blank.units), seed)
