"""A row blames an entrant only for what it did: whole runs that are paused, signalled, out of disk or retried."""

import contextlib
import errno
import json
import os
import shlex
import signal
import subprocess
import sys
import time

import psutil
import pytest

import gamut
from gamut.benchmarks.turing.data.tidy_writing import write_tidy
from gamut.benchmarks.turing.datasets import Dataset, Unit
from gamut.execution.failures import MachineFault
from gamut.execution.isolation import isolated
from gamut.execution.programs import RunningProgram
from tests.benchmarks.runs import obliging
from tests.benchmarks.turing.support import BATTLE
from tests.support import GAMUT, quietly, run_process

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="faults are injected on Linux")

OWN = obliging.__file__
PENNIES = "--games MatchingPennies --size 2x2"
COMMANDS = {
    "solvers": f"bench solvers {PENNIES} --instances 2 --solvers {OWN}:solve --cap 1",
    "learning": f"bench learning {PENNIES} --instances 1 --runs 2 --rounds 10 --agents {OWN}:Agent --cap 1",
    "turing": f"turing run --data data --emulators {OWN}:Emulator {OWN}:Coin --detectors {OWN}:Detector "
    "--iterations 1 --cap 1",
    "taikun": "taikun table --seeds 1 --train-games 300000 --test-games 100",
}
WITH_ENTRANTS = ["solvers", "learning", "turing"]
GAME = {"games": "MatchingPennies", "size": "2x2", "jobs": 1}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The working folder, which has the entrants' cues and a tournament's data."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GAMUT_TEST_CUES", str(tmp_path))
    pairs = [[[0, 0], [1, 1], [0, 1]]] * 2
    write_tidy(tmp_path / "data", [Unit(name, name, Dataset.of(BATTLE, pairs)) for name in ("first", "second")])
    return tmp_path


@contextlib.contextmanager
def at_work(experiment):
    """A run whose entrant is in the middle of a call. Gives the run's own process, and its workers' processes."""
    command = [*GAMUT, *COMMANDS[experiment].split(), "--jobs", "1", "--out", "run"]
    with psutil.Popen(command, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True) as process:
        try:
            while not (process.children() if experiment == "taikun" else obliging.cue("working").exists()):
                assert process.poll() is None, process.stderr.read()
                time.sleep(0.02)
            yield process, process.children(recursive=True)
        finally:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()


def send(number, processes):
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.send_signal(number)


def failures(folder="run"):
    """The status of every failed row, or of every disqualification."""
    table = gamut.results(folder)
    if "facts" in table.attrs:
        return [failure["status"] for failure in json.loads(table.attrs["facts"])["failures"].values()]
    return [status for status in table.get("status", ()) if status not in ("solved", "played")]


def assert_finishes_blaming_nobody(process):
    _, said = process.communicate(timeout=300)
    assert process.returncode == 0, said
    assert len(gamut.results("run")) > 0
    assert failures() == []


@pytest.mark.slow
@pytest.mark.parametrize("experiment", WITH_ENTRANTS)
def test_a_paused_job_blames_nobody(experiment):
    with at_work(experiment) as (process, workers):
        send(signal.SIGSTOP, [*workers, process])
        time.sleep(5)
        send(signal.SIGCONT, [process, *workers])
        assert_finishes_blaming_nobody(process)


@pytest.mark.slow
@pytest.mark.parametrize("experiment", COMMANDS)
def test_a_run_goes_on_when_a_supervisor_is_killed(experiment, survivors):
    with at_work(experiment) as (process, _):
        send(signal.SIGKILL, process.children())
        assert_finishes_blaming_nobody(process)
    assert survivors() == []


@pytest.mark.slow
@pytest.mark.parametrize("experiment", WITH_ENTRANTS)
def test_a_job_whose_workers_are_ended_first_resumes(experiment, survivors):
    with at_work(experiment) as (process, workers):
        send(signal.SIGTERM, workers)
        time.sleep(0.2)
        process.terminate()
        assert "Traceback" not in process.communicate(timeout=60)[1]
    assert survivors() == []
    assert run_process(COMMANDS[experiment], "--out", "run").returncode == 0
    assert failures() == []


@pytest.mark.slow
def test_a_program_that_finds_the_disk_full_is_left_for_later(folder):
    script = 'if [ -e "$1" ]; then echo work > /dev/full || exit 1; fi; echo NE,1/2,1/2,1/2,1/2'
    (folder / "program.bash").write_text(script)
    solvers = {"program": "cmd:" + shlex.join(["bash", "program.bash", str(folder / "full")]), "other": obliging.solve}
    (folder / "full").touch()
    with pytest.raises(gamut.GamutError, match=r"^2 tasks could not be done.*No space left.*resumes"):
        gamut.bench_solvers(solvers, **GAME, instances=2, out="run")
    assert list(gamut.results("run")["solver"]) == ["other", "other"]

    (folder / "full").unlink()
    assert list(gamut.bench_solvers(solvers, **GAME, instances=2, out="run")["status"]) == ["solved"] * 4


