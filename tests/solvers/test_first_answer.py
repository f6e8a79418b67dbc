"""The default solver imports, starts and compiles only what a game needs."""

import subprocess
import sys

import numpy as np
import pytest

import gamut
from gamut.analysis.maximin import maximin
from gamut.analysis.tolerance import unit_scaled
from gamut.execution.options import ExecutionOptions
from gamut.execution.workers import Worker
from gamut.solvers import warming
from gamut.solvers.attempt import Attempt
from gamut.solvers.entrant import solver_for
from gamut.solvers.options import SolveOptions
from gamut.solvers.simplex import saddle_point
from gamut.suites.instance import Instance

DILEMMA = gamut.Game([[[3, 0], [5, 1]], [[3, 5], [0, 1]]])
ZERO_SUM = gamut.generate("RandomZeroSum", actions=20, seed=1)
MIXED = gamut.Game([[[4, 0], [0, 2]], [[0, 3], [5, 0]]])


def test_a_shortcut_needs_no_worker_scipy_or_numba(tmp_path):
    penalised = ZERO_SUM.payoffs.copy()
    penalised[:, 0, 0] = -1e18, 1e18
    for index, game in enumerate([DILEMMA, ZERO_SUM, gamut.Game(penalised)]):
        gamut.write(game, tmp_path / f"{index}.nfg")
    program = (
        "import sys; from gamut.cli import main\n"
        "assert [main(['solve', file]) for file in sys.argv[1:]] == [0, 0, 0]\n"
        "assert not {'scipy', 'numba', 'gamut.execution.workers'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program, *tmp_path.iterdir()], check=True)


def test_the_simplex_method_finds_the_value_of_degenerate_games_too():
    rng = np.random.default_rng(0)
    for trial in range(100):
        shape = (1, *rng.integers(1, 25, size=2))
        (matrix,) = unit_scaled(rng.integers(0, 3, shape) if trial % 2 else rng.random(shape))
        row_strategy, column_strategy = saddle_point(matrix, has_time=lambda: True)
        _, value = maximin(matrix)
        assert (row_strategy @ matrix).min() == pytest.approx(value, abs=1e-9)
        assert (matrix @ column_strategy).max() == pytest.approx(value, abs=1e-9)


def test_solve_gives_an_ordinary_game_the_benchmarks_answer():
    games = [
        *gamut.sample("RandomZeroSum", 5, actions=6, seed=1),
        *gamut.sample("RandomGame", 9, actions=3, players=2, seed=1),
    ]
    for game in games:
        alone, in_worker = gamut.solve(game), gamut.solve(game, memory=4000)
        assert alone.detail == in_worker.detail
        assert np.allclose(alone.profile, in_worker.profile, atol=1e-9)


def test_the_cap_and_the_memory_limit_hold():
    large = gamut.generate("RandomZeroSum", actions=500, seed=1)
    timed_out = gamut.solve(large, cap=0.02)
    assert (timed_out.status, timed_out.cpu_seconds) == ("timeout", 0.02)
    assert gamut.solve(large, memory=10).status == "memory"


def warm_methods():
    return warming._WARM


def test_a_worker_warms_up_only_what_it_reaches_and_never_on_the_clock():
    worker = Worker()
    reached = {"auto"}
    try:
        for game, methods in [(DILEMMA, set()), (ZERO_SUM, {"linear program"}), (MIXED, {"lemke-howson"})]:
            # Importing SciPy or Numba takes longer than this cap.
            attempt = Attempt(solver_for("auto"), Instance.of(game), 0, SolveOptions(cap=0.15), ExecutionOptions())
            assert attempt.run(worker).status == "solved"
            reached |= methods
            assert worker.call(warm_methods) == reached
    finally:
        worker.close()


def test_without_numba_only_a_game_that_needs_it_is_refused(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['numba'] = None")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    results = []
    for game in (DILEMMA, MIXED):
        gamut.write(game, tmp_path / "g.nfg")
        command = [sys.executable, "-m", "gamut", "solve", tmp_path / "g.nfg", "--memory", "1G"]
        results.append(subprocess.run(command, capture_output=True, text=True))
    solved, refused = results
    assert solved.stdout.startswith("solved")
    assert refused.stderr.startswith('gamut: error: Solving this game needs numba. Run: pip install ".[bench]"')
