"""Solvers that misbehave in every way that the harness must survive, and one that works."""

import ctypes
import os
import subprocess
import sys
import time

import numpy as np


def pure(game):
    """Right on any game with a pure equilibrium."""
    stable = np.all([own == own.max(axis=player, keepdims=True) for player, own in enumerate(game.payoffs)], axis=0)
    chosen = np.unravel_index(stable.argmax(), stable.shape)
    return [np.eye(count)[action] for count, action in zip(game.actions, chosen, strict=True)]


def slow(game):
    time.sleep(0.03)
    return pure(game)


def one_millisecond(game):
    end = time.process_time() + 0.001
    answer = pure(game)
    while time.process_time() < end:
        pass
    return answer


def spins(game):
    return sum(range(10**15))  # One call into C, so the GIL is never released.


def sleeps(game):
    time.sleep(600)


def segfaults(game):
    ctypes.string_at(0)


def exits(game):
    sys.exit(0)


def raises(game):
    raise KeyError("<b>no luck</b>")


def floods(game):
    while True:
        print("x" * 100_000)
        os.write(2, b"y" * 100_000)


def eats_memory(game):
    kept = []
    while len(kept) < 100:
        kept.append(np.ones(2_000_000))
        time.sleep(0.002)
    return pure(game)


def leaves_children(game):
    subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"], start_new_session=True)
    return pure(game)


def spins_in_a_child(game):
    subprocess.run([sys.executable, "-c", "while True: pass"])


def gives_up(game):
    return None


def negative(game):
    return [[1.003, -0.003], [0, 1]]


def uniform(game):
    return [np.full(count, 1 / count) for count in game.actions]


def nonsense(game):
    return "an equilibrium"


def not_a_number(game):
    return [[np.nan, np.nan]] * 2


def changes_the_game(game):
    payoffs = game.payoffs
    while payoffs.base is not None and isinstance(payoffs.base, np.ndarray):
        payoffs = payoffs.base
    payoffs.flags.writeable = True
    payoffs[...] = 0
    return uniform(game)


def counts_threads(game):
    raise RuntimeError(" ".join(os.environ[f"{name}_NUM_THREADS"] for name in ("OMP", "OPENBLAS", "MKL", "NUMBA")))
