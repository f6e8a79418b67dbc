"""pool.json: the games of a laboratory as each seat sees them, its example, and how their points are shown."""

import csv
import itertools
import json
import math
from collections.abc import Iterator, Sequence

import numpy as np

from gamut.benchmarks.turing.data.games_file import cell_text, plain_numbers
from gamut.benchmarks.turing.own_payoffs import own_payoffs
from gamut.benchmarks.turing.stage_game import StageGame, game_from_sums
from gamut.core.arrays import Floats
from gamut.core.errors import require
from gamut.games.game import contents

_EXAMPLE_PAYOFFS = np.array([[[12, 35], [41, 23]], [[46, 27], [18, 34]]])
_EXAMPLE_LABELS = [["Top", "Bottom"], ["Left", "Right"]]
_EXAMPLE_AMOUNTS = 3
_EXAMPLE_POINTS = 10, 50
_FEWEST_PLACES = 2
_MOST_PLACES = 6
_SMALLEST_SCALE = 1e-4
_LARGEST_SCALE = 1e9
_ROUNDING_SHARE = 0.005
"""Rounding may move a payoff by this share of the largest in its game."""
_MOST_PROFILES_SHOWN = 256


def _totals(game: StageGame) -> list[str]:
    """The sum of the others' amounts in each column. There are none unless all have the same, evenly spaced amounts."""
    labels = game.labels[0]
    if not game.has_sums or len(labels) < 2 or any(others != labels for others in game.labels):
        return []
    try:
        amounts = np.array([float(label) for label in labels])
    except ValueError:
        return []
    step = amounts[1] - amounts[0]
    if not np.allclose(np.diff(amounts), step):
        return []
    return [f"{(game.players - 1) * amounts[0] + step * column:g}" for column in range(game.own.columns[0])]


def _examples(like: StageGame) -> Iterator[StageGame]:
    """Games whose tables have the same kind of columns. Their payoffs are arbitrary, so that they suggest no play."""
    players, rng = like.players, np.random.default_rng(0)
    for shift in itertools.count():
        if players == 2:
            yield StageGame("example", _EXAMPLE_PAYOFFS + shift, _EXAMPLE_LABELS)
        elif _totals(like):
            sums = (players - 1) * (_EXAMPLE_AMOUNTS - 1) + 1
            table = rng.integers(*_EXAMPLE_POINTS, size=(_EXAMPLE_AMOUNTS, sums)).astype(float)
            yield game_from_sums("example", [table] * players)
        else:
            payoffs = rng.integers(*_EXAMPLE_POINTS, size=(players, *[2] * players))
            yield StageGame("example", payoffs, [["X", "Y"]] * players)


def _example(games: Sequence[StageGame]) -> StageGame:
    """A game that is not in the pool, so that practice is not play of any game that counts."""
    keys = {game.key for game in games}
    return next(example for example in _examples(games[0]) if example.key not in keys)


def _points(game: StageGame) -> Floats:
    return np.concatenate([game.own.of_player(player) for player in range(game.players)], axis=None)


def _places_to_show(game: StageGame) -> int:
    """The fewest decimal places at which the payoffs look nearly right, and different ones look different."""
    points = _points(game)
    scale = np.abs(points).max()
    require(
        scale == 0 or _SMALLEST_SCALE <= scale <= _LARGEST_SCALE,
        f"The payoffs of {game.name!r} are too large or too small to show and pay. "
        f"Rescale them, so that the largest is between {_SMALLEST_SCALE} and {_LARGEST_SCALE:,.0f} in size.",
    )
    distinct = len(np.unique(points.round(_MOST_PLACES)))
    for places in range(_FEWEST_PLACES, _MOST_PLACES):
        shown = points.round(places)
        if len(np.unique(shown)) == distinct and np.abs(shown - points).max() <= _ROUNDING_SHARE * scale:
            return places
    return _MOST_PLACES


def _profiles_of_others(game: StageGame, player: int) -> list[str]:
    count = math.prod(game.actions) // game.actions[player]
    require(
        count <= _MOST_PROFILES_SHOWN,
        f"A subject's table for {game.name!r} would have {count:,} columns, one for each way in which the others can "
        f"choose. It may have {_MOST_PROFILES_SHOWN}. Use fewer players or actions.",
    )
    others = [labels for other, labels in enumerate(game.labels) if other != player]
    return [", ".join(profile) for profile in itertools.product(*others)]


def _entry(game: StageGame) -> dict[str, object]:
    totals = _totals(game)
    columns = [totals or _profiles_of_others(game, player) for player in range(game.players)]
    own = game.own if totals else own_payoffs(contents(game), may_use_sums=False)
    seats = [
        {
            "own_labels": game.labels[player],
            "column_labels": columns[player],
            "points": plain_numbers(own.of_player(player)),
            "weights": own.weights[player].tolist(),
        }
        for player in range(game.players)
    ]
    exported = cell_text(game)
    require(
        len(exported) <= csv.field_size_limit(),
        f"{game.name!r} has too many payoffs for the export. Give it by its command, or make it smaller.",
    )
    return {"name": game.name, "is_by_sum": bool(totals), "seats": seats, "for_the_export": exported}


def pool_text(games: Sequence[StageGame], rounds: int) -> str:
    places = max(_places_to_show(game) for game in games)
    points = np.concatenate([_points(game) for game in games])
    entries = [_entry(game) for game in games]
    pool = {
        "rounds": rounds,
        "players": games[0].players,
        "shown_places": places,
        "is_rounded": not np.allclose(points.round(places), points, rtol=1e-12, atol=0),
        "has_losses": bool((points < 0).any()),
        "example": _entry(_example(games)),
        "games": entries,
    }
    return json.dumps(pool)
