"""pool.json: the games of a laboratory, its example, and how their points are shown."""

import itertools
import json
from collections.abc import Sequence

import numpy as np

from gamut.benchmarks.turing.data.games_file import entry_of
from gamut.benchmarks.turing.datasets import StageGame
from gamut.core.errors import require

_EXAMPLE_PAYOFFS = np.array([[[12, 35], [41, 23]], [[46, 27], [18, 34]]])
_EXAMPLE_LABELS = [["Top", "Bottom"], ["Left", "Right"]]
_FEWEST_PLACES = 2
_MOST_PLACES = 6
_SMALLEST_SCALE = 1e-4
_LARGEST_SCALE = 1e9
_ROUNDING_SHARE = 0.005
"""Rounding may move a payoff by this share of the largest in its game."""


def _example(games: Sequence[StageGame]) -> StageGame:
    """A game that is not in the pool, so that practice is not play of any game that counts."""
    candidates = (_EXAMPLE_PAYOFFS + shift for shift in itertools.count())
    payoffs = next(table for table in candidates if not any(np.array_equal(table, game.payoffs) for game in games))
    return StageGame("example", payoffs, _EXAMPLE_LABELS)


def _places_to_show(game: StageGame) -> int:
    """The fewest decimal places at which the payoffs look nearly right, and different ones look different."""
    scale = np.abs(game.payoffs).max()
    require(
        scale == 0 or _SMALLEST_SCALE <= scale <= _LARGEST_SCALE,
        f"The payoffs of {game.name!r} are too large or too small to show and pay. "
        f"Rescale them, so that the largest is between {_SMALLEST_SCALE} and {_LARGEST_SCALE:,.0f} in size.",
    )
    distinct = len(np.unique(game.payoffs.round(_MOST_PLACES)))
    for places in range(_FEWEST_PLACES, _MOST_PLACES):
        shown = game.payoffs.round(places)
        if len(np.unique(shown)) == distinct and np.abs(shown - game.payoffs).max() <= _ROUNDING_SHARE * scale:
            return places
    return _MOST_PLACES


def pool_text(games: Sequence[StageGame], rounds: int) -> str:
    places = max(_places_to_show(game) for game in games)
    pool = {
        "rounds": rounds,
        "shown_places": places,
        "is_rounded": any((game.payoffs.round(places) != game.payoffs).any() for game in games),
        "has_losses": any((game.payoffs < 0).any() for game in games),
        "example": entry_of(_example(games)),
        "games": [{"name": game.name, **entry_of(game)} for game in games],
    }
    return json.dumps(pool, indent=1)
