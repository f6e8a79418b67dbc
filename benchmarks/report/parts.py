"""Reading what a report is made from: runs' folders, or a user's own table of rows."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas

from gamut.benchmarks.experiments import experiment_in, experiments
from gamut.benchmarks.report.declaration import ColumnKind
from gamut.benchmarks.report.identity import require_no_repeats
from gamut.benchmarks.runs.completeness import unfinished_notes
from gamut.benchmarks.runs.declaration import Configuration, Experiment
from gamut.benchmarks.runs.folder import open_for_reading
from gamut.benchmarks.runs.record import RunRecord
from gamut.benchmarks.runs.results import measurements_table
from gamut.benchmarks.runs.store import Launch
from gamut.core.checks import as_list, as_paths
from gamut.core.errors import GamutError, listing, require
from gamut.core.files import PathLike


class Part(NamedTuple):
    """One run of a report, or a user's own rows, which have no folder."""

    folder: Path | None
    table: pandas.DataFrame
    record: RunRecord
    launches: Sequence[Launch] = ()
    notes: Sequence[str] = ()


def read_parts(given: PathLike | Sequence[PathLike] | pandas.DataFrame) -> tuple[Experiment[Configuration], list[Part]]:
    """The experiment that they are all of, and a part for each folder or for the table."""
    if isinstance(given, pandas.DataFrame):
        experiment = experiment_of(given)
        return experiment, [_own_rows(given, experiment)]

    has_tables = any(isinstance(item, pandas.DataFrame) for item in as_list(given))
    require(not has_tables, "A report takes folders, or one table. Join your tables with pandas.concat.")
    folders = as_paths(given)
    require(folders, "A report needs at least one run. Name its folder.")
    for folder in folders:
        cure = f"Name its run's folder, or call gamut.report(pandas.read_csv({str(folder)!r})) in Python."
        require(not (folder.suffix.lower() == ".csv" and folder.is_file()), f"{folder} is a CSV file. {cure}")
    first, *others = folders
    experiment = experiment_in(first)
    for folder in others:
        if (other := experiment_in(folder)) is not experiment:
            raise GamutError(
                f"{first} and {folder} are runs of different experiments, {experiment.name} and {other.name}. "
                "Report them apart."
            )
    return experiment, [_stored_run(folder, experiment) for folder in folders]


def _stored_run(folder: Path, experiment: Experiment[Configuration]) -> Part:
    with open_for_reading(folder, experiment) as store:
        table = measurements_table(store, experiment)
        require(len(table), f"{folder} has no results yet. Let the run finish a task first.")
        revision_notes = [entrant.revision_note for entrant in store.record.entrants if entrant.revision_note]
        notes = [*unfinished_notes(store, len(table)), *revision_notes]
        return Part(folder, table, store.record, store.launches, notes)


def experiment_of(table: pandas.DataFrame) -> Experiment[Configuration]:
    """The experiment whose columns the table has."""
    needs = {name: experiment.report().columns for name, experiment in experiments().items()}
    nearest = max(needs, key=lambda name: sum(column in table for column in needs[name]) / len(needs[name]))
    if lacking := [column for column in needs[nearest] if column not in table]:
        raise GamutError(
            f"These are not the rows of an experiment. For the nearest, {nearest}, they lack {listing(lacking)}. "
            "Add those columns, or start from gamut.results(folder)."
        )
    return experiments()[nearest]


def _own_rows(given: pandas.DataFrame, experiment: Experiment[Configuration]) -> Part:
    require(len(given), "The table has no rows. Select some.")
    require(given.columns.is_unique, "The table has two columns of one name. Drop one.")
    declaration = experiment.report()
    table = _with_kinds(given.reset_index(drop=True), declaration.columns)
    require_no_repeats(declaration.row_key(table))

    # As in a run's table, so that dropping or renaming one entrant moves no other's colour.
    for role in declaration.roles:
        for label in sorted(declaration.labels(table, role)):
            table.attrs.setdefault(f"{role} {label}", "")

    notes = [str(given.attrs["revisions"])] if "revisions" in given.attrs else []
    if "experiment" not in given.attrs:
        notes.append(
            "These rows came without their run's settings, so the report cannot check that they were all made alike."
        )
    settings = {str(name): value for name, value in given.attrs.items() if name not in ("facts", "revisions")}
    return Part(None, table, RunRecord(settings), notes=notes)


def _with_kinds(table: pandas.DataFrame, kinds: Mapping[str, ColumnKind]) -> pandas.DataFrame:
    """A CSV file or a hand may have given the columns other types."""
    for name, kind in kinds.items():
        column = table[name]
        has_gaps = column.isna().any() and kind != "number or empty"
        require(not has_gaps, f"The column {name} is empty in some rows. Fill it in, or drop those rows.")
        if kind == "text":
            table[name] = column.astype(str)
        elif kind == "category":
            table[name] = column.astype("category").cat.rename_categories(str)
        else:
            numbers = pandas.to_numeric(column, errors="coerce").astype(float)
            if len(others := column[column.notna() & ~np.isfinite(numbers)]):
                raise GamutError(f"The column {name} must hold finite numbers, and it has {str(others.iloc[0])!r}.")
            table[name] = numbers
    return table
