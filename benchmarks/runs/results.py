"""A run's rows as a pandas table."""

from typing import TYPE_CHECKING

from gamut.benchmarks.runs.declaration import Configured, Experiment
from gamut.benchmarks.runs.store import Store
from gamut.core.extras import require_installed

if TYPE_CHECKING:
    import pandas


def results_table(store: Store, experiment: Experiment[Configured]) -> "pandas.DataFrame":
    """Its `attrs` are the run's settings and entrants. The games' definitions are left out, since there may be
    thousands, and pandas copies attrs in every operation."""
    require_installed("A table of results", "pandas")
    table = experiment.unpack(store) if experiment.unpack else _stored_rows(store)
    record = store.record
    table.attrs["experiment"] = experiment.name
    table.attrs.update(record.settings.items())
    for entrant in record.entrants:
        table.attrs[entrant.title] = entrant.definition
    return table


def _stored_rows(store: Store) -> "pandas.DataFrame":
    import pandas

    table = pandas.DataFrame(list(store.rows()), columns=list(store.layout.columns), dtype=object)
    # Column by column, since pandas would turn an integer column with a gap into floats, and round its seeds.
    for name, column in store.layout.columns.items():
        if column.type == "REAL":
            table[name] = table[name].astype("float64")
        elif column.type == "INTEGER" and table[name].isna().any():
            table[name] = table[name].astype("Int64")
        elif column.type == "INTEGER":
            table[name] = table[name].astype("int64")
    return table
