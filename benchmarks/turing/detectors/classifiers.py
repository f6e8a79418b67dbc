"""Classifiers on all the features. They learn from pairs, of which there are many more than data sets."""

import abc
from collections.abc import Sequence

import numpy as np

from gamut.benchmarks.turing.datasets import Dataset
from gamut.benchmarks.turing.detectors import detector
from gamut.benchmarks.turing.detectors._calibrated import Calibrated
from gamut.benchmarks.turing.detectors._sklearn import Classifier, balanced_weights, fit_standardised, sklearn
from gamut.benchmarks.turing.features import means_of_pairs, pair_features
from gamut.core.arrays import Floats, Ints

_PROBABILITY_FLOOR = 0.01
"""Added to every probability, so that one odd pair cannot outvote its session."""


def _features_of_all_pairs(datasets: Sequence[Dataset]) -> Floats:
    return np.vstack([pair_features(dataset) for dataset in datasets])


class _PairClassifier(Calibrated):
    """Classifies each pair, and gives a data set the mean of its pairs' log probabilities."""

    @abc.abstractmethod
    def classifier(self, pairs: int) -> Classifier:
        """A new classifier, which will be trained on this many pairs."""

    def train(self, datasets: Sequence[Dataset], sources: Ints) -> Classifier:
        features = _features_of_all_pairs(datasets)
        pair_sources = np.repeat(sources, [len(dataset.rounds) for dataset in datasets])
        weights = balanced_weights(pair_sources)
        return fit_standardised(self.classifier(len(features)), features, pair_sources, weights / weights.mean())

    def log_probabilities(self, models: Sequence[Classifier], datasets: Sequence[Dataset]) -> Floats:
        features = _features_of_all_pairs(datasets)
        by_model = [np.log(model.predict_proba(features) + _PROBABILITY_FLOOR) for model in models]
        return means_of_pairs(np.mean(by_model, axis=0), datasets)


@detector("classifier")
class Linear(_PairClassifier):
    """Logistic regression on 70 features of each pair's play, which tells people and every emulator apart."""

    def classifier(self, pairs: int) -> Classifier:
        regression: Classifier = sklearn("linear_model").LogisticRegression(C=0.05, max_iter=200)
        return regression


@detector("network")
class Network(_PairClassifier):
    """A small neural network on the same features as classifier."""

    def classifier(self, pairs: int) -> Classifier:
        network: Classifier = sklearn("neural_network").MLPClassifier(
            hidden_layer_sizes=(32,),
            alpha=0.3,
            batch_size=min(200, pairs),
            learning_rate_init=0.005,
            max_iter=30,
            random_state=0,
        )
        return network
