"""The run's file under kills, signals, readers, rival writers, a full disk, and locks that do not work."""

import contextlib
import errno
import os
import random
import shutil
import signal
import sqlite3
import stat
import subprocess
import sys
import time

import pytest

from gamut import GamutError
from gamut.benchmarks.runs import snapshots
from gamut.benchmarks.runs.folder import open_for_reading, open_for_writing
from gamut.benchmarks.runs.record import RunRecord
from gamut.core import locking
from tests.benchmarks.runs.test_runs import wait_for
from tests.benchmarks.runs.writer import row
from tests.benchmarks.squares_experiment import EXPERIMENT
from tests.support import ROOT

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals and locks")

LOCKS_THAT_DO_NOTHING = """
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdarg.h>
#include <sys/syscall.h>
#include <unistd.h>

int flock(int descriptor, int operation) { return 0; }

int fcntl(int descriptor, int command, ...) {
    va_list rest;
    va_start(rest, command);
    void *argument = va_arg(rest, void *);
    va_end(rest);
    if (command == F_GETLK) ((struct flock *)argument)->l_type = F_UNLCK;
    if (command == F_GETLK || command == F_SETLK || command == F_SETLKW) return 0;
    return syscall(SYS_fcntl, descriptor, command, argument);
}

int fcntl64(int descriptor, int command, ...) __attribute__((alias("fcntl")));
"""


def writing(folder):
    return open_for_writing(folder, EXPERIMENT, RunRecord({}))


def add(folder, numbers):
    with writing(folder) as store:
        store.add([row(number) for number in numbers])


def rows_in(folder):
    """How many rows the run has. They must be the first ones, with no gap."""
    with open_for_reading(folder, EXPERIMENT) as store:
        rows = list(store.rows())
    assert rows == [(number, number**2) for number in range(len(rows))]
    return len(rows)


