"""Ratios measured side by side, printed after pytest-benchmark's own table."""

import pytest

LINES = []


@pytest.fixture
def report(benchmark):
    """Records one line of findings, in the summary and in --benchmark-json."""

    def record(line):
        benchmark.extra_info["summary"] = line
        LINES.append(line)

    return record


def pytest_terminal_summary(terminalreporter):
    if LINES:
        terminalreporter.section("side by side")
        for line in LINES:
            terminalreporter.line(line)
