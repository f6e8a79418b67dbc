"""Starting matches, and the random numbers that they will use."""

import numpy as np

from gamut.learners.entrant import agent_for
from gamut.learners.matches import Matches
from gamut.learners.random_streams import draw_pair, streams
from gamut.learners.stages.tables import Tables

DILEMMA = np.array([[[3, 0], [5, 1]], [[3, 5], [0, 1]]], dtype=float)
"""Action 0 cooperates."""


def random_games(count, shape, ties=False):
    """Indexed [game, player, a1, ..., an], each scaled to -1..1."""
    rng = np.random.default_rng(1)
    size = (count, len(shape), *shape)
    games = rng.integers(0, 3, size).astype(float) if ties else rng.random(size)
    stage = Tables(games)
    return ((games.T - stage.middle) / stage.half_range).T


def started(agents, games, rounds, seeds=None, **keywords):
    """A match on each game. The seeds are their numbers, unless given."""
    entrants = [agent_for(agent) if isinstance(agent, str) else agent for agent in agents]
    return Matches(entrants, Tables(games), range(len(games)) if seeds is None else seeds, rounds, **keywords)


def played(agents, games, rounds, seeds=None, **keywords):
    matches = started(agents, games, rounds, seeds, records="actions", **keywords)
    matches.advance(rounds)
    return matches


def uniforms(seed, rounds, players=2):
    """Indexed [round][player]."""
    words = streams([seed])
    with np.errstate(over="ignore"):
        pairs = [[draw_pair(words, 0) for _ in range(0, players, 2)] for _ in range(rounds)]
    return np.reshape(pairs, (rounds, -1))[:, :players].tolist()
