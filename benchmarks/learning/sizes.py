"""Keeping the sizes of a run's games apart."""

import pandas

from gamut.core.errors import GamutError, short_listing

MOST_SIZES = 6
"""With more, as in a folder of assorted files, a report has a part for each number of players instead."""


def player_counts(table: pandas.DataFrame) -> "pandas.Series[int]":
    """A user's own rows need not say, if they are of two players."""
    return table.reindex(columns=["players"])["players"].fillna(2).astype(int)


def size_names(table: pandas.DataFrame) -> "pandas.Series[str]":
    """Each row's, such as 3x2."""
    return player_counts(table).astype(str) + "x" + table["actions"].astype(str)


def by_size(table: pandas.DataFrame) -> dict[str, pandas.DataFrame]:
    """The rows of each size, with the smallest first."""
    groups = {str(name): rows for name, rows in table.groupby(size_names(table).to_numpy())}
    return {name: groups[name] for name in sorted(groups, key=_natural_order)}


def _natural_order(size: str) -> list[tuple[int, str]]:
    return [(len(number), number) for number in size.split("x")]


def parts(table: pandas.DataFrame) -> dict[str, pandas.DataFrame]:
    """The rows that a report may average together, by the name of their part. A lone part has no name."""
    found = by_size(table)
    if len(found) > MOST_SIZES:
        found = {f"{players} players": rows for players, rows in table.groupby(player_counts(table).to_numpy())}
    return found if len(found) > 1 else {"": table}


def require_one_size(table: pandas.DataFrame) -> None:
    """For a figure that would otherwise pool them."""
    if len(sizes := list(by_size(table))) > 1:
        raise GamutError(
            f"These rows are of the sizes {short_listing(sizes)}, which this figure does not pool. "
            "Select those of one size, by the columns players and actions."
        )
