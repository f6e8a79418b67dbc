"""Running a tournament: fit the emulators, train the detectors, and iterate until the winners are clear."""

import contextlib
import functools
import itertools
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np

from gamut.benchmarks.runs.running import Pool, open_run, pool_for
from gamut.benchmarks.runs.store import Store
from gamut.benchmarks.turing import tasks
from gamut.benchmarks.turing.behaviour import behaviour
from gamut.benchmarks.turing.corpus import Field, plays_of, shapes_of
from gamut.benchmarks.turing.entrants import Entry
from gamut.benchmarks.turing.plan import LAYOUT, packed_rows, stored_ratings
from gamut.benchmarks.turing.tasks import Disqualified, Heat, Referee
from gamut.benchmarks.turing.training import Course
from gamut.benchmarks.turing.verdict import Means, looks, record, verdict
from gamut.benchmarks.turing.worker_calls import Plays, datasets_of
from gamut.core.checks import positive_count, positive_number
from gamut.core.errors import GamutError, GamutWarning, require
from gamut.core.progress import progress_bar
from gamut.execution.options import ExecutionOptions
from gamut.execution.workers import Worker

Result = TypeVar("Result")

_ROUNDS_A_TASK = 4_000_000
_SAMPLED_ITERATIONS = 10


class Rules(NamedTuple):
    iterations: int
    stop_early: bool
    cap: float
    seed: int


