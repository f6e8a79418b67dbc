"""How ratings are stored: one row for each iteration and detector, which packs all its ratings."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from gamut.benchmarks.runs.layout import Row
from gamut.benchmarks.runs.store import Store
from gamut.benchmarks.turing.facts import Facts, Roster
from gamut.core.arrays import Floats

if TYPE_CHECKING:
    import pandas

Scalar = TypeVar("Scalar", bound=np.generic)

_PACKED_RATING = np.dtype("<f8")
_RATING_AXES = ("detector", "iteration", "source", "dataset")
_TABLE_AXES = ("iteration", "dataset", "source", "detector")
"""The order of the unpacked table's rows: the last of these changes fastest."""


class Ratings(NamedTuple):
    iterations: Sequence[int]
    p_human: Floats
    """As [detector, iteration, source, data set]."""


def packed_rows(ratings: Ratings, detectors: Sequence[str]) -> list[Row]:
    return [
        {"iteration": iteration, "detector": detector, "ratings": block.astype(_PACKED_RATING).tobytes()}
        for detector, blocks in zip(detectors, ratings.p_human, strict=True)
        for iteration, block in zip(ratings.iterations, blocks, strict=True)
    ]


def stored_ratings(store: Store, roster: Roster) -> Ratings:
    """A detector that is not in the roster is still catching up with the others."""
    iterations = sorted(
        {number for number, label in store.rows(["iteration", "detector"]) if label in roster.detectors}
    )
    places = {iteration: place for place, iteration in enumerate(iterations)}
    block_shape = len(roster.sources), len(roster.datasets)
    p_human = np.empty((len(roster.detectors), len(iterations), *block_shape))
    for iteration, detector, packed in store.rows(["iteration", "detector", "ratings"]):
        if detector not in roster.detectors:
            continue
        block = np.frombuffer(packed, _PACKED_RATING).reshape(block_shape)
        p_human[roster.detectors.index(detector), places[iteration]] = block
    return Ratings(iterations, p_human)


def ratings_table(store: Store) -> "pandas.DataFrame":
    """One row a rating. There may be tens of millions, so the names are categories."""
    import pandas

    stored_facts = store.facts
    facts = Facts.from_json(stored_facts)
    roster = facts.roster
    ratings = stored_ratings(store, roster)
    p_human = ratings.p_human.transpose([_RATING_AXES.index(axis) for axis in _TABLE_AXES])

    def column(axis: str, values: NDArray[Scalar]) -> NDArray[Scalar]:
        shape = [len(values) if other == axis else 1 for other in _TABLE_AXES]
        return np.broadcast_to(values.reshape(shape), p_human.shape).ravel()

    def categories(axis: str, names: Sequence[str]) -> pandas.Categorical:
        codes, distinct = pandas.factorize(pandas.Index(list(names), dtype=object))
        smallest_signed_type = np.min_scalar_type(-len(codes) - 1)
        return pandas.Categorical.from_codes(column(axis, codes.astype(smallest_signed_type)), distinct)

    columns = {
        "iteration": column("iteration", np.array(ratings.iterations, dtype=np.int32)),
        "dataset": categories("dataset", roster.datasets),
        "source": categories("source", roster.sources),
        "detector": categories("detector", roster.detectors),
        "p_human": p_human.ravel(),
        "session": categories("dataset", roster.sessions),
        "game": categories("dataset", roster.games),
    }
    table = pandas.DataFrame(columns, copy=False)
    table.attrs["protocol"] = facts.protocol
    table.attrs["facts"] = json.dumps(stored_facts)  # As text, since pandas copies attrs in every operation.
    return table
