"""Keeps the timings and the ordinary tests apart, and ends a run of the timings with one table of them all."""

import pytest

from tests.performance.table import Cost, Row, Untimed, table_lines

_ROWS = pytest.StashKey[list[Row | Untimed]]()
"""Where a test keeps its own rows, and the session those of all the tests."""


def _is_timing(item):
    return "benchmark" in getattr(item, "fixturenames", ())


def pytest_collection_modifyitems(config, items):
    """Deselect the tests that pytest-benchmark would skip, so that only real skips are listed."""
    timings = [item for item in items if _is_timing(item)]
    ordinary = [item for item in items if not _is_timing(item)]
    if config.getoption("benchmark_only"):
        config.hook.pytest_deselected(items=ordinary)
        items[:] = timings
    elif config.getoption("benchmark_skip"):
        config.hook.pytest_deselected(items=timings)
        items[:] = ordinary


@pytest.fixture
def record(benchmark, request):
    """A function that adds a `Row` to the closing table, and to the benchmark's entry in --benchmark-json."""

    def add(row):
        request.node.stash.setdefault(_ROWS, []).append(row)
        entry = {"work": row.work, "ours": row.ours._asdict()}
        if row.theirs is not None:
            entry |= {"beside": row.beside, "theirs": row.theirs._asdict()}
        benchmark.extra_info.setdefault("rows", []).append(entry)

    return add


def _rows_of(item, report):
    """What one phase of a timing, which is its setup, its call or its teardown, adds to the table."""
    if report.failed:
        return [Untimed(item.name, "failed: see above")]
    if hasattr(report, "wasxfail"):
        return [Untimed(item.name, f"expected to fail: {report.wasxfail}")]
    if report.skipped:
        _file, _line, message = report.longrepr
        return [Untimed(item.name, f"skipped: {message.removeprefix('Skipped: ')}")]
    if report.when != "call":
        return []
    if _ROWS in item.stash:
        return item.stash[_ROWS]
    # A timing that records no row still gets one, from pytest-benchmark's own measurement.
    measured = item.funcargs["benchmark"].stats
    return [Row(item.name, Cost(measured.stats.median))] if measured else []


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    report = yield
    if _is_timing(item):
        item.config.stash.setdefault(_ROWS, []).extend(_rows_of(item, report))
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_terminal_summary(terminalreporter, config):
    """As the outermost wrapper, this prints after every other summary, pytest's list of skips included."""
    result = yield
    rows = config.stash.get(_ROWS, [])
    if rows:
        terminalreporter.section("timings, side by side")
        for line in table_lines(rows):
            terminalreporter.line(line)
    return result
