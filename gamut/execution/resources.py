"""The cores and memory that this process may use, which a container or a batch system can make far less than all."""

import contextlib
import math
import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import psutil

_THIS_PROCESS = Path("/proc/self")
_SHARE_FOR_JOBS = 0.75
"""The rest of the memory is left for the run itself, and for what a job takes between two polls."""
_BYTES_FOR_A_DEFAULT_JOB = 1e9


def available_cores() -> int:
    """The whole cores that this process may keep busy, by its affinity and its cgroups' quotas. It is at least 1."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    quotas = [_cpu_quota(folder) for folder in _cgroup_folders("cpu")]
    return max(int(min([cores, *quotas])), 1)


def available_memory() -> float:
    """In bytes: the machine's memory, or its cgroups' limit if that is lower."""
    limits = [_memory_limit(folder) for folder in _cgroup_folders("memory")]
    return min([psutil.virtual_memory().total, *limits])


def default_jobs() -> int:
    """One job a core, unless memory is too short for so many."""
    return max(min(available_cores(), int(available_memory() / _BYTES_FOR_A_DEFAULT_JOB)), 1)


def memory_share(jobs: int, granted_bytes: float = math.inf) -> float:
    """The bytes that each of so many jobs may use where the user sets no limit. `granted_bytes` is for them all."""
    return _SHARE_FOR_JOBS * min(available_memory(), granted_bytes) / jobs


def _cpu_quota(folder: Path) -> float:
    """In cores. Version 2 of cgroups has one file for the quota and its period, and version 1 has two."""
    words = _words_in(folder / "cpu.max") or _words_in(folder / "cpu.cfs_quota_us", folder / "cpu.cfs_period_us")
    if not words:
        return math.inf
    quota, period = words
    return _limit(quota) / int(period)


def _memory_limit(folder: Path) -> float:
    # Beyond `memory.high` a process is not killed, but all but brought to a halt.
    words = _words_in(folder / "memory.max", folder / "memory.high", folder / "memory.limit_in_bytes")
    return min(map(_limit, words), default=math.inf)


def _limit(word: str) -> float:
    """No limit is written as "max" or as -1."""
    return int(word) if word.isdigit() else math.inf


def _words_in(*files: Path) -> list[str]:
    return [word for file in files for line in _lines_of(file) for word in line.split()]


def _lines_of(file: Path) -> list[str]:
    """None if it is not there, as on systems other than Linux."""
    with contextlib.suppress(OSError):
        return os.fsdecode(file.read_bytes()).splitlines()
    return []


def _cgroup_folders(controller: str) -> Iterator[Path]:
    """This process's cgroup and all those above it, since SLURM sets its limits further up. See `man 7 cgroups`."""
    for line in _lines_of(_THIS_PROCESS / "cgroup"):
        _, controllers, path = line.split(":", maxsplit=2)
        is_version_2 = not controllers
        if not is_version_2 and controller not in controllers.split(","):
            continue
        for root, mount_point in _cgroup_mounts(None if is_version_2 else controller):
            # A container mounts its own cgroup as the top, though the path may still be the host's.
            inside = PurePosixPath(path).relative_to(root) if PurePosixPath(path).is_relative_to(root) else Path()
            for folder in (inside, *inside.parents):
                yield mount_point / folder


def _cgroup_mounts(controller: str | None) -> Iterator[tuple[str, Path]]:
    """Which cgroup is mounted, and where: for a controller of version 1, or with None for version 2."""
    for line in _lines_of(_THIS_PROCESS / "mountinfo"):
        mount, _, file_system = line.partition(" - ")
        _id, _parent, _device, root, mount_point, *_ = mount.split()
        kind, *_, options = file_system.split()
        if (kind == "cgroup2" and controller is None) or (kind == "cgroup" and controller in options.split(",")):
            yield root, Path(mount_point)
