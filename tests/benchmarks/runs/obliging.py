"""Entrants that take their cues from files in the folder GAMUT_TEST_CUES, so that a test can time a fault."""

import os
import subprocess
import threading
import time
import warnings
from pathlib import Path

import numpy as np


def cue(name):
    return Path(os.environ["GAMUT_TEST_CUES"], name)


def work():
    """Say who is at work. The first call takes long enough for a test to do its worst."""
    is_first = not cue("working").exists()
    with cue("working").open("a") as calls:
        print(os.getpid(), file=calls)
    end = time.process_time() + (0.7 if is_first else 0)
    while time.process_time() < end:
        pass
    if cue("raise").exists():
        print("about to raise")
        raise KeyError("as told")


def solve(game):
    work()
    return [[0.5, 0.5], [0.5, 0.5]]


def gives_up(game):
    return None


def leaves_a_thread(game):
    def loser():
        matrix = np.random.rand(300, 300)
        while True:
            matrix @ matrix

    threading.Thread(target=loser, daemon=True).start()


def makes_numpy_raise(game):
    np.seterr(all="raise")


def makes_warnings_raise(game):
    warnings.simplefilter("error")


def divides_by_zero(game):
    return np.minimum(np.ones((2, 2)) / 0, 0.5)


def shows_a_bar(game):
    import tqdm

    with cue("working").open("a") as calls:
        for _ in tqdm.trange(1):
            print(os.getpid(), file=calls)


def complains_of_size(game):
    raise ValueError("File too large for my licence")


def loses_its_child_once(game):
    is_first = not cue("working").exists()
    cue("working").touch()
    subprocess.run(["sh", "-c", "kill -TERM $$" if is_first else "true"], check=True)
    return [[0.5, 0.5], [0.5, 0.5]]


def naps(game):
    time.sleep(0.5)
    return [[0.5, 0.5], [0.5, 0.5]]


class Agent:
    def __init__(self, seat):
        work()

    def act(self):
        return 0

    def learn(self, own, other, payoff):
        pass


class Emulator:
    def play(self, game, rounds, rng):
        work()
        return [rng.integers(game.actions, size=(length, 2)) for length in rounds]


class Coin:
    def play(self, game, rounds, rng):
        return [rng.integers(game.actions, size=(length, 2)) for length in rounds]


class Detector:
    def rate(self, datasets):
        return [0.5] * len(datasets)
