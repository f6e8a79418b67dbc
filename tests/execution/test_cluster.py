"""A Dask cluster serves as a pool, and its messages are spelt for the caller."""

import contextlib
import os
import sys
import warnings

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


def test_dasks_settings_do_not_slow_a_worker_and_its_memory_limit_counts(pool):
    def limit_memory(dask_worker):
        dask_worker.memory_manager.memory_limit = 400e6
        return os.environ["MALLOC_TRIM_THRESHOLD_"]

    assert all(pool._client.run(limit_memory).values())
    ((setting, failure),) = pool.run(calls.malloc_setting_and_memory_limit, [0])
    assert setting is None
    assert failure.startswith("used over 300 MB")


@pytest.mark.slow
def test_lost_workers_are_announced(pool, cluster):
    _, kill_a_worker = cluster
    with pytest.warns(gamut.GamutWarning, match="lost 1 worker, and has 1 left"):
        results = pool.run(calls.sleep_in_worker, [0.5] * 16)
        next(results)
        kill_a_worker()
        assert len(list(results)) == 15

    results = pool.run(calls.sleep_in_worker, [0, 60])
    kill_a_worker()
    with warnings.catch_warnings(action="error"), pytest.raises(gamut.GamutWarning, match="has none left"):
        list(results)


@pytest.mark.parametrize(("in_shell", "option"), [(True, "--scheduler"), (False, "scheduler=")])
def test_without_dask_the_message_names_the_option(monkeypatch, in_shell, option):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with spelling.for_shell(in_shell), pytest.raises(gamut.GamutError, match=f"^{option} needs distributed"):
        Cluster("an address that is never used")
