"""A Dask cluster serves as a pool, and its messages are spelt for the caller."""

import contextlib
import sys

import pytest

import gamut
from gamut.core import spelling
from gamut.execution.cluster import Cluster
from tests.execution import calls
from tests.support import ROOT


@pytest.fixture
def pool(monkeypatch, request):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))  # Dask's workers must find the jobs, so this comes before they start.
    address, _ = request.getfixturevalue("cluster")
    with contextlib.closing(Cluster(address)) as pool:
        yield pool


def test_jobs_run_on_the_cluster_and_spell_parameters_as_the_caller_does(pool):
    assert list(pool.environment()) == ["2 Dask workers, kind 1"]
    assert sorted(pool.run(calls.absolute_value, range(-20, 0))) == list(range(1, 21))

    with spelling.for_shell():
        in_shell = set(pool.run(calls.spellings_in_thread_and_worker, range(4)))
    in_python = set(pool.run(calls.spellings_in_thread_and_worker, range(4)))
    assert in_shell == {("-random_seed", "-random_seed is wrong.")}
    assert in_python == {("seed=", "seed= is wrong.")}


@pytest.mark.parametrize(("in_shell", "option"), [(True, "--scheduler"), (False, "scheduler=")])
def test_without_dask_the_message_names_the_option(monkeypatch, in_shell, option):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with spelling.for_shell(in_shell), pytest.raises(gamut.GamutError, match=f"^{option} needs distributed"):
        Cluster("an address that is never used")
