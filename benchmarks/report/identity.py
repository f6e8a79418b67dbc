"""Telling which rows are of the same game, whichever runs they come from."""

from collections.abc import Sequence

import numpy as np
import pandas

from gamut.benchmarks.runs.source_ids import SOURCE_ID
from gamut.core.arrays import Ints
from gamut.core.errors import GamutError, counted, short_listing


def game_numbers(table: pandas.DataFrame) -> Ints:
    """Number the games in the order in which they first appear.

    A source's name is not enough, since two runs can give one name to different games, or two paths to one file.

    Examples
    --------
    >>> rows = {"source": "RandomGame 2x3", "instance": 0, "seed": [71, 94, 71]}
    >>> game_numbers(pandas.DataFrame(rows)).tolist()
    [0, 1, 0]
    """
    if SOURCE_ID in table and table[SOURCE_ID].notna().all():
        origin = [SOURCE_ID]
    elif "source" in table:
        origin = ["source", "command"]
    else:
        origin = ["players", "actions", "command"]
    key = [column for column in ("distribution", *origin, "instance", "seed") if column in table]
    return np.asarray(table.groupby(key, dropna=False, sort=False, observed=True).ngroup(), np.int64)


def require_no_repeats(key: pandas.DataFrame) -> None:
    """`key` has the columns in which no two rows may agree."""
    repeats = key[key.duplicated()]
    if len(repeats):
        first = ", ".join(f"{column} {value}" for column, value in repeats.iloc[0].items() if column != "game")
        raise GamutError(
            f"The table repeats {counted(len(repeats), 'row')}, and the first is of {first}. Keep one of each, or "
            "give the entrants different labels. To join runs that overlap, give gamut.report their folders."
        )


def joined_by_game(tables: Sequence[pandas.DataFrame]) -> pandas.DataFrame:
    """The rows of several runs. A game that they put in different distributions goes in the first one's."""
    table = pandas.concat(tables, ignore_index=True)
    first_names = table.groupby(SOURCE_ID)["distribution"].transform("first")
    return table.assign(distribution=first_names.fillna(table["distribution"]))


def namesake_notes(table: pandas.DataFrame) -> list[str]:
    """What a report says if its runs give one name to different games."""
    if not {"source", SOURCE_ID} <= set(table.columns):
        return []
    definitions = table.groupby("source", observed=True)[SOURCE_ID].nunique()
    if names := [str(name) for name in definitions.index[definitions > 1]]:
        return [
            f"The runs differ in the flags or the content of {short_listing(names)}. Such games are never paired with "
            "each other, but they share a distribution."
        ]
    return []