@pytest.mark.slow
@pytest.mark.parametrize("program", ["false", "true", "echo NE,1/2"], ids=["error", "none", "wrong"])
def test_a_failure_with_no_word_of_it_is_excused_while_the_temporary_folder_is_full(program, monkeypatch):
    with monkeypatch.context() as patch:
        full = psutil.disk_usage("/")._replace(free=0)
        patch.setattr("shutil.disk_usage", lambda folder: full)
        with pytest.raises(gamut.GamutError, match=r"temporary folder .* is full"):
            gamut.bench_solvers(f"cmd:{program}", **GAME, instances=1, out="run")
    assert len(gamut.results("run")) == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [f"bench solvers {PENNIES} --solvers", "turing run --data data --emulators cournot --iterations 1 --detectors"],
    ids=["solvers", "turing"],
)
def test_a_script_that_is_edited_during_the_run_stops_it_and_is_not_blamed(command, cli, folder):
    (folder / "program.sh").write_text("echo 'exit 1' >> program.sh\n")
    status, _, said = cli(command, "cmd:sh program.sh", "--jobs", 1, "--out", "run")
    assert status == 1
    assert "has changed during the run" in said
    assert failures() == []


@pytest.mark.slow
@pytest.mark.parametrize("mishap", ["cp a.nfg b.nfg", "rm -f b.nfg"], ids=["changed", "removed"])
def test_a_game_file_that_is_touched_during_the_run_is_left_for_later(mishap, folder):
    for name, seed in [("a.nfg", 1), ("b.nfg", 2)]:
        gamut.write(gamut.generate("MatchingPennies", seed=seed), name)
    original = (folder / "b.nfg").read_bytes()
    solver = "cmd:" + shlex.join(["sh", "-c", f"{mishap}; echo NE,1/2,1/2,1/2,1/2"])
    with pytest.raises(gamut.GamutError, match=r"^1 task could not be done.*b\.nfg has been changed or removed"):
        gamut.bench_solvers(solver, files=["a.nfg", "b.nfg"], jobs=1, out="run")
    assert list(gamut.results("run")["status"]) == ["solved"]

    (folder / "b.nfg").write_bytes(original)
    assert list(gamut.bench_solvers(solver, files=["a.nfg", "b.nfg"], out="run")["status"]) == ["solved"] * 2


@pytest.mark.slow
def test_a_run_from_which_a_solver_was_dropped_is_reported_as_finished():
    gamut.bench_solvers({"a": obliging.solve, "b": obliging.gives_up}, **GAME, instances=2, out="run")
    gamut.bench_solvers({"a": obliging.solve}, **GAME, instances=2, out="run", redo="b")
    assert "unfinished" not in gamut.report("run").read_text()


@pytest.mark.slow
def test_a_game_that_cannot_be_written_for_a_program_is_left_for_later():
    import resource

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))

    command = "bench solvers --games RandomGame --size 2x200 --instances 1 --out run --solvers cmd:true"
    assert "1 task could not be done" in run_process(command, preexec_fn=limit_files).stderr
    assert failures() == []


@pytest.mark.slow
def test_an_entrant_cannot_excuse_itself_by_its_words():
    assert list(gamut.bench_solvers(obliging.complains_of_size, **GAME, instances=1)["status"]) == ["error"]


@pytest.mark.slow
def test_a_game_that_cannot_be_made_is_no_solvers_failure(monkeypatch):
    monkeypatch.setattr("gamut.execution.pool.memory_share", lambda jobs: 1e6)
    with pytest.raises(gamut.GamutError, match="could not be made"):
        gamut.bench_solvers("lemke-howson", games="RandomGame", size="2x1500", instances=1, jobs=1, out="run")
    assert failures() == []


@pytest.mark.parametrize("start", [lambda: isolated(int, seed=0), lambda: RunningProgram(["true"])])
def test_no_room_for_a_process_is_the_machines_fault(start, monkeypatch):
    def no_room(*arguments, **keywords):
        raise BlockingIOError(errno.EAGAIN, os.strerror(errno.EAGAIN))

    monkeypatch.setattr(os, "fork", no_room)
    monkeypatch.setattr(subprocess, "Popen", no_room)
    with pytest.raises(MachineFault, match="could not be started"):
        start()


@pytest.mark.slow
@pytest.mark.parametrize("strict", [obliging.makes_numpy_raise, obliging.makes_warnings_raise])
def test_one_solvers_strictness_does_not_fail_the_next(strict):
    rows = gamut.bench_solvers([strict, obliging.divides_by_zero], **GAME, instances=1)
    assert rows.set_index("solver")["status"]["divides_by_zero"] == "solved"


