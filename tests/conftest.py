import contextlib
import os
import shutil
import signal
import subprocess
import sys
import time
import uuid

import psutil
import pytest
from hypothesis import HealthCheck, settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def signals_as_at_a_terminal():
    """A background job ignores Ctrl-C, nohup ignores SIGHUP, and importing dask-jobqueue takes Ctrl-C over."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.fixture(scope="session")
def java():
    """The command that runs GAMUT 1.0.1, or None."""
    jar = os.environ.get("GAMUT_JAR")
    return ["java", "-jar", os.path.abspath(jar)] if jar and shutil.which("java") else None


@pytest.fixture
def registries_restored(monkeypatch):
    """Whatever the test declares is forgotten after it."""
    from gamut.functions import FUNCTIONS
    from gamut.generators import GAMES
    from gamut.graphs import GRAPHS

    for registry in (GAMES, GRAPHS, FUNCTIONS):
        monkeypatch.setattr(registry, "_entries", registry.known_entries())


@pytest.fixture
def unsaved_figures(monkeypatch):
    """Reports draw their figures but skip rendering them, which is most of their time and is tested elsewhere."""

    def draw(make, *paths):
        make()
        for path in paths:
            path.touch()

    monkeypatch.setattr("gamut.benchmarks.report.document.save_figure", draw)


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs the command in this process, in an empty folder. Returns its status, output and standard error."""
    from gamut.cli import main

    monkeypatch.chdir(tmp_path)

    def run(line, *more):
        status = main([*line.split(), *map(str, more)])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def survivors(monkeypatch):
    """Marks every process that the test starts. Returns a function that lists those that do not end soon."""
    mark = uuid.uuid4().hex
    monkeypatch.setenv("GAMUT_TEST_MARK", mark)

    def marked():
        found = psutil.process_iter(["environ", "status", "cmdline"])
        return [
            process.info["cmdline"]
            for process in found
            if (process.info["environ"] or {}).get("GAMUT_TEST_MARK") == mark and process.pid != os.getpid()
        ]

    def left():
        deadline = time.monotonic() + 10
        while (found := marked()) and time.monotonic() < deadline:
            time.sleep(0.1)
        return found

    return left


_DASK = """
import asyncio, sys
from distributed import Scheduler, Nanny
async def serve(address=None):
    local = dict(host="127.0.0.1", dashboard_address="127.0.0.1:0", dashboard=False)
    async with (Nanny(address, nthreads=1, **local) if address else Scheduler(port=0, **local)) as node:
        print(node.address, flush=True)
        await node.finished()
asyncio.run(serve(*sys.argv[1:]))
"""


@pytest.fixture
def cluster(tmp_path):
    """A scheduler and two workers, each a daemon under its nanny. Gives the address, and a way to kill a worker."""
    pytest.importorskip("distributed")
    nodes = []

    def start(*address):
        command = [sys.executable, "-c", _DASK, *address]
        quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        nodes.append(subprocess.Popen(command, **quiet, start_new_session=True, cwd="/"))
        return nodes[-1]

    def kill(node):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(node.pid, signal.SIGKILL)
        node.communicate()

    address = start().stdout.readline().strip()
    for worker in [start(address), start(address)]:
        assert worker.stdout.readline()
    yield address, lambda: kill(nodes.pop())
    for node in nodes:
        kill(node)
