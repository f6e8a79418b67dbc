"""Having an emulator imitate data sets. Training and scoring both come through here, and differ only in the seed."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamut.benchmarks.turing import worker_calls
from gamut.benchmarks.turing.corpus import Plays, datasets_of, flattened, shapes_of
from gamut.benchmarks.turing.datasets import Dataset, Unit
from gamut.benchmarks.turing.entrants import Entry
from gamut.benchmarks.turing.recordings import Shares, drawn_from
from gamut.benchmarks.turing.referee import Referee
from gamut.benchmarks.turing.splits import Splits, covering
from gamut.core.arrays import Ints
from gamut.core.seeds import hashed_seed
from gamut.execution.workers import Worker


class ImitationJob(NamedTuple):
    """Data sets to imitate, each by the fit on one selection."""

    occasion: str
    """With the emulator's label, it decides the seeds."""
    units: Sequence[Unit]
    selections: Sequence[int]


class Imitator(NamedTuple):
    entry: Entry
    splits: Splits
    states: Sequence[bytes] = ()
    """The emulator as fitted on each selection."""
    shares: Shares | None = None
    """Recorded play has these instead."""

    def imitate(self, referee: Referee, jobs: Sequence[ImitationJob], worker: Worker) -> list[Plays]:
        """One play for each job."""
        seeds = [hashed_seed(referee.seed, "play", self.entry.label, job.occasion) for job in jobs]
        seeded = zip(jobs, seeds, strict=True)
        if self.shares is not None:
            return [self._from_recordings(self.shares, job, seed) for job, seed in seeded]
        if not self.entry.is_built_in:
            return [self._by_requests(referee, job, seed, worker) for job, seed in seeded]
        # Ours play every group alike wherever it stands, so they can be spared the cutting.
        plain_jobs = [(shapes_of(job.units), job.selections, seed) for job, seed in seeded]
        return referee.call(worker, self.entry, "play", worker_calls.play_built_in, self.states, plain_jobs)

    def _from_recordings(self, shares: Shares, job: ImitationJob, seed: int) -> Plays:
        rng = np.random.default_rng(seed)
        groups = []
        for unit, selection in zip(job.units, job.selections, strict=True):
            groups += drawn_from(shares, unit, self.splits.selections[selection], rng)
        return flattened(groups)

    def _by_requests(self, referee: Referee, job: ImitationJob, seed: int, worker: Worker) -> Plays:
        """The emulator never learns which of its data sets and groups are used, or for what."""
        rng = np.random.default_rng(seed)
        spare: dict[tuple[int, str], list[Dataset]] = {}
        imitations = []
        for position, (unit, selection) in enumerate(zip(job.units, job.selections, strict=True)):
            request = self.splits.requests[unit.data.game.name]
            answers = spare.setdefault((selection, request.shape.game.name), [])
            if not answers:
                shapes = [request.shape] * request.datasets
                arguments = self.entry, self.states[selection], shapes, hashed_seed(seed, position)
                answers += datasets_of(shapes, referee.call(worker, self.entry, "play", worker_calls.play, *arguments))
            answer = answers.pop(rng.integers(len(answers)))
            imitations += _cut(answer, unit.data.rounds, rng)
        return flattened(imitations)


def _cut(answer: Dataset, rounds: Ints, rng: np.random.Generator) -> list[Ints]:
    """Groups of these lengths, drawn at random from the answer."""
    asked = covering(answer.rounds, rounds)
    chosen = np.empty(len(rounds), dtype=np.int64)
    for length in np.unique(asked):
        is_wanted = asked == length
        chosen[is_wanted] = rng.choice(np.flatnonzero(answer.rounds == length), is_wanted.sum(), replace=False)
    groups = answer.groups
    return [groups[group][:length] for group, length in zip(chosen, rounds, strict=True)]
