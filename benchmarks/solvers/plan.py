"""The solver benchmark's tasks: each solver on each game."""

import json
import platform
import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from gamut.benchmarks.runs.game_choice import choose_games
from gamut.benchmarks.runs.layout import Row
from gamut.benchmarks.runs.parameter_columns import PARAMETERS, parameters_text
from gamut.benchmarks.runs.plan import GridPlan
from gamut.benchmarks.runs.record import EntrantRecord, RunRecord
from gamut.benchmarks.runs.sources import PlannedGame, size_columns
from gamut.benchmarks.runs.store import Store
from gamut.benchmarks.solvers.configuration import SolverConfiguration
from gamut.benchmarks.solvers.measuring import add_features
from gamut.benchmarks.solvers.mishaps import FAILED_ENDINGS, MISHAP_COLUMNS, mishap_notes
from gamut.benchmarks.solvers.outliers import OUTLIER_COLUMNS, outlier_note
from gamut.core.checks import as_list
from gamut.core.errors import GamutWarning
from gamut.core.seeds import hashed_seed
from gamut.execution.entrants import Entrant, by_label, labels_in, require_unchanged
from gamut.execution.failures import MachineFault
from gamut.execution.options import ExecutionOptions
from gamut.execution.pool import WorkerPool
from gamut.execution.workers import Worker
from gamut.solvers.anytime_attempt import AnytimeAttempt
from gamut.solvers.attempt import Attempt
from gamut.solvers.concept_attempt import ConceptAttempt
from gamut.solvers.concepts import Concept
from gamut.solvers.entrant import solver_for, version_of
from gamut.solvers.options import SolveOptions


class Task(NamedTuple):
    label: str
    entrant: Entrant
    game: PlannedGame
    seed: int
    options: SolveOptions
    execution: ExecutionOptions
    is_anytime: bool
    concept: Concept


class SolverPlan(GridPlan[Task]):
    def __init__(self, configuration: SolverConfiguration) -> None:
        self.execution = configuration.part(ExecutionOptions)
        self._options = configuration.part(SolveOptions)
        self._configuration = configuration
        self._games = choose_games(configuration, configuration.out)
        given = by_label(configuration.chosen_solvers, "solver")
        is_local, concept = self.execution.is_local, configuration.concept
        self._solvers = {label: solver_for(solver, is_local, concept) for label, solver in given.items()}

        self.record = RunRecord(
            settings={**configuration.fixed_values(), "seed": self._games.seed},
            sources=self._games.records,
            entrants=[EntrantRecord.of("solver", label, solver) for label, solver in self._solvers.items()],
        )
        super().__init__(self._games.grids({"solver": list(self._solvers)}), as_list(configuration.retry))
        self.redo = labels_in(as_list(configuration.redo))

    def run(self, store: Store, workers: WorkerPool) -> None:
        super().run(store, workers)
        if self._configuration.features:
            add_features(store, workers, self._games.interleaved(), self.execution)
        notes = [outlier_note(store.rows(OUTLIER_COLUMNS)), *mishap_notes(store.rows(MISHAP_COLUMNS))]
        for note in filter(None, notes):
            warnings.warn(note, GamutWarning, stacklevel=1)

    def conditions_to_retry(self, statuses: Sequence[str]) -> list[Mapping[str, Sequence[str]]]:
        """A solver that failed after it had answered has the status `approximate`, but it failed all the same."""
        conditions = super().conditions_to_retry(statuses)
        endings = [ending for ending in FAILED_ENDINGS if ending in statuses]
        if endings and "approximate" not in statuses:
            conditions.append({"status": ["approximate"], "ended_by": endings})
        return conditions

    def missing_tasks(self, store: Store) -> Iterator[Task]:
        is_anytime, concept = self._configuration.anytime, self._configuration.concept
        for source, index in self._games.interleaved():
            done = store.values("solver", {"source": source.name, "instance": index})
            labels = [label for label in self._solvers if label not in done]
            if not labels:
                continue
            game = source.game(index, self.execution.is_local)
            seed = hashed_seed(self._games.seed, "solver", game.seed_part)
            for label in labels:
                yield Task(label, self._solvers[label], game, seed, self._options, self.execution, is_anytime, concept)

    @staticmethod
    def job(task: Task, worker: Worker) -> list[Row]:
        kind = _kind_of_attempt(task)
        attempt = kind(task.entrant, task.game.instance, task.seed, task.options, task.execution, task.concept)
        solution = attempt.run(worker)
        require_unchanged(task.label, task.entrant, task.execution.is_local)
        details = attempt.details
        # A game that is over the user's own limit on memory is one that no solver can solve within it.
        is_over_the_limit = solution.status == "memory" and task.options.memory
        if details.actions is None and not is_over_the_limit:
            raise MachineFault(f"A game of {task.game.columns['source']!s} could not be made: {solution.detail}")
        row = {
            **task.game.columns,
            "solver": task.label,
            "status": solution.status,
            "cpu_seconds": solution.cpu_seconds,
            "regret": solution.regret,
            "gain": solution.gain,
            "outlier_ratio": details.outlier_ratio,
            "reported_seconds": details.reported_seconds,
            "steps": solution.steps,
            "cap": task.options.cap,
            "tolerance": task.options.tolerance,
            "dominance": task.options.dominance,
            "dominance_seconds": details.dominance_seconds,
            "setup_seconds": details.setup_seconds,
            "solver_seed": task.seed,
            "start": details.start,
            "detail": solution.detail,
            "traceback": solution.traceback or None,
            "output": solution.output or None,
            "version": version_of(task.entrant),
            "host": platform.node(),
            "concept": task.concept,
            "welfare": details.welfare,
            "found": details.found,
            PARAMETERS: parameters_text(details.parameters or {}),
        }
        if details.gains:
            row["well_supported_regret"] = details.gains.well_supported_regret
        if isinstance(attempt, AnytimeAttempt):
            row["ended_by"] = attempt.ended_by
            row["trace"] = _as_json(attempt.trace)
        if isinstance(attempt, ConceptAttempt) and attempt.answer is not None:
            row["answer"] = _as_json(attempt.answer)
        if details.actions:
            row.update(size_columns(details.actions))  # Drawn parameters may give each instance its own size.
        if details.actions_left:
            row["actions_left"] = ",".join(map(str, details.actions_left))
        if solution.profile:
            row["profile"] = _as_json(solution.profile)
        return [row]


def _kind_of_attempt(task: Task) -> type[Attempt]:
    if task.concept != "nash":
        return ConceptAttempt
    return AnytimeAttempt if task.is_anytime else Attempt


def _as_json(numbers: object) -> str:
    return json.dumps(numbers, separators=(",", ":"), default=np.ndarray.tolist)
