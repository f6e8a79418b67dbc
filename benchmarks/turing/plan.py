"""How a tournament is stored: one row for each iteration and detector, which holds all its ratings."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from gamut.benchmarks.runs.store import Layout, Row, Store
from gamut.core.arrays import Floats
from gamut.core.extras import optional

if TYPE_CHECKING:
    import pandas

_RATING = np.dtype("<f8")


def packed_rows(iterations: Sequence[int], detectors: Sequence[str], ratings: Floats) -> list[Row]:
    return [
        {"iteration": iteration, "detector": detector, "ratings": each.astype(_RATING).tobytes()}
        for detector, rated in zip(detectors, ratings, strict=True)
        for iteration, each in zip(iterations, rated, strict=True)
    ]


def stored_ratings(store: Store, roster: dict[str, Any]) -> tuple[list[int], Floats]:
    """The finished iterations, and their ratings as [detector, iteration, source, data set]."""
    iterations = sorted(store.tally("iteration"))
    places = {iteration: place for place, iteration in enumerate(iterations)}
    shape = len(roster["sources"]), len(roster["datasets"])
    ratings = np.empty((len(roster["detectors"]), len(iterations), *shape))
    for iteration, detector, packed in store.rows(LAYOUT.order):
        if iteration in places:
            ratings[roster["detectors"].index(detector), places[iteration]] = np.frombuffer(packed, _RATING).reshape(
                shape
            )
    return iterations, ratings


def _unpacked(store: Store) -> "pandas.DataFrame":
    """One row a rating. There may be tens of millions, so the names are categories."""
    pd, facts = optional("pandas", "A tournament's results"), store.facts
    roster = facts.get("roster") or {name: [] for name in ("sources", "datasets", "sessions", "games", "detectors")}
    iterations, ratings = stored_ratings(store, roster)
    by_row = ratings.transpose(1, 3, 2, 0)

    def along(axis: int, values: Any) -> Any:
        return np.broadcast_to(values.reshape([-1 if each == axis else 1 for each in range(4)]), by_row.shape).ravel()

    def named(axis: int, names: list[str]) -> Any:
        codes, distinct = pd.factorize(pd.Index(names, dtype=object))
        return pd.Categorical.from_codes(along(axis, codes.astype(np.min_scalar_type(-len(codes) - 1))), distinct)

    columns = {
        "iteration": along(0, np.array(iterations, dtype=np.int32)),
        "dataset": named(1, roster["datasets"]),
        "source": named(2, roster["sources"]),
        "detector": named(3, roster["detectors"]),
        "p_human": by_row.ravel(),
        "session": named(1, roster["sessions"]),
        "game": named(1, roster["games"]),
    }
    table: pandas.DataFrame = pd.DataFrame(columns, copy=False)
    # As text, since pandas copies attrs in every operation.
    table.attrs["facts"] = json.dumps(facts)
    return table


LAYOUT = Layout(
    "turing",
    {"iteration": "INTEGER", "detector": "TEXT", "ratings": "BLOB"},
    key=("iteration", "detector"),
    order=("iteration", "detector"),
    unpacked=_unpacked,
)