def rows_in_the_file_alone(folder):
    """As a user's own SQLite finds them in a copy."""
    copy = shutil.copyfile(folder / "run.sqlite", folder.with_suffix(".sqlite"))
    with contextlib.closing(sqlite3.connect(copy)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert database.execute("PRAGMA journal_mode").fetchall() == [("delete",)]
        return database.execute("SELECT count(*) FROM rows").fetchone()[0]


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@contextlib.contextmanager
def writer_process(folder, *rows):
    """It has added a row."""
    command = [sys.executable, "-m", "tests.benchmarks.runs.writer", str(folder), *map(str, rows)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline(), process.stderr.read()
            yield process
        finally:
            process.kill()


def rows_added(process):
    """By a writer that has ended."""
    numbers = process.stdout.read().split()
    process.wait()
    return int(numbers[-1]) + 1 if numbers else 0


@pytest.fixture
def run(tmp_path):
    return tmp_path / "run"


@pytest.fixture
def no_locks(monkeypatch):
    monkeypatch.setattr("fcntl.flock", lambda descriptor, operation: None)


@pytest.fixture
def another_machine(no_locks, monkeypatch):
    """This process is on a machine that sees neither the locks nor the processes of the writers that it starts."""
    monkeypatch.setattr("platform.node", lambda: "another")


@pytest.mark.slow
def test_the_file_alone_is_whole_after_a_kill_at_any_instant(run):
    instants = random.Random(1)
    for _ in range(12):
        with writer_process(run) as process:
            time.sleep(instants.uniform(0, 1))  # Long enough for several saves.
            seen = rows_in(run)
            time.sleep(instants.uniform(0, 0.05))
            process.kill()
        assert seen <= rows_in_the_file_alone(run) == rows_in(run)
    assert seen > 0


@pytest.mark.parametrize("step", ["os.fsync", "os.replace"])
def test_a_kill_in_the_middle_of_a_save_leaves_the_earlier_rows_and_no_litter(step, run):
    add(run, range(3))
    program = (
        f"import os, sys; {step} = lambda *arguments: os.kill(os.getpid(), 9); "
        "from tests.benchmarks.runs.writer import Path, write; write(Path(sys.argv[1]), 1)"
    )
    assert subprocess.run([sys.executable, "-c", program, run], cwd=ROOT, timeout=60).returncode == -signal.SIGKILL
    assert list(run.glob("*.tmp"))
    assert rows_in_the_file_alone(run) == 3
    add(run, [3])
    assert rows_in(run) == 4
    assert sorted(os.listdir(run)) == [".lock", "run.sqlite"]


def test_a_row_is_saved_without_waiting_for_the_next(run):
    with writing(run) as store:
        store.begin_launch({}, planned=0)
        for number in range(3):
            store.add([row(number)])
        wait_for(lambda: rows_in_the_file_alone(run) == 3)


@pytest.mark.slow
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=lambda ending: ending.name)
def test_a_signal_loses_no_row_and_still_ends_the_program(ending, run):
    with writer_process(run) as process:
        time.sleep(0.2)
        process.send_signal(ending)
        added = rows_added(process)
    assert process.returncode == -ending
    assert rows_in(run) >= added > 1


def test_an_error_loses_no_row_even_if_ctrl_c_follows(run, monkeypatch):
    replace = os.replace

    def replace_after_ctrl_c(*paths):
        time.sleep(0.2)
        os.kill(os.getpid(), signal.SIGINT)
        time.sleep(0.2)
        replace(*paths)

    monkeypatch.setattr(os, "replace", replace_after_ctrl_c)
    with pytest.raises(KeyboardInterrupt), writing(run) as store:
        store.add([row(0), row(1)])
        raise ZeroDivisionError
    assert rows_in(run) == 2


def test_rows_that_are_added_together_are_stored_all_or_none(run):
    with pytest.raises(GamutError, match="UNIQUE"):
        add(run, [0, 1, 1])
    assert rows_in(run) == 0


def test_a_removal_and_its_facts_are_on_the_disk_at_once(run):
    add(run, range(5))
    with writing(run) as store:
        store.remove_rows({"number": 4}, {"number": 3}, facts={"retried": 2})
        with open_for_reading(run, EXPERIMENT) as saved:
            assert (saved.count(), saved.facts) == (3, {"retried": 2})
        with pytest.raises(OverflowError):
            store.remove_rows({"number": 2}, {"number": 2**64})
    assert rows_in(run) == 3


def test_a_full_disk_stops_the_run_and_keeps_the_earlier_rows(run, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    add(run, range(3))
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(GamutError, match="disk may be full"), writing(run) as store:
        wait_for(lambda: store.add([row(store.count())]))
    assert rows_in(run) == 3
    assert sorted(os.listdir(run)) == [".lock", "run.sqlite"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("cc"), reason="needs LD_PRELOAD and a C compiler")
def test_readers_do_no_harm_where_locks_do_nothing(run, tmp_path, monkeypatch):
    library = tmp_path / "no_locks.so"
    subprocess.run(
        ["cc", "-shared", "-fPIC", "-xc", "-o", library, "-"], input=LOCKS_THAT_DO_NOTHING.encode(), check=True
    )
    monkeypatch.setenv("LD_PRELOAD", str(library))
    with writer_process(run) as process:
        with locking._system_lock(run):  # The writer's lock really does not reach this process.
            counts = []
            while len(set(counts)) < 15:
                counts.append(rows_in(run))
                with contextlib.closing(sqlite3.connect(run / "run.sqlite")) as users_own:
                    counts.append(users_own.execute("SELECT count(*) FROM rows").fetchone()[0])
        with pytest.raises(GamutError, match="Another process is writing"):
            add(run, [])
        process.terminate()
        added = rows_added(process)
    assert counts == sorted(counts)
    assert rows_in(run) >= added


def test_a_reader_keeps_its_moment_and_holds_nothing_up(run):
    add(run, range(2))
    with open_for_reading(run, EXPERIMENT) as earlier, contextlib.closing(sqlite3.connect(run / "run.sqlite")) as own:
        own.execute("BEGIN EXCLUSIVE")
        add(run, [2])
        assert earlier.count() == 2
        assert rows_in(run) == 3


def test_a_reader_starts_again_if_its_file_was_replaced_under_it(run):
    def count_unless_stale(database):
        (count,) = database.execute("SELECT count(*) FROM rows").fetchone()
        if count == 1:
            add(run, [1])
            raise sqlite3.OperationalError("disk I/O error")  # What SQLite makes of NFS's stale handle.
        return count

    add(run, [0])
    assert snapshots.read_snapshot(run / "run.sqlite", count_unless_stale) == 2


@pytest.mark.parametrize("code", [errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP], ids=errno.errorcode.get)
def test_a_file_system_that_refuses_locks_still_has_one_writer_at_a_time(code, run, monkeypatch):
    def refuse(descriptor, operation):
        raise OSError(code, os.strerror(code))

    add(run, [0])
    monkeypatch.setattr("fcntl.flock", refuse)
    with writing(run) as store:
        store.add([row(1)])
        with pytest.raises(GamutError, match="Another process is writing"):
            add(run, [])
    add(run, [2])
    assert rows_in(run) == 3


@pytest.mark.slow
def test_another_machine_is_refused_until_the_writer_is_dead(run, another_machine):
    with writer_process(run, 2):
        with pytest.raises(GamutError, match="Another process is writing"):
            add(run, [])
        assert rows_in(run) == 2
    add(run, [2])
    assert rows_in(run) == 3


@pytest.mark.slow
def test_a_paused_writer_that_was_taken_for_dead_stops_and_overwrites_nothing(run, another_machine, monkeypatch):
    monkeypatch.setattr(locking, "_SILENCE_SECONDS", 0.3)
    with writer_process(run) as process:
        wait_for(lambda: rows_in(run))
        process.send_signal(signal.SIGSTOP)
        add(run, range(rows_in(run), 50_000))
        process.send_signal(signal.SIGCONT)
        _, said = process.communicate(timeout=60)
    assert "Another process has taken over" in said
    assert rows_in(run) == 50_000


def test_a_copy_of_a_folder_that_is_being_written_can_be_resumed(run, tmp_path, monkeypatch):
    monkeypatch.setattr(locking, "_SILENCE_SECONDS", 0.1)
    with writing(run) as store:
        store.begin_launch({}, planned=0)
        copy = shutil.copytree(run, tmp_path / "copy")
        add(copy, [0])
    assert rows_in(copy) == 1


def test_the_files_permissions_and_a_link_to_it_stay(run, tmp_path):
    add(run, [0])
    elsewhere = (run / "run.sqlite").rename(tmp_path / "elsewhere.sqlite")
    elsewhere.chmod(0o660)
    (run / "run.sqlite").symlink_to(elsewhere)
    add(run, [1])
    assert (run / "run.sqlite").is_symlink()
    assert stat.S_IMODE(elsewhere.stat().st_mode) == 0o660
    assert rows_in(run) == 2


def left_with_a_journal(folder, mode):
    """A run of 3,000 rows whose writer was killed, so that the file is wrong without its journal."""
    add(folder, [0])
    program = f"""
import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1])
database.executescript("PRAGMA journal_mode = {mode}; PRAGMA cache_size = 1")
with database:
    database.executemany("INSERT INTO rows VALUES (?, ?)", [(number, number**2) for number in range(1, 3000)])
database.execute("UPDATE rows SET square = -1")
os.kill(os.getpid(), 9)
"""
    subprocess.run([sys.executable, "-c", program, folder / "run.sqlite"], timeout=60)
    assert list(folder.glob("run.sqlite-*"))


@pytest.mark.parametrize("mode", ["WAL", "DELETE"])
def test_a_journal_that_a_kill_left_is_read_untouched_and_then_absorbed(mode, run):
    left_with_a_journal(run, mode)
    before = contents(run)
    for path in [*run.iterdir(), run]:
        path.chmod(0o555)
    assert rows_in(run) == 3000
    assert contents(run) == before

    for path in [run, *run.iterdir()]:
        path.chmod(0o755)
    add(run, [3000])
    assert rows_in_the_file_alone(run) == 3001
    assert sorted(os.listdir(run)) == [".lock", "run.sqlite"]


def test_a_journal_whose_file_was_deleted_does_not_spoil_a_new_run(run):
    left_with_a_journal(run, "WAL")
    (run / "run.sqlite").unlink()
    add(run, [0, 1])
    assert rows_in(run) == 2
