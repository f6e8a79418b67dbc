"""The learning benchmark, and single matches, from Python."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from gamut.benchmarks.experiments import run_and_read
from gamut.benchmarks.learning.entrant import agent_for
from gamut.benchmarks.learning.matches import Single
from gamut.benchmarks.learning.measures import Length
from gamut.benchmarks.learning.plan import LearningPlan
from gamut.benchmarks.runs.games import choose_games
from gamut.benchmarks.runs.running import Where, checked_seed
from gamut.core.arrays import Floats, Ints
from gamut.core.errors import require
from gamut.core.files import PathLike
from gamut.core.game import Game
from gamut.core.limits import DEFAULT_SIZE_LIMIT, check_size

if TYPE_CHECKING:
    import pandas


def bench_learning(
    agents: Any = None,
    *,
    suite: PathLike | None = None,
    games: Any = None,
    size: str | Sequence[str] | None = None,
    instances: int | None = None,
    files: PathLike | Sequence[PathLike] | None = None,
    runs: int = 10,
    rounds: int = 100_000,
    scored: int | None = None,
    cap: float = 600,
    out: PathLike | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> "pandas.DataFrame":
    """`gamut bench learning`, with its flags as keywords. Returns every row of the run; without `out`, none is kept.

    `agents` is a list of names and classes, or a dict that labels them.
    """
    where = Where(jobs, scheduler, progress)
    chosen = choose_games(suite, games, size, instances, files, seed, normalize=(-1, 1)).resuming(out)
    return run_and_read(LearningPlan(chosen, agents, runs, Length.checked(rounds, scored), cap, where), out, where)


class History(NamedTuple):
    actions: Ints
    """As [round, player]."""
    payoffs: Floats
    """As [round, player]."""
    policies: tuple[Floats, Floats]
    """For each player, as [round, action]: the policy going into that round, before exploration. NaN if unknown."""


def play(game: Game, row: Any, col: Any, *, rounds: int = 1000, seed: int = 0) -> History:
    """One match in this process. An agent is a name or a class. A row's `match_seed` gives that row's match."""
    require(isinstance(game, Game) and game.players == 2, "play needs a Game of two players.")
    rounds = Length.checked(rounds, None).rounds
    check_size(rounds * (4 + sum(game.actions)), "The history", DEFAULT_SIZE_LIMIT)
    payoffs = np.ascontiguousarray(game.payoffs, dtype=float)
    pairing = [agent if callable(agent) else agent_for(agent) for agent in (row, col)]
    match = Single(pairing, payoffs, checked_seed(seed), rounds)
    history, policies = np.empty((1, rounds, 2)), [np.empty((rounds, count)) for count in game.actions]
    for t in range(rounds):
        policies[0][t], policies[1][t] = (each[0] for each in match.policies())
        match.advance(1, history[:, t : t + 1])
    actions = history[0].astype(np.int64)
    return History(actions, payoffs[:, actions[:, 0], actions[:, 1]].T, (policies[0], policies[1]))
