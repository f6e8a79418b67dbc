"""What the built-in detectors share: models for each game, whose scores are calibrated on sessions they never saw."""

import abc
import warnings
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from gamut.benchmarks.turing.datasets import Dataset, by_game
from gamut.core.arrays import Floats, Ints
from gamut.core.extras import optional

_MOST_BORROWED = 4


def sklearn(module: str) -> Any:
    return optional(f"sklearn.{module}", "A trained detector")


def balanced(classes: Ints) -> Floats:
    """Weights that give every class the total of the smallest, which is as much evidence as there is."""
    counts = np.bincount(classes)
    weights: Floats = counts[counts > 0].min() / counts[classes]
    return weights


def fitted(classifier: Any, features: Floats, classes: Ints, weights: Floats) -> Any:
    model = sklearn("pipeline").Pipeline([("scale", sklearn("preprocessing").StandardScaler()), ("model", classifier)])
    with warnings.catch_warnings(action="ignore", category=sklearn("exceptions").ConvergenceWarning):
        return model.fit(features, classes, model__sample_weight=weights)


def _platt(scores: Floats, human: Ints) -> tuple[float, float]:
    """The slope and intercept, with both sides weighted equally. No evidence, or contrary evidence, gives even odds."""
    model = sklearn("linear_model").LogisticRegression().fit(scores[:, None], human, balanced(human))
    slope, intercept = float(model.coef_[0, 0]), float(model.intercept_[0])
    return (slope, intercept) if slope > 0 else (0.0, 0.0)


def _calibration(leads: Sequence[Floats], truth: Sequence[int], emulators: int) -> Floats:
    """For each emulator, what turns the people's lead over it into log odds. As [slope or intercept, emulator]."""
    if not truth:
        return np.zeros((2, emulators))
    scores, sources = np.array(leads), np.array(truth)
    duels = [(sources == 0) | (sources == each + 1) for each in range(emulators)]
    return np.array([_platt(scores[rows, n], (sources[rows] == 0).astype(np.int64)) for n, rows in enumerate(duels)]).T


class Calibrated(abc.ABC):
    @abc.abstractmethod
    def train(self, datasets: Sequence[Dataset], sources: Ints) -> Any:
        """A model of one game. Source 0 is the people."""

    @abc.abstractmethod
    def evidence(self, models: Sequence[Any], datasets: Sequence[Dataset]) -> Floats:
        """As [data set, source]: the models' mean log probability of each source."""

    def _leads(self, models: Sequence[Any], datasets: Sequence[Dataset], positions: Iterable[int]) -> Floats:
        evidence = self.evidence(models, [datasets[each] for each in positions])
        return evidence[:, :1] - evidence[:, 1:]

    def rehearse(self, rehearsals: Sequence[tuple[Sequence[Dataset], Sequence[int], Sequence[bool]]]) -> None:
        """Each rehearsal has data sets, their sources, and which of them are held out. It adds a model of each game."""
        self._models: dict[tuple[int, bytes], list[Any]] = {}
        leads: list[Floats] = []
        truth: list[int] = []
        for datasets, sources, held in rehearsals:
            for key, positions in by_game(datasets).items():
                rest, out = ([each for each in positions if held[each] == side] for side in (False, True))
                if rest:
                    model = self.train([datasets[each] for each in rest], np.take(sources, rest))
                    self._models.setdefault(key, []).append(model)
                if rest and out:
                    leads.extend(self._leads([model], datasets, out))
                    truth.extend(sources[each] for each in out)
        self._known = _calibration(leads, truth, max(sources))
        leads, truth = [], []
        for key, positions in by_game(datasets).items() if len(self._models) > 1 else ():
            leads.extend(self._leads(self._of_other_games(key), datasets, positions))
            truth.extend(sources[each] for each in positions)
        self._unknown = _calibration(leads, truth, max(sources))

    def _of_other_games(self, key: tuple[int, bytes]) -> list[Any]:
        return [models[0] for other, models in self._models.items() if other != key][:_MOST_BORROWED]

    def rate(self, datasets: Sequence[Dataset]) -> Floats:
        """A game that was not in the training data is rated by other games' models, as far as that worked for them."""
        from scipy.special import expit, logsumexp

        ratings = np.empty(len(datasets))
        for key, positions in by_game(datasets).items():
            slope, intercept = self._known if key in self._models else self._unknown
            models = self._models.get(key) or self._of_other_games(key)
            # Bayes's rule, where a machine is any one of the emulators with equal chance.
            odds = slope * self._leads(models, datasets, positions) + intercept
            ratings[positions] = expit(-logsumexp(-odds, axis=1, b=1 / len(slope)))
        return ratings
