"""Cores and memory follow cgroups of both versions, as containers and SLURM lay them out."""

import os

import psutil
import pytest

from gamut.execution import resources

GB = 10**9


@pytest.fixture
def cgroups(tmp_path, monkeypatch):
    """Imitates a machine of 64 cores and 100 GB, with these lines in /proc and these files under the mounts."""

    def imitate(memberships, mounts, files):
        (tmp_path / "cgroup").write_text("\n".join(memberships))
        lines = [
            f"30 25 0:26 {root} {tmp_path / folder} rw shared:4 - {kind} none rw,{options}"
            for root, folder, kind, options in mounts
        ]
        (tmp_path / "mountinfo").write_text("\n".join(["22 1 8:1 / / rw - ext4 /dev/sda1 rw", *lines]))
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")

    memory = psutil.virtual_memory()._replace(total=100 * GB)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: memory)
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: range(64), raising=False)
    monkeypatch.setattr(resources, "_THIS_PROCESS", tmp_path)
    return imitate


def test_without_cgroups_the_affinity_and_the_machine_decide(cgroups):
    assert resources.default_jobs() == 64
    assert resources.memory_share(jobs=5) == 15 * GB
    assert resources.memory_share(jobs=3, granted_bytes=4 * GB) == GB


def test_a_limit_above_the_own_cgroup_counts(cgroups):
    files = {
        "v2/job/cpu.max": "250000 100000",
        "v2/job/memory.max": 8 * GB,
        "v2/job/step/cpu.max": "max 100000",
        "v2/job/step/memory.max": "max",
        "v2/job/step/memory.high": "max",
        "v2/other/memory.max": GB,
    }
    cgroups(["0::/job/step"], [("/", "v2", "cgroup2", "nsdelegate")], files)
    assert resources.available_cores() == 2
    assert resources.memory_share(jobs=2) == 3 * GB


def test_a_container_of_version_1_mounts_its_own_cgroup_as_the_top(cgroups):
    cgroups(
        ["4:memory:/docker/a", "3:cpuset:/docker/a", "2:cpu,cpuacct:/docker/a"],
        [("/docker/a", "memory", "cgroup", "memory"), ("/docker/a", "cpu", "cgroup", "cpu,cpuacct")],
        {"memory/memory.limit_in_bytes": 4 * GB, "cpu/cpu.cfs_quota_us": 30000, "cpu/cpu.cfs_period_us": 100000},
    )
    assert resources.available_cores() == 1
    assert resources.available_memory() == 4 * GB


def test_short_memory_means_fewer_jobs(cgroups):
    cgroups(
        ["4:memory:/", "2:cpu:/"],
        [("/", "memory", "cgroup", "memory"), ("/", "cpu", "cgroup", "cpu")],
        {"memory/memory.limit_in_bytes": 3 * GB, "cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 100000},
    )
    assert resources.available_cores() == 64
    assert resources.default_jobs() == 3
