"""Opening a run's folder, which may be new, or made by this version or an earlier one."""

import contextlib
import dataclasses
import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path

from gamut.benchmarks.runs.agreement import merged_record, refuse_conflict
from gamut.benchmarks.runs.database import Header, connect_for_reading, connect_for_writing, read_header, write_header
from gamut.benchmarks.runs.declaration import Configured, Experiment
from gamut.benchmarks.runs.record import RunRecord
from gamut.benchmarks.runs.store import Store
from gamut.core.files import require_known_version
from gamut.core.options import declared_options


def stored_header(folder: Path) -> Header:
    with connect_for_reading(folder) as (_, header):
        return header


@contextlib.contextmanager
def open_for_reading(folder: Path, experiment: Experiment[Configured]) -> Iterator[Store]:
    with connect_for_reading(folder) as (database, header):
        yield Store(folder, database, experiment.layout, _current_record(folder, header, experiment))


@contextlib.contextmanager
def open_for_writing(
    folder: Path, experiment: Experiment[Configured], wanted: RunRecord, redo: Sequence[str] = ()
) -> Iterator[Store]:
    """Create the run, or join it. Nothing changes unless what is wanted agrees with what is stored."""
    if redo:
        stored_header(folder)  # Refuse a folder that has no run to redo, rather than make one.
    layout = experiment.layout
    with connect_for_writing(folder) as database:
        header = read_header(database, folder)
        stored = _current_record(folder, header, experiment) if header else RunRecord({})
        record = merged_record(folder, stored, wanted, redo, can_redo=bool(layout.entrant_columns))
        store = Store(folder, database, layout, record)
        with _transaction(database):
            write_header(database, Header(experiment.name, layout.version, record))
            store.fit_to_layout()
            for label in redo:
                for column in layout.entrant_columns:
                    store.remove_rows({column: label})
        yield store


def _current_record(folder: Path, header: Header, experiment: Experiment[Configured]) -> RunRecord:
    """The stored record, with the default of each setting that is newer than the run."""
    if header.experiment != experiment.name:
        refuse_conflict(folder, "experiment", header.experiment, experiment.name)
    require_known_version(header.layout_version, experiment.layout.version, folder)
    settings = dict(header.record.settings)
    for option in declared_options(experiment.configuration):
        if option.fixed:
            settings.setdefault(option.name, option.default)
    return dataclasses.replace(header.record, settings=settings)


@contextlib.contextmanager
def _transaction(database: sqlite3.Connection) -> Iterator[None]:
    with database:
        database.execute("BEGIN")  # Python would begin one only at the first INSERT, after the tables have changed.
        yield
