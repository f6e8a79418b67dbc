"""The report leaves out the agent that failed, and not its opponent."""

import pandas
import pytest

import gamut
from gamut.benchmarks.learning.blame import failing_agents
from gamut.benchmarks.learning.comparing import comparable_rows
from tests.benchmarks.learning import own_agents

MATCHES = {"games": "RandomGame", "size": "2x2", "instances": 1, "runs": 1, "rounds": 200, "jobs": 1}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("opponent", "zed"),
    [
        ("q", own_agents.RaisesIfCrossed),
        (own_agents.Careless, own_agents.RaisesIfCrossed),
        ("q", own_agents.ExitsIfCrossed),
    ],
)
def test_an_agent_that_fails_only_against_another(opponent, zed):
    table = gamut.bench_learning({"q": opponent, "zed": zed}, **MATCHES)
    assert list(table["at_fault"]) == [None, "col", "row", None]
    assert failing_agents(table) == ["zed"]
    assert set(comparable_rows(table)["row_agent"]) == {"q"}


@pytest.mark.parametrize(
    ("failures", "blamed"),
    [
        ([("a", "b", "either", ""), ("b", "b", "either", "")], ["b"]),
        ([("a", "b", "either", ""), ("c", "b", "either", "")], ["b"]),
        ([("a", "b", "either", ""), ("b", "a", "either", "")], ["a", "b"]),
        ([("a", "b", "neither", "")], []),
        ([("a", "b", None, "The column agent raised KeyError in act(): 1")], ["b"]),
    ],
)
def test_suspects(failures, blamed):
    table = pandas.DataFrame(failures, columns=["row_agent", "col_agent", "at_fault", "detail"]).assign(status="error")
    assert failing_agents(table) == blamed
