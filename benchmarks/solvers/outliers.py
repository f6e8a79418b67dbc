"""The warning that outliers set some games' payoff ranges, as a run ends and in its report."""

from collections.abc import Iterable
from typing import Any

from gamut.core.errors import counted, short_listing
from gamut.core.text import printable

OUTLIER_COLUMNS = ["source", "instance", "distribution", "status", "gain", "outlier_ratio"]


def outlier_note(rows: Iterable[tuple[Any, ...]]) -> str | None:
    """From rows of the OUTLIER_COLUMNS. None if no game has outliers."""
    games, distributions = set(), set()
    largest_ratio = largest_gain = 0.0
    for source, instance, distribution, status, gain, ratio in rows:
        if ratio is not None and ratio > 1:
            games.add((source, instance))
            distributions.add(printable(str(distribution)))
            largest_ratio = max(largest_ratio, ratio)
            if status == "solved":
                largest_gain = max(largest_gain, gain)
    if not games:
        return None

    names = short_listing(sorted(distributions))
    return (
        f"Outliers set the payoff range of {counted(len(games), 'game')} ({names}), and widen it up to "
        f"{largest_ratio:.2g} times. The tolerance is a share of that range, so it is loose for the other "
        f"payoffs. The largest gain in their solved rows is {largest_gain:.3g}. See the columns gain and outlier_ratio."
    )
