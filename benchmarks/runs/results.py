"""A run's rows as a pandas table."""

from typing import TYPE_CHECKING, Any

from gamut.benchmarks.runs.declaration import Configured, Experiment
from gamut.benchmarks.runs.option_columns import OptionColumn, dtype_for, option_columns
from gamut.benchmarks.runs.parameter_columns import PARAMETERS, parameter_columns
from gamut.benchmarks.runs.source_ids import SOURCE_ID, has_sources, source_ids
from gamut.benchmarks.runs.store import Store
from gamut.core.extras import require_installed

if TYPE_CHECKING:
    import pandas


def results_table(store: Store, experiment: Experiment[Configured]) -> "pandas.DataFrame":
    """The experiment's own columns, then those of the games' parameters, and then those of the entrants' options."""
    table = measurements_table(store, experiment)
    import pandas

    own_columns = list(table.columns)
    for column in option_columns(store.record.entrants, own_columns):
        table[column.name] = _option_values(column, table[column.label_column])
    if PARAMETERS in own_columns:
        for place, (name, values) in enumerate(parameter_columns(table[PARAMETERS], list(table.columns))):
            table.insert(len(own_columns) + place, name, pandas.Series(values, dtype=dtype_for(values)))
    return table


def measurements_table(store: Store, experiment: Experiment[Configured]) -> "pandas.DataFrame":
    """Its `attrs` are the run's settings and entrants. The games' definitions are left out, since there may be
    thousands, and pandas copies attrs in every operation."""
    require_installed("A table of results", "pandas")
    table = experiment.unpack(store) if experiment.unpack else _stored_rows(store)
    record = store.record
    if has_sources(store.layout):
        table[SOURCE_ID] = table["source"].map(source_ids(record.sources)).astype(object)
    table.attrs["experiment"] = experiment.name
    table.attrs.update(record.settings.items())
    for entrant in record.entrants:
        table.attrs[entrant.title] = entrant.definition
    if notes := [entrant.revision_note for entrant in record.entrants if entrant.revision_note]:
        table.attrs["revisions"] = " ".join(notes)
    return table


def _option_values(column: OptionColumn, labels: "pandas.Series[str]") -> "pandas.Series[Any]":
    """No Python object is made for a row, since a tournament may have tens of millions."""
    import pandas

    categories = labels.astype("category").cat
    dtype: str = dtype_for(column.values.values())
    if dtype == "object" and labels.dtype == "category":
        dtype = "category"
    for_each_label = pandas.Series([column.values.get(label) for label in categories.categories], dtype=dtype).array
    return pandas.Series(for_each_label[categories.codes.to_numpy()], labels.index, for_each_label.dtype, copy=False)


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