class Tournament:
    _pool: Pool
    _store: Store

    def __init__(
        self, field: Field, entries: Sequence[Entry], stand_in: Entry | None, rules: Rules, where: ExecutionOptions
    ) -> None:
        rules = rules._replace(iterations=positive_count("iterations", rules.iterations))
        self._field, self._entries, self._stand_in, self._rules = field, entries, stand_in, rules
        self._where, self._referee = where, Referee(rules.seed, where.limits(positive_number("cap", rules.cap)))
        self.notes = field.notes
        self._states: dict[tuple[int, Entry], bytes] = {}
        self._training: dict[tuple[int, Entry], list[Plays]] = {}
        self._settings = {
            "data": f"{field.reference}, {len(field.units)} data sets, sha256 {field.checksum}",
            "fitting": "on --data, scored on --test-data"
            if len(field.folds) == 1
            else f"cross-fitted, {len(field.folds)} folds",
            "seed": rules.seed,
            "cap": float(rules.cap),
            "entrants": ", ".join(entry.title for entry in entries),
            **{entry.title: entry.definition for entry in entries},
            **({"stand-in": stand_in.definition} if stand_in else {}),
        }

    def run(self, folder: Path) -> None:
        with pool_for(self._where) as self._pool:
            self._fill_in()
            with open_run(folder, LAYOUT, self._settings, self._pool, planned=0) as self._store:
                while True:
                    try:
                        return self._play_out()
                    except Disqualified as failure:
                        self._disqualify(failure)

    def _results(self, work: Iterable[Callable[[Worker], Result]]) -> Iterator[Result]:
        """After a failure no task starts, but those under way finish: their workers are needed again."""
        failures: list[Disqualified] = []
        job: Any = tasks.guarded
        with contextlib.closing(self._pool.run(job, itertools.takewhile(lambda _: not failures, work))) as results:
            for result in results:
                if isinstance(result, Disqualified):
                    failures.append(result)
                else:
                    yield result
        if failures:
            raise failures[0]

    def _fill_in(self) -> None:
        if self._stand_in:
            units, shapes = self._field.units, shapes_of(self._field.units, range(len(self._field.units)))
            try:
                (plays,) = self._results([functools.partial(tasks.stand_in, self._referee, self._stand_in, shapes)])
            except Disqualified as failure:
                raise GamutError(f"The stand-in {failure.entry.label} failed {failure.reason}.") from None
            filled = [unit._replace(data=data) for unit, data in zip(units, datasets_of(shapes, plays), strict=True)]
            self._field = self._field._replace(units=filled)

    def _remaining(self, kind: str) -> list[Entry]:
        out = self._store.facts.get("disqualified", {})
        remaining = [entry for entry in self._entries if entry.kind == kind and entry.title not in out]
        reasons = "; ".join(f"{title} {reason}" for title, reason in out.items() if title.startswith(kind))
        require(remaining, f"Every {kind} is disqualified: {reasons}. Mend that, and use a new folder.")
        return remaining

    def _disqualify(self, failure: Disqualified) -> None:
        """The results become those of a tournament that it never entered. Detectors had learnt from an emulator."""
        entry, facts = failure.entry, self._store.facts
        warnings.warn(f"The {entry.title} is disqualified {failure.reason}.", GamutWarning, stacklevel=1)
        new = {"disqualified": facts.get("disqualified", {}) | {entry.title: failure.reason}, "verdict": None}
        if entry.kind == "emulator":
            self._states.clear()
            self._store.set_facts(new | {"roster": None, "behaviour": None}, removing={})
        else:
            self._states = {key: state for key, state in self._states.items() if key[1] != entry}
            roster = facts["roster"] | {
                "detectors": [each for each in facts["roster"]["detectors"] if each != entry.label]
            }
            self._store.set_facts(new | {"roster": roster}, removing={"detector": entry.label})

    def _fitting(self, emulators: Sequence[Entry], entries: Sequence[Entry]) -> Iterator[Callable[[Worker], Any]]:
        for number, fold in enumerate(self._field.folds):
            course = Course.of(number, [self._field.units[each] for each in fold.train], len(emulators))
            for entry in (entry for entry in entries if (number, entry) not in self._states):
                if entry.kind == "emulator":
                    yield functools.partial(course.fit_emulator, self._referee, entry)
                else:
                    machines = [self._training[number, each] for each in emulators]
                    yield functools.partial(course.fit_detector, self._referee, entry, machines)

    def _heats(self, emulators: Sequence[Entry], detectors: Sequence[Entry]) -> list[Heat]:
        (units, folds, _, _), heats = self._field, []
        total = len(folds) * (len(emulators) + len(detectors))
        with progress_bar(total, "fits", len(self._states), self._where.progress) as bar:
            for entries in (emulators, detectors):
                for number, entry, state, training in self._results(self._fitting(emulators, entries)):
                    self._states[number, entry], self._training[number, entry] = state, training
                    bar.update()
        for number, (_, test) in enumerate(folds):
            fitted = ({each: self._states[number, each] for each in side} for side in (emulators, detectors))
            heats.append(Heat(number, shapes_of(units, test), plays_of(units, test), *fitted))
        return heats

    def _record_behaviour(self, heats: Sequence[Heat]) -> None:
        iterations = range(1, min(_SAMPLED_ITERATIONS, self._rules.iterations) + 1)
        found = dict(self._results(functools.partial(tasks.sample, self._referee, heat, iterations) for heat in heats))
        shapes = [shape for heat in heats for shape in heat.shapes]
        plays = [[[heat.people for heat in heats]]]
        plays += [
            list(map(list, zip(*folds, strict=True)))
            for folds in zip(*(found[heat.fold] for heat in heats), strict=True)
        ]
        sources = [[datasets_of(shapes, np.concatenate(folds)) for folds in source] for source in plays]
        self._store.set_facts({"behaviour": behaviour(sources)})

    def _play_out(self) -> None:
        emulators, detectors, store = self._remaining("emulator"), self._remaining("detector"), self._store
        units = [self._field.units[each] for fold in self._field.folds for each in fold.test]
        roster: dict[str, Any] = {
            "sources": [self._field.reference, *(entry.label for entry in emulators)],
            "detectors": [entry.label for entry in detectors],
            "datasets": [unit.id for unit in units],
            "sessions": [unit.session for unit in units],
            "games": [unit.data.game.name for unit in units],
        }
        store.set_facts({"roster": roster, "notes": self._field.notes, "verdict": None})
        heats = functools.cache(lambda: self._heats(emulators, detectors))
        if not store.facts.get("behaviour"):
            self._record_behaviour(heats())
        done = set(store.tally("iteration"))
        most, sessions = max(self._rules.iterations, *done, 0), np.array(roster["sessions"])
        with progress_bar(most, "iterations at most", len(done), self._where.progress) as bar:
            for look, level in looks(most):
                if missing := [each for each in range(1, look + 1) if each not in done]:
                    for iterations in self._iterate(heats(), missing):
                        done.update(iterations)
                        bar.update(len(iterations))
                if look == most or (self._rules.stop_early and look == len(done)):
                    means = Means.of(stored_ratings(store, roster)[1])
                    if (found := verdict(means, sessions, level)).clear or look == most:
                        store.set_facts({"verdict": record(found, means, sessions, roster) | {"iterations": look}})
                        return

    def _iterate(self, heats: Sequence[Heat], missing: Sequence[int]) -> Iterator[Sequence[int]]:
        """Store these iterations, and yield them as they finish. Blocks do not depend on --jobs, nor any rounding."""
        emulators, detectors = list(heats[0].emulators), list(heats[0].detectors)
        all_quick = all(entry.entrant.built_in for entry in emulators + detectors)
        rounds = sum(len(heat.people) for heat in heats) * len(emulators)
        size = min(max(_ROUNDS_A_TASK // rounds, 1), 40 if all_quick else 2)
        blocks = (missing[start : start + size] for start in range(0, len(missing), size))
        for iterations, ratings in self._results(
            functools.partial(tasks.iterate, self._referee, heats, each) for each in blocks
        ):
            self._store.add(packed_rows(iterations, [entry.label for entry in detectors], ratings))
            yield iterations
