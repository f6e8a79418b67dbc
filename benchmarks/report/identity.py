"""Telling which rows are of the same game, whichever runs they come from."""

import warnings
from collections.abc import Sequence

import numpy as np
import pandas

from gamut.benchmarks.runs.source_ids import SOURCE_ID
from gamut.benchmarks.runs.sources import GAME_COLUMNS
from gamut.core.arrays import Ints
from gamut.core.errors import GamutError, GamutWarning, counted, short_listing

_SOURCE_NAMES = ["source", "command"]
"""What stands in for the source's id in a row that has none."""


def _group_numbers(key: pandas.DataFrame) -> Ints:
    return np.asarray(key.groupby(list(key.columns), dropna=False, sort=False, observed=True).ngroup(), np.int64)


def _origins(table: pandas.DataFrame, game_columns: pandas.DataFrame) -> pandas.DataFrame:
    """What tells apart the games that agree in their `game_columns`.

    Where there is only one, it is left empty, so that a user's own row joins it without having to name its source.
    """
    if SOURCE_ID in table and table[SOURCE_ID].notna().all():
        return table[[SOURCE_ID]]
    origins = table.reindex(columns=[SOURCE_ID, *_SOURCE_NAMES]).astype(object)
    has_several_games = origins.groupby(_group_numbers(game_columns)).transform("nunique").gt(1).any(axis=1)
    origins.loc[origins[SOURCE_ID].notna().to_numpy(), _SOURCE_NAMES] = None
    origins.loc[~has_several_games.to_numpy()] = None
    return origins


def game_numbers(table: pandas.DataFrame) -> Ints:
    """Number the games in the order in which they first appear.

    A source's name is not enough, since two runs can give one name to different games, or two paths to one file.

    Examples
    --------
    >>> rows = {"source": "RandomGame 2x3", "instance": 0, "seed": [71, 94, 71]}
    >>> game_numbers(pandas.DataFrame(rows)).tolist()
    [0, 1, 0]
    """
    game_columns = table[[column for column in GAME_COLUMNS if column in table]]
    if "actions" in game_columns:
        # A CSV file gives numbers where a run gives text.
        game_columns = game_columns.astype({"actions": str})
    return _group_numbers(pandas.concat([game_columns, _origins(table, game_columns)], axis=1))


def _on_repeats(key: pandas.DataFrame) -> str:
    """A sentence, if two rows agree in all the columns of `key`."""
    repeats = key[key.duplicated()]
    if not len(repeats):
        return ""
    first = ", ".join(f"{column} {value}" for column, value in repeats.iloc[0].items() if column != "game")
    return f"The table repeats {counted(len(repeats), 'row')}, and the first is of {first}."


def require_no_repeats(key: pandas.DataFrame) -> None:
    """For whatever pairs rows. `key` has the columns in which no two may agree."""
    if repeats := _on_repeats(key):
        raise GamutError(
            f"{repeats} Keep one of each, or give the entrants different labels. To join runs that overlap, give "
            "gamut.report their folders."
        )


def warn_of_repeats(key: pandas.DataFrame) -> None:
    """For a figure that pools rows, and so can draw a resample or several timings of one game."""
    if repeats := _on_repeats(key):
        warnings.warn(
            f"{repeats} Every copy counts. If that is not meant, keep one of each.", GamutWarning, stacklevel=1
        )


def joined_by_game(tables: Sequence[pandas.DataFrame]) -> pandas.DataFrame:
    """The rows of several runs. A game that they put in different distributions goes in the first one's."""
    table = pandas.concat(tables, ignore_index=True)
    first_names = table.groupby(SOURCE_ID)["distribution"].transform("first")
    return table.assign(distribution=first_names.fillna(table["distribution"]))


def identity_notes(table: pandas.DataFrame) -> list[str]:
    """What a report says if its rows hardly identify their games, or give one name to different ones."""
    if "instance" in table and table.reindex(columns=["seed", SOURCE_ID, *_SOURCE_NAMES]).isna().all(axis=None):
        return [
            "These rows have no seed or source, so those that agree in distribution, size and instance are taken to be "
            "of the same game. The comparisons are wrong if they are not."
        ]
    if not {"source", SOURCE_ID} <= set(table.columns):
        return []
    definitions = table.groupby("source", observed=True)[SOURCE_ID].nunique()
    if names := [str(name) for name in definitions.index[definitions > 1]]:
        return [
            f"The runs differ in the flags or the content of {short_listing(names)}. Such games are never paired with "
            "each other, but they share a distribution."
        ]
    return []
