"""Matches in progress. Built-in learners play many at once, compiled; a user's agent plays one, round by round.

Both kinds give the same result for the same seed.
"""

import operator
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from gamut.core.arrays import Floats
from gamut.core.errors import GamutError, require
from gamut.execution.entrants import Entrant
from gamut.execution.user_code import load
from gamut.learners import kernel
from gamut.learners.entrant import scaled, side_of
from gamut.learners.state import POLICY, lane_array

Pairing = tuple[Entrant, Entrant]
_BLOCK = 4096


class Seat(NamedTuple):
    """What a user's agent is made with. Both tables are indexed [own action, other's action]."""

    payoffs: Floats
    other_payoffs: Floats
    rounds: int
    player: int
    rng: np.random.Generator


class Batch:
    """Matches of two built-in learners on games of one size, given as [match, player, row, column]."""

    def __init__(self, pairing: Pairing, games: Floats, words: Any, rounds: int) -> None:
        self._shape, self._words, self._rounds, self._played = games.shape[2:], words, rounds, 0
        u = scaled(games)
        self._sides = side_of(pairing[0], u[:, 0], rounds), side_of(pairing[1], u[:, 1].swapaxes(1, 2), rounds)
        self._updates = [kernel.update_of(str(agent.built_in)) for agent in pairing]

    def advance(self, rounds: int, history: Floats | None = None) -> Floats:
        """How often each pair of actions comes up in the next rounds. `history` is filled as [match, round, player]."""
        counts: Floats = lane_array(*self._sides[0].payoffs.shape)
        span = self._played, self._played + rounds, self._rounds
        record = np.empty((0, 0, 2)) if history is None else history
        kernel.player()(*self._updates, *map(tuple, self._sides), self._words, counts, self._shape[0], span, record)
        self._played += rounds
        return counts.T.reshape(-1, *self._shape)

    def policies(self) -> list[Floats]:
        """For each player, as [match, action]."""
        return [side.state[POLICY : POLICY + n].T.copy() for side, n in zip(self._sides, self._shape, strict=True)]


class _BuiltIn:
    def __init__(self, agent: Entrant, payoffs: Floats, rounds: int) -> None:
        (self._n, self._m), self._rounds = payoffs.shape, rounds
        self._side, self._update = side_of(agent, payoffs[None], rounds), kernel.update_of(str(agent.built_in))

    def act(self, t: int, uniform: float) -> int:
        return kernel.choose(self._side.state, self._n, self._side.epsilon, uniform)

    def learn(self, t: int, own: int, other: int) -> None:
        kernel.observe(self._side.state, self._n, self._m, self._side.payoffs, own, other)
        self._update(self._side.state, self._n, self._m, t, self._rounds, self._side.options)

    def policy(self) -> Floats:
        return self._side.state[POLICY : POLICY + self._n, 0]


class _Own:
    """A user's agent, with every answer checked."""

    def __init__(self, make: Any, seat: Seat) -> None:
        self._payoffs, self._who = seat.payoffs.tolist(), f"The {('row', 'column')[seat.player]} agent"
        self._agent = self._guarded("on being made from a seat", make, seat)
        for method in ("act", "learn"):
            require(hasattr(self._agent, method), f"{self._who} has no method {method}. It needs act and learn.")

    def _guarded(self, when: str, function: Any, *arguments: Any) -> Any:
        try:
            return function(*arguments)
        except MemoryError:
            raise
        except Exception as error:
            raise GamutError(f"{self._who} raised {type(error).__name__} {when}: {str(error)[:200]}") from error

    def act(self, t: int, uniform: float) -> int:
        action = self._guarded("in act()", lambda: self._agent.act())
        if isinstance(action, (int, np.integer)) and 0 <= action < len(self._payoffs):
            return int(operator.index(action))
        legal = f"an integer in 0..{len(self._payoffs) - 1}"
        raise GamutError(f"{self._who} returned {repr(action)[:60]} in round {t}. An action is {legal}.")

    def learn(self, t: int, own: int, other: int) -> None:
        self._guarded("in learn(own, other, payoff)", self._agent.learn, own, other, self._payoffs[own][other])

    def policy(self) -> Floats:
        """Its attribute or method `policy`. NaN if it has none."""

        def asked() -> Floats | None:
            given = getattr(self._agent, "policy", None)
            return None if given is None else np.array(given() if callable(given) else given, dtype=float)

        count, chances = len(self._payoffs), self._guarded("in policy", asked)
        if chances is None:
            return np.full(count, np.nan)
        valid = chances.shape == (count,) and chances.min() >= 0 and abs(chances.sum() - 1) < 1e-6
        require(valid, f"{self._who}'s policy is not {count} probabilities that add up to 1. Mend or rename it.")
        return np.asarray(chances)


class Single:
    """One match of any agents, with the interface of a `Batch`. An agent is an `Entrant`, or the user's class."""

    def __init__(self, pairing: Sequence[Any], game: Floats, seed: int, rounds: int) -> None:
        self._shape, self._words, self._played = game.shape[1:], kernel.streams([seed]), 0
        self._agents: list[_BuiltIn | _Own] = []
        for player, agent in enumerate(pairing):
            own, unit = (each[::-1].swapaxes(1, 2) if player else each for each in (game, scaled(game[None])[0]))
            if isinstance(agent, Entrant) and agent.built_in:
                self._agents.append(_BuiltIn(agent, unit[0], rounds))
            else:
                seat = Seat(own[0].copy(), own[1].copy(), rounds, player, np.random.default_rng([seed, player + 1]))
                self._agents.append(
                    _Own(load(agent.code) if isinstance(agent, Entrant) and agent.code else agent, seat)
                )

    def advance(self, rounds: int, history: Floats | None = None) -> Floats:
        (row, col), counts, first = self._agents, np.zeros(self._shape), self._played
        self._played += rounds
        for start in range(first, self._played, _BLOCK):
            drawn = kernel.uniforms(self._words, min(_BLOCK, self._played - start)).tolist()
            for t, (row_uniform, col_uniform) in enumerate(drawn, start):
                a, b = row.act(t, row_uniform), col.act(t, col_uniform)
                row.learn(t, a, b)
                col.learn(t, b, a)
                counts[a, b] += 1
                if history is not None:
                    history[0, t - first] = a, b
        return counts[None]

    def policies(self) -> list[Floats]:
        return [agent.policy()[None].copy() for agent in self._agents]
