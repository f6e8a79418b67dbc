"""Reading any run: its rows as a table or as CSV, and its report."""

import importlib
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gamut.benchmarks.report.tables import csv_lines
from gamut.benchmarks.runs.running import Plan, execute, run_folder
from gamut.benchmarks.runs.store import Layout, Store, open_for_reading
from gamut.core.errors import require
from gamut.core.extras import optional, require_installed
from gamut.core.files import PathLike, path_text
from gamut.execution.options import ExecutionOptions

if TYPE_CHECKING:
    import pandas

_BLOCK = 100_000
_TITLES = {
    "solvers": "Solver benchmark",
    "learning": "Learning benchmark",
    "turing": "Turing Tournament",
    "taikun": "Taikun",
}
"""By the experiment's package, which has a `plan.LAYOUT`, a `report.sections`, and perhaps `report.notes`."""


def _layout(store: Store) -> Layout:
    kind = store.settings.get("experiment")
    require(kind in _TITLES, f"{store.folder} holds an experiment that this version does not know. Upgrade to use it.")
    layout: Layout = importlib.import_module(f"gamut.benchmarks.{kind}.plan").LAYOUT
    return layout


def _plain_table(store: Store, layout: Layout) -> "pandas.DataFrame":
    table: pandas.DataFrame = optional("pandas", "A table of results").DataFrame(
        list(store.rows(layout.order)), columns=store.columns, dtype=object
    )
    # By hand, since pandas would turn an integer column with a gap into floats, and round its seeds.
    types = {"REAL": "float64", "TEXT": "object"}
    for name, kind in layout.columns.items():
        table[name] = table[name].astype(types.get(kind, "Int64" if table[name].isna().any() else "int64"))  # type: ignore[call-overload]
    return table


def _table(store: Store) -> "pandas.DataFrame":
    layout = _layout(store)
    table: pandas.DataFrame = layout.unpacked(store) if layout.unpacked else _plain_table(store, layout)
    # pandas copies attrs in every operation, so they leave out the definitions of the games, which may be thousands.
    table.attrs.update({name: value for name, value in store.settings.items() if not name.startswith("games ")})
    return table


def results(folder: PathLike) -> "pandas.DataFrame":
    """The rows of a run, finished or not, as a pandas table. Its `attrs` are the run's settings."""
    with open_for_reading(Path(path_text(folder))) as store:
        return _table(store)


def run_and_read(plan: Plan[Any], out: PathLike | None, where: ExecutionOptions) -> "pandas.DataFrame":
    require_installed("A table of results", "pandas")
    with run_folder(out) as folder:
        execute(plan, folder, where)
        return results(folder)


def exported(folder: PathLike) -> Iterator[bytes]:
    with open_for_reading(Path(path_text(folder))) as store:
        layout = _layout(store)
        if layout.unpacked is None:
            yield from csv_lines(store.columns, store.rows(layout.order))
        else:
            table = layout.unpacked(store)
            blocks = (table.iloc[start : start + _BLOCK] for start in range(0, len(table), _BLOCK))
            rows = (row for block in blocks for row in zip(*(block[name].tolist() for name in table), strict=True))
            yield from csv_lines(list(table), rows)


def report(folder: PathLike, out: PathLike | None = None) -> Path:
    """Write a run's figures, tables and page to `out`, or to `report` in the run's folder. Returns the page's path."""
    require_installed("A report", "matplotlib", "pandas")
    from gamut.benchmarks.report.document import write_report

    with open_for_reading(Path(path_text(folder))) as store:
        table, settings, sessions = _table(store), store.settings, store.sessions
    require(len(table), f"{folder} has no results yet. Let the run finish a task first.")
    notes = []
    planned = max((session["planned"] for session in sessions), default=0)
    if len(table) < planned or not sessions[-1]["finished"]:
        goal = f", of at least {planned:,} planned" if planned else ""
        notes.append(f"This run is unfinished: it has {len(table):,} rows{goal}.")
    kind = settings["experiment"]
    contents = importlib.import_module(f"gamut.benchmarks.{kind}.report")
    notes += contents.notes(table) if hasattr(contents, "notes") else []
    target = Path(path_text(folder), "report") if out is None else Path(path_text(out))
    return write_report(target, _TITLES[kind], notes, contents.sections(table), settings, sessions)
