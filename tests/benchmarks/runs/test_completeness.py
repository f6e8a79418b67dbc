"""When a run counts as unfinished."""

import itertools

import pytest

from gamut.benchmarks.learning.experiment import EXPERIMENT as LEARNING
from gamut.benchmarks.runs.completeness import unfinished_notes
from gamut.benchmarks.runs.folder import open_for_reading, open_for_writing
from gamut.benchmarks.runs.grids import Grid
from gamut.benchmarks.runs.record import EntrantRecord, RunRecord
from gamut.benchmarks.solvers.experiment import EXPERIMENT as SOLVERS


def launch(folder, experiment, with_grids, labels, games="g", instances=2, redo="", stop_after=None):
    """Each letter is an entrant or a source. `stop_after` is how many new rows it stores before it is interrupted."""
    entrants = {column: list(labels) for column in experiment.layout.entrant_columns}
    runs = {"run": 1} if experiment is LEARNING else {}
    grid = Grid({"source": list(games), **entrants}, {"instance": instances, **runs})
    axes = {**{column: range(count) for column, count in grid.below.items()}, **grid.among}
    rows = [dict(zip(axes, values, strict=True)) for values in itertools.product(*axes.values())]

    record = RunRecord({}, entrants=[EntrantRecord("solver", label, checksum="same") for label in labels])
    with open_for_writing(folder, experiment, record, list(redo)) as store:
        store.begin_launch({}, grid.size, [grid] if with_grids else [])
        store.add([row for row in rows if not store.count(row)][:stop_after])
        if stop_after is None:
            store.end_launch()


def is_finished(folder, experiment):
    with open_for_reading(folder, experiment) as store:
        return not unfinished_notes(store, store.count())


WHOLE = {"labels": "ab"}
CUT = {"labels": "ab", "stop_after": 1}
HISTORIES = {
    "an entrant is dropped": ([WHOLE, {"labels": "a", "redo": "b"}], True),
    "the entrant that held it up is dropped": ([CUT, {"labels": "a", "redo": "b"}], True),
    "an entrant is redone on fewer games": ([WHOLE, {"labels": "b", "redo": "b", "instances": 1}], True),
    "a launch with nothing to do is interrupted": ([WHOLE, {"labels": "ab", "stop_after": 0}], True),
    "it is resumed": ([CUT, WHOLE], True),
    "only one entrant is resumed": ([CUT, {"labels": "a"}], False),
    "fewer instances are resumed": ([CUT, {"labels": "ab", "instances": 1}], False),
    "a redoing is interrupted": ([WHOLE, {"labels": "ab", "redo": "b", "stop_after": 1}], False),
    "a third entrant is dropped": ([{"labels": "abc", "stop_after": 1}, {"labels": "a", "redo": "c"}], False),
}
ONLY_WITH_GRIDS = {
    "it is resumed in parts": ([CUT | {"games": "gh"}, WHOLE, WHOLE | {"games": "h"}], True),
    "other games have many rows": ([CUT, {"labels": "ab", "games": "h", "instances": 9}], False),
    "earlier rows outnumber the missing": ([WHOLE | {"instances": 9}, CUT | {"games": "gh"}, WHOLE], False),
}
CASES = [
    *(pytest.param(*case, True, id=name) for name, case in (HISTORIES | ONLY_WITH_GRIDS).items()),
    *(pytest.param(*case, False, id=f"{name}, by numbers alone") for name, case in HISTORIES.items()),
]


@pytest.mark.parametrize("experiment", [SOLVERS, LEARNING], ids=["solvers", "agents"])
@pytest.mark.parametrize(("launches", "finished", "with_grids"), CASES)
def test_a_run_is_finished_if_it_has_every_row_that_is_still_wanted(
    launches, finished, with_grids, experiment, tmp_path
):
    for options in launches:
        launch(tmp_path, experiment, with_grids, **options)
    assert is_finished(tmp_path, experiment) == finished


def test_rows_that_were_removed_to_be_tried_again_are_missing(tmp_path):
    launch(tmp_path, SOLVERS, with_grids=True, labels="ab")
    with open_for_writing(tmp_path, SOLVERS, RunRecord({})) as store:
        store.remove_rows({"solver": "b", "instance": 1})
        assert unfinished_notes(store, 3) == ["This run is unfinished: it has 3 rows, of at least 4 planned."]


def test_a_run_that_cannot_plan_its_rows_is_finished_when_its_last_launch_is(tmp_path):
    with open_for_writing(tmp_path, SOLVERS, RunRecord({})) as store:
        store.begin_launch({}, planned=0)
        store.begin_launch({}, planned=0)
        assert unfinished_notes(store, 5) == ["This run is unfinished: it has 5 rows."]
        store.end_launch()
        assert unfinished_notes(store, 5) == []