@pytest.mark.slow
def test_a_progress_bar_costs_no_new_worker():
    gamut.bench_solvers(obliging.shows_a_bar, **GAME, instances=3)
    assert len(set(obliging.cue("working").read_text().split())) == 1


@pytest.mark.slow
def test_a_signal_to_a_solvers_own_child_is_no_result():
    assert list(gamut.bench_solvers(obliging.loses_its_child_once, **GAME, instances=1)["status"]) == ["solved"]


@pytest.mark.slow
def test_retry_names_the_rows_that_it_leaves_and_redo_takes_a_sweep(cli):
    line = f"bench solvers {PENNIES} --instances 1 --jobs 1 --out run --solvers"
    cli(line, "lemke-howson:max_pivots=1,label=0|1")
    _, _, said = cli(line, "lemke-howson", "--retry", "none")
    assert "does not name their entrant or game: 2" in said
    cli(line, "lemke-howson", "--redo", "lemke-howson:max_pivots=1,label=0|1")
    assert list(gamut.results("run")["solver"]) == ["lemke-howson"]


@pytest.mark.slow
def test_debugging_says_why_an_answer_is_wrong(cli):
    _, _, said = cli(f"bench solvers {PENNIES} --instances 1 --debug --solvers", "cmd:echo NE,1,0,1,0")
    assert "Among the wrong rows: the regret 1 is above the tolerance" in said


def test_a_thread_that_is_left_running_is_not_charged_to_the_next_solver():
    rows = gamut.bench_solvers([obliging.leaves_a_thread, obliging.naps], **GAME, instances=1)
    assert rows.set_index("solver")["cpu_seconds"]["naps"] < 0.02


@pytest.mark.slow
@pytest.mark.parametrize("experiment", WITH_ENTRANTS)
def test_a_failure_keeps_its_traceback_and_stays_until_it_is_retried(experiment, cli):
    line = f"{COMMANDS[experiment]} --jobs 1 --out run"
    obliging.cue("raise").touch()
    quietly(cli, line)
    failed = failures()
    assert set(failed) == {"error"}
    table = gamut.results("run")
    if experiment == "turing":
        (kept,) = json.loads(table.attrs["facts"])["failures"].values()
    else:
        kept = table.iloc[0]
    assert 'raise KeyError("as told")' in kept["traceback"]
    assert kept["output"] == "about to raise\n"

    obliging.cue("raise").unlink()
    assert cli(line, "--retry", "timeout", "crash")[0] == 0
    assert failures() == failed
    assert cli(line, "--retry", "error")[0] == 0
    assert failures() == []


def test_retrying_leaves_alone_the_rows_that_the_command_would_not_make():
    solvers = {"a": obliging.solve, "b": obliging.solve, "c": obliging.gives_up}
    obliging.cue("raise").touch()
    before = gamut.bench_solvers(solvers, **GAME, instances=2, out="run")
    obliging.cue("raise").unlink()
    del solvers["b"]
    after = gamut.bench_solvers(solvers, **GAME, instances=1, out="run", retry="error")
    assert list(after["status"]) == ["solved", "error", "none", "error", "error", "none"]
    assert after["cpu_seconds"][1:].equals(before["cpu_seconds"][1:])

    with pytest.raises(gamut.GamutError, match="retry= must be approximate, timeout, none"):
        gamut.bench_solvers(solvers, **GAME, out="run", retry="solved")


@pytest.mark.slow
@pytest.mark.parametrize("experiment", WITH_ENTRANTS)
def test_debugging_runs_in_this_process_lets_exceptions_out_and_keeps_nothing(experiment, cli, folder):
    assert cli(f"{COMMANDS[experiment]} --out run --debug")[0] == 0
    assert set(obliging.cue("working").read_text().split()) == {str(os.getpid())}
    assert not (folder / "run").exists()

    obliging.cue("raise").touch()
    with pytest.raises(KeyError, match="as told") as raised:
        cli(f"{COMMANDS[experiment]} --debug")
    assert raised.traceback[-1].name == "work"


@pytest.mark.slow
@pytest.mark.parametrize("command", [f"bench solvers {PENNIES} --instances 1 --solvers", "solve game.nfg --solver"])
def test_a_breakpoint_gets_the_terminal(command, folder):
    gamut.write(gamut.generate("MatchingPennies", seed=1), "game.nfg")
    (folder / "mine.py").write_text("def solve(game):\n    breakpoint()\n    return [[0.5, 0.5]] * 2\n")
    done = run_process(command, "mine:solve", "--debug", input="print('actions', game.actions)\ncontinue\n")
    assert done.returncode == 0, done.stderr
    assert "actions (2, 2)" in done.stdout
