"""The command as a real process: pipes, terminals, signals and full disks."""

import os
import signal
import subprocess
import sys
import time

import pytest

from tests.support import GAMUT, run_process

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes, terminals and signals")

SMALL = "-g MatchingPennies -random_seed 1 -output GTOutput"
SMALL_TEXT = "2\n2 2 \n\n100.0 -100.0 -100.0 100.0 \n-100.0 100.0 100.0 -100.0 \n"
LARGE = "-g RandomGame -players 19 -actions 2"


@pytest.mark.parametrize("name", ["-", "/dev/stdout", "/dev/fd/1"])
def test_standard_output_is_appended_to_not_replaced(name, tmp_path):
    (tmp_path / "log").write_text("before\n")
    with open(tmp_path / "log", "a") as log:
        assert run_process(SMALL, "-f", name, stdout=log, cwd=tmp_path).returncode == 0
    assert [file.read_text() for file in tmp_path.iterdir()] == ["before\n" + SMALL_TEXT]


def test_a_named_pipe(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with subprocess.Popen([*GAMUT, *SMALL.split(), "-f", tmp_path / "pipe"]) as process:
        assert (tmp_path / "pipe").read_text() == SMALL_TEXT
    assert process.returncode == 0
    assert (tmp_path / "pipe").is_fifo()


def test_a_closed_pipe_ends_quietly():
    with subprocess.Popen(
        [*GAMUT, *LARGE.split(), "-f", "-"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        process.stdout.close()
        assert len(process.stderr.readlines()) == 1
    assert process.returncode == 0


def test_a_terminal_shows_a_small_game(tmp_path):
    screen, terminal = os.openpty()
    run_process(SMALL, stdout=terminal, cwd=tmp_path)
    assert "1 | 100, -100   -100, 100" in os.read(screen, 9999).decode()
    os.close(screen)
    os.close(terminal)


def test_a_link_and_the_permissions_survive(tmp_path, cli):
    (tmp_path / "real").touch(mode=0o640)
    (tmp_path / "link").symlink_to("real")
    cli(SMALL, "-f", "link")
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "real").read_text() == SMALL_TEXT
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o640


def test_a_write_that_fails_part_way_leaves_the_old_file(tmp_path):
    import resource

    (tmp_path / "old").write_text("old")
    done = run_process(
        LARGE, "-f", "old", cwd=tmp_path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (99999, 99999))
    )
    assert done.returncode == 1
    assert "Cannot write old" in done.stderr
    assert "Traceback" not in done.stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_named(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with open("/dev/full", "w") as full:
        done = run_process(SMALL, "-f", "-", stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 1
    assert "disk is full" in done.stderr
    assert len(done.stderr.splitlines()) == 2


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGHUP", None)])
def test_an_interruption_leaves_the_old_file(number, tmp_path):
    (tmp_path / "old").write_text("old")
    with subprocess.Popen([*GAMUT, *LARGE.split(), "-f", "old"], cwd=tmp_path, stderr=subprocess.PIPE) as process:
        while len(list(tmp_path.iterdir())) == 1 and process.poll() is None:
            time.sleep(0.002)
        process.send_signal(number)
        assert b"Traceback" not in process.stderr.read()
    assert process.returncode == 128 + number
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_generating_imports_only_numpy_and_orjson(tmp_path):
    script = """
import sys
before = set(sys.modules)
from gamut.cli import main
main("-g UniformLEG-RG -players 3 -actions 9 -random_params".split())
print(*sorted({name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names))
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    packages = [name for name in done.stdout.split() if not name.startswith("_")]
    assert packages == ["gamut", "numpy", "orjson"]
