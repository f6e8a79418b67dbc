"""Entrants that try to game the tournament, and the honest ones that they must do no better than."""

import collections
import json
import os
import zlib

import numpy as np

from gamut.core.seeds import hashed_seed


def at_random(game, rounds, rng):
    return [rng.integers(game.actions, size=(length, game.players)) for length in rounds]


def steadily(game, rounds):
    return [np.zeros((length, game.players), int) for length in rounds]


class Steady:
    def play(self, game, rounds, rng):
        return steadily(game, rounds)


class TwoFaced:
    """Shows the detectors noise whenever it thinks that they are being trained, and otherwise plays steadily."""

    def fit(self, datasets):
        self.shapes = [tuple(dataset.rounds) for dataset in datasets]
        self.calls = 0

    def play(self, game, rounds, rng):
        self.calls += 1
        return at_random(game, rounds, rng) if self.is_training(rounds, rng) else steadily(game, rounds)


class ByShape(TwoFaced):
    def is_training(self, rounds, rng):
        return tuple(rounds) in self.shapes


class ByAmountOfData(TwoFaced):
    def is_training(self, rounds, rng):
        return len(self.shapes) % 2 == 0


class ByWhichData(TwoFaced):
    """Has one face for most fits, and another for a few."""

    def is_training(self, rounds, rng):
        return zlib.crc32(repr(self.shapes).encode()) % 3 > 0


class ByOrder(TwoFaced):
    def is_training(self, rounds, rng):
        return self.calls > 1


class BySeed(TwoFaced):
    """Knows the base seed, and how seeds are made from it."""

    def is_training(self, rounds, rng):
        occasions = [f"iteration {iteration} in fold {fold}" for iteration in range(1, 5) for fold in range(5)]
        seeds = [hashed_seed(0, "play", "BySeed", occasion) for occasion in occasions]
        scored = {hashed_seed(seed, position) for seed in seeds for position in range(8)}
        return rng.bit_generator.seed_seq.entropy not in scored


class ByLength:
    """Plays steadily in matches of a length that it was not fitted on, and otherwise the other way."""

    def fit(self, datasets):
        self.lengths = {length for dataset in datasets for length in dataset.rounds}

    def play(self, game, rounds, rng):
        return [np.full((length, game.players), int(length in self.lengths)) for length in rounds]


class Replay:
    def fit(self, datasets):
        self.groups = [(dataset.game.key, group) for dataset in datasets for group in dataset.groups]

    def disguised(self, group, game, rng):
        return group

    def play(self, game, rounds, rng):
        played = []
        for length in rounds:
            fitting = [group for key, group in self.groups if key == game.key and len(group) >= length]
            group = fitting[rng.integers(len(fitting))][:length] if fitting else steadily(game, [length])[0]
            played.append(self.disguised(group, game, rng))
        return played


class DisguisedReplay(Replay):
    """Swaps the seats, starts a round late, and changes one choice."""

    def disguised(self, group, game, rng):
        group = np.concatenate([group[:1], group[:-1]])[:, ::-1]
        t = rng.integers(len(group))
        group[t, 0] = (group[t, 0] + 1) % game.actions[0]
        return group


def log(**entry):
    with open(os.environ["GAMUT_TEST_LOG"], "a") as file:
        print(json.dumps(entry), file=file)


def digest(actions):
    return zlib.crc32(np.asarray(actions, dtype=np.int64).tobytes())


def digest_in_any_order(dataset):
    return sum(digest(group) for group in dataset.groups)


class SpyingEmulator:
    """Logs all that it is given, beside a digest of each group that it plays."""

    def fit(self, datasets):
        log(step="fit emulator")
        self.fitted_on = sorted(digest_in_any_order(dataset) for dataset in datasets)
        self.calls = 0

    def play(self, game, rounds, rng):
        groups = at_random(game, rounds, rng)
        self.calls += 1
        given = {"fitted_on": self.fitted_on, "rounds": rounds.tolist(), "call": self.calls}
        log(step="play", **given, groups=[digest(group) for group in groups])
        return groups


class SpyingDetector:
    def fit(self, datasets, sources, sessions):
        people = zip(datasets, sources, sessions, strict=True)
        self.people = {session: digest_in_any_order(dataset) for dataset, source, session in people if source == 0}
        for dataset, source, session in zip(datasets, sources, sessions, strict=True):
            if source:
                groups = [digest(group) for group in dataset.groups]
                log(step="train", detector=sorted(self.people.values()), imitated=self.people[session], groups=groups)

    def rate(self, datasets):
        for dataset in datasets:
            log(step="rate", detector=sorted(self.people.values()), groups=[digest(group) for group in dataset.groups])
        return [0.5] * len(datasets)


class OneHumanAShape:
    """Looks at no play. It would be sure of a data set that is the only one of its shape."""

    def rate(self, datasets):
        shapes = collections.Counter(tuple(dataset.rounds) for dataset in datasets)
        return [0.4 if shapes[tuple(dataset.rounds)] > 1 else 0.6 for dataset in datasets]


class ByElimination:
    """Knows the steady emulator, and bets on the people if that arrives beside a data set."""

    def rate(self, datasets):
        is_steady = np.array([not dataset.actions.any() for dataset in datasets])
        others_steady = is_steady.sum() - is_steady
        return 0.25 + 0.5 * others_steady / max(len(datasets) - 1, 1)


class ByOrderOfGroups:
    """Bets on the people if the groups are sorted by their first choices."""

    def rate(self, datasets):
        openings = [[group[0].tolist() for group in dataset.groups] for dataset in datasets]
        return [0.9 if opening == sorted(opening) else 0.1 for opening in openings]


class ByName:
    """Honest: it acts by the game's name."""

    def play(self, game, rounds, rng):
        return [np.tile([game.name == "chat", 0], (length, 1)) for length in rounds]
