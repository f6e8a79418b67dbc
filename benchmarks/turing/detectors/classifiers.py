"""Classifiers on all the features. They learn from pairs, of which there are many more than data sets."""

import abc
from collections.abc import Sequence
from typing import Any

import numpy as np

from gamut.benchmarks.turing.datasets import Dataset
from gamut.benchmarks.turing.detectors import detector
from gamut.benchmarks.turing.detectors._calibrated import Calibrated, balanced, fitted, sklearn
from gamut.benchmarks.turing.features import means_of_pairs, pair_features
from gamut.core.arrays import Floats, Ints

_DOUBT = 0.01
"""Added to every probability, so that one odd pair cannot outvote its session."""


class _PairClassifier(Calibrated):
    @abc.abstractmethod
    def classifier(self, pairs: int) -> Any: ...

    def train(self, datasets: Sequence[Dataset], sources: Ints) -> Any:
        classes = np.repeat(sources, [len(each.rounds) for each in datasets])
        weights, rows = balanced(classes), np.vstack([*map(pair_features, datasets)])
        return fitted(self.classifier(len(rows)), rows, classes, weights / weights.mean())

    def evidence(self, models: Sequence[Any], datasets: Sequence[Dataset]) -> Floats:
        rows = np.vstack([*map(pair_features, datasets)])
        return means_of_pairs(
            np.mean([np.log(model.predict_proba(rows) + _DOUBT) for model in models], axis=0), datasets
        )


@detector("classifier")
class Linear(_PairClassifier):
    """Logistic regression on 70 features of each pair's play, which tells people and every emulator apart."""

    def classifier(self, pairs: int) -> Any:
        return sklearn("linear_model").LogisticRegression(C=0.05, max_iter=200)


@detector("network")
class Network(_PairClassifier):
    """A small neural network on the same features as classifier."""

    def classifier(self, pairs: int) -> Any:
        options = {"alpha": 0.3, "max_iter": 30, "learning_rate_init": 0.005, "batch_size": min(200, pairs)}
        return sklearn("neural_network").MLPClassifier((32,), random_state=0, **options)
