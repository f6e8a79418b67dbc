"""The game between the agents, and three ways to rank them by it, each with its stability over the games."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas

from gamut.analysis.alpha_rank import log_masses
from gamut.analysis.nash_averaging import nash_averaging
from gamut.benchmarks.learning.comparing import agents_of, by_game, common_opponents
from gamut.core.arrays import Floats, Ints

RESAMPLES = 200
FEWEST_GAMES_RESAMPLED = 6
"""Resamples of fewer are so alike that a rank would often seem stable by chance."""
_TIE = 1e-7
"""Ratings this close share a rank."""


class MetaGame(NamedTuple):
    """The agents that have all met each other."""

    agents: list[str]
    scores: Floats
    """Indexed [game, agent, opponent]."""
    distributions: "pandas.Index[str]"
    """Each game's."""

    @classmethod
    def of(cls, comparable_matches: pandas.DataFrame) -> "MetaGame | None":
        """None unless two agents or more have finished some game in every pairing."""
        met_by_all = set(common_opponents(comparable_matches, "row")) & set(common_opponents(comparable_matches, "col"))
        agents = [agent for agent in agents_of(comparable_matches) if agent in met_by_all]
        if len(agents) < 2:
            return None
        pairings = pandas.MultiIndex.from_product([agents, agents])
        means = by_game(comparable_matches, "payoff").unstack(["agent", "opponent"]).reindex(columns=pairings).dropna()
        if not len(means):
            return None
        scores = means.to_numpy(float).reshape(len(means), len(agents), len(agents))
        return cls(agents, scores, means.index.get_level_values("distribution"))

    def by_distribution(self) -> dict[str, "MetaGame"]:
        """Empty if there is only one."""
        names = sorted(set(self.distributions)) if self.distributions.nunique() > 1 else []
        is_in = {name: self.distributions == name for name in names}
        return {
            name: MetaGame(self.agents, self.scores[kept], self.distributions[kept]) for name, kept in is_in.items()
        }

    @property
    def payoffs(self) -> Floats:
        """Each agent's mean score against each opponent."""
        payoffs: Floats = self.scores.mean(axis=0)
        return payoffs


class Method(NamedTuple):
    name: str
    rate: Callable[[Floats], Floats]
    """From the meta-game's payoffs, a rating for each agent. Higher is better."""
    shown: Callable[[Floats], Floats] = np.asarray
    """The ratings as a reader sees them."""


MEAN_SCORE = Method("Mean score", lambda payoffs: payoffs.mean(axis=1))
NASH_AVERAGE = Method("Nash average", lambda payoffs: nash_averaging(payoffs - payoffs.T).averages)
ALPHA_RANK = Method("Alpha-rank", lambda payoffs: log_masses(payoffs - payoffs.T), shown=np.exp)
METHODS = (MEAN_SCORE, NASH_AVERAGE, ALPHA_RANK)


class Standing(NamedTuple):
    """One agent by one method."""

    rating: float
    rank: int
    """From 1. Those that tie share the best of their ranks."""
    stability: float
    """The share of resamples of the games in which it has this rank, or NaN if the games are too few."""


def standings(meta_game: MetaGame, method: Method) -> dict[str, Standing]:
    ratings = method.rate(meta_game.payoffs)
    ranks = _ranks(ratings)
    games = len(meta_game.scores)
    stability = np.full(len(ratings), np.nan)
    if games >= FEWEST_GAMES_RESAMPLED:
        rng = np.random.default_rng(0)
        draws = (rng.integers(games, size=games) for _ in range(RESAMPLES))
        resampled = np.array([method.rate(meta_game.scores[drawn].mean(axis=0)) for drawn in draws])
        stability = (_ranks(resampled) == ranks).mean(axis=0)
    by_agent = map(Standing, method.shown(ratings).tolist(), ranks.tolist(), stability.tolist())
    return dict(zip(meta_game.agents, by_agent, strict=True))


def _ranks(ratings: Floats) -> Ints:
    """Along the last axis: one more than the number of agents that are rated higher."""
    is_higher = ratings[..., np.newaxis, :] > ratings[..., np.newaxis] + _TIE
    ranks: Ints = 1 + is_higher.sum(axis=-1)
    return ranks
