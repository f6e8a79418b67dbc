"""A plurality election."""

import functools
from collections.abc import Iterator

import numpy as np

from gamut.core.arrays import Floats
from gamut.games.models import Formula, Grid
from gamut.generation.settings import Settings
from gamut.generation.sizes import EQUAL_ACTIONS, PLAYERS
from gamut.generators import vectorized_generator
from gamut.generators._profiles import earlier_matches
from gamut.generators._tables import looked_up


@vectorized_generator("MajorityVoting", "Majority Voting", PLAYERS, EQUAL_ACTIONS)
def majority_voting(p: Settings) -> Formula:
    """An action is a vote, and each player has a random value for each candidate. Ties go to the lowest number."""
    players = p["players"]
    candidates = p.actions[0]
    p.context.reserve(players * candidates, "The players' values for the candidates")
    values = p.stream.uniforms(players * candidates, -100, 100).reshape(players, candidates, *p.stream.game_axis)

    def payoffs(a: Grid) -> Iterator[Floats]:
        # Each vote gets a standing that falls with the earlier votes for its candidate, and rises with the
        # candidate's number. So the least standing is that of the winner's last vote.
        standings = (vote - candidates * earlier for vote, earlier in zip(a, earlier_matches(a), strict=True))
        winner = functools.reduce(np.minimum, standings) % candidates
        return (looked_up(own_values, winner) for own_values in values)

    return Formula(p.actions, payoffs)
