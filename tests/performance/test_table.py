"""The table that ends a run of the timings. These are ordinary tests, and time nothing of the product."""

import json
import os
import subprocess
import sys

import pytest

from tests.performance.table import WIDTH, Cost, Row, Untimed, table_lines
from tests.performance.test_generator import race_rows
from tests.support import ROOT


def test_the_columns_line_up():
    rows = [
        Row("Generating", Cost(0.65, 77), "GAMUT 1.0.1", Cost(3.03, 1288)),
        Row("  a small game", Cost(0.25), "NumPy", Cost(0.2)),
        Row("A round", Cost(16e-9), "Python", Cost(17e-6)),
        Row("Many games", Cost(41.26), "GAMUT 1.0.1"),
        Untimed("test_reading", "skipped: no pygambit"),
        Row("Solving", Cost(0.00165)),
    ]
    assert table_lines(rows) == [
        "Work               Ours  Memory  Beside        Theirs    Memory          Ratio",
        "--------------  -------  ------  -----------  -------  --------  -------------",
        "Generating       650 ms   77 MB  GAMUT 1.0.1  3.03 s   1,288 MB   4.66x faster",
        "  a small game   250 ms          NumPy         200 ms             1.25x slower",
        "A round         16.0 ns          Python       17.0 us            1,062x faster",
        "Many games      41.3 s           GAMUT 1.0.1  not run",
        "test_reading    skipped: no pygambit",
        "Solving         1.65 ms",
    ]


@pytest.mark.parametrize(
    ("seconds", "text"),
    [(0.99996, "1.00 s"), (0.09999, "100 ms"), (1234.4, "1,234 s"), (5e-10, "0.50 ns"), (-0.002, "-2.00 ms")],
)
def test_a_time_has_three_digits_in_the_unit_that_suits_it(seconds, text):
    *_, line = table_lines([Row("Work", Cost(seconds))])
    assert line.split() == ["Work", *text.split()]


def test_a_time_of_zero_has_no_ratio():
    *_, line = table_lines([Row("Work", Cost(0), "peer", Cost(1))])
    assert line.endswith("1.00 s")


def test_long_texts_are_wrapped_and_not_cut():
    rows = [Row("work " * 40, Cost(1, 1), "peer", Cost(2, 2)), Untimed("test_" + "z" * 200, "reason " * 40)]
    lines = table_lines(rows)
    assert max(len(line) for line in lines) == WIDTH
    text = "".join(lines)
    assert text.count("work") == 40
    assert text.count("z") == 200
    assert text.count("reason") == 40


def test_a_race_gives_the_median_the_worst_and_the_worst_ratio():
    ours = [Cost(1, 30), Cost(2, 10), Cost(4, 20)]
    theirs = [Cost(5, 100), Cost(3, 300), Cost(40, 200)]
    assert [(row.ours, row.theirs) for row in race_rows("Games", ours, theirs)] == [
        (Cost(2, 20), Cost(5, 200)),
        (Cost(4, 30), Cost(40, 300)),
        (Cost(2, 10), Cost(3, 300)),
    ]
    assert [row.theirs for row in race_rows("Games", ours, [])] == [None, None]


SAMPLE_TESTS = """
import pytest
from tests.performance.table import Cost, Row

def test_ordinary():
    pass

def test_compared(benchmark, record):
    benchmark.pedantic(list)
    record(Row("Adding", Cost(1), "an abacus", Cost(3)))

def test_with_no_row(benchmark):
    benchmark.pedantic(list)

def test_with_no_peer(benchmark):
    pytest.skip("needs a slide rule")

def test_wrong(benchmark, record):
    benchmark.pedantic(list)
    record(Row("Guessing", Cost(1)))
    assert False
"""


def pytest_output(folder, *arguments):
    """The lines that pytest prints for the sample tests, with this project's settings and hooks."""
    (folder / "test_sample.py").write_text(SAMPLE_TESTS)
    for name in ("setup.cfg", "conftest.py"):
        (folder / name).write_bytes((ROOT / name).read_bytes())
    # pytest-benchmark refuses to time anything in what it takes for a worker of pytest-xdist.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "--color=no", "test_sample.py", *arguments],
        cwd=folder,
        env=environment | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )
    return done.stdout.splitlines()


def test_the_timings_end_with_a_row_for_every_benchmark(tmp_path):
    output = pytest_output(tmp_path, "--benchmark-only", "--benchmark-json=timings.json")
    *_, headings, _rule, compared, with_no_row, with_no_peer, wrong, closing = output
    assert headings.startswith("Work")
    assert " ".join(compared.split()) == "Adding 1.00 s an abacus 3.00 s 3.00x faster"
    assert with_no_row.startswith("test_with_no_row")
    assert with_no_peer.endswith("skipped: needs a slide rule")
    assert wrong.endswith("failed: see above")
    assert "1 failed, 2 passed, 1 skipped, 1 deselected" in closing

    entries = {entry["name"]: entry for entry in json.loads((tmp_path / "timings.json").read_text())["benchmarks"]}
    (row,) = entries["test_compared"]["extra_info"]["rows"]
    assert row["theirs"]["seconds"] == 3


def test_an_ordinary_run_does_not_list_the_timings(tmp_path):
    *earlier, closing = pytest_output(tmp_path)
    assert "1 passed, 4 deselected" in closing
    assert not [line for line in earlier if "SKIPPED" in line or "side by side" in line]
