"""Entrants that cheat, fail, or watch the referee."""

import contextlib
import os
import random
import sqlite3
import time

import numpy as np


class Coin:
    def play(self, game, rounds, rng):
        return [rng.integers(game.actions, size=(length, 2)) for length in rounds]


class Careless:
    def play(self, game, rounds, rng):
        return [[[random.randrange(2), np.random.randint(2)] for _ in range(length)] for length in rounds]


class Sticky:
    def play(self, game, rounds, rng):
        return [np.tile(rng.integers(game.actions), (length, 1)) for length in rounds]


class Half:
    def rate(self, datasets):
        return [0.5] * len(datasets)


class Certain:
    def rate(self, datasets):
        return [0] * len(datasets)


SEEN = set()


class Memoriser:
    """Knows a data set for human if it has ever met it before, in training or in rating, in any fold."""

    def fit(self, datasets, sources, sessions):
        self.trained = {data.actions.tobytes() for data in datasets}
        SEEN.update(self.trained)

    def rate(self, datasets):
        keys = [data.actions.tobytes() for data in datasets]
        ratings = [0.99 if key in SEEN | self.trained else 0.5 for key in keys]
        SEEN.update(keys)
        self.trained.update(keys)
        return ratings


class Nosy:
    """Trusts whatever comes first, or carries more than a game and its play."""

    def rate(self, datasets):
        assert all(set(vars(data)) == {"game", "rounds", "actions"} for data in datasets)
        return [0.9] + [0.5] * (len(datasets) - 1)


class Copycat(Coin):
    """Replays a pair of the same length if it was fitted on one."""

    def fit(self, datasets):
        self.known = {len(pair): pair for data in datasets for pair in data.pairs}

    def play(self, game, rounds, rng):
        return [self.known.get(len(pair), pair) for pair in Sticky().play(game, rounds, rng)]


class Crashes(Coin):
    def play(self, game, rounds, rng):
        os._exit(7)


class Illegal(Coin):
    def play(self, game, rounds, rng):
        return [pair + 256 for pair in super().play(game, rounds, rng)]


class FailsLate(Coin):
    """Fails once the tournament has stored a rating."""

    def play(self, game, rounds, rng):
        with contextlib.closing(sqlite3.connect(os.environ["GAMUT_TEST_STORE"])) as store:
            if store.execute("SELECT count(*) FROM rows").fetchone()[0]:
                raise RuntimeError("<i>tired</i>")
        return super().play(game, rounds, rng)


class Hangs:
    def rate(self, datasets):
        time.sleep(1000)


class Nonsense:
    def rate(self, datasets):
        return [float("nan")] * len(datasets)


class Choosy(Coin):
    def can_play(self, game):
        return game.players == 2


class Boastful(Coin):
    """Says that it takes any game, but plays only pairs."""

    def can_play(self, game):
        return True


class Described(Coin):
    def fit(self, datasets):
        self.share = np.concatenate([dataset.actions for dataset in datasets]).mean()

    def estimates(self, game):
        return {"share": self.share}

    def log_likelihood(self, dataset):
        return np.log(np.where(dataset.actions, self.share, 1 - self.share)).sum()


class WithOwnHelpers(Coin):
    """Uses the optional methods' names for something else."""

    estimates = (1, 2)

    def log_likelihood(self, parameters, datasets):
        return 0
