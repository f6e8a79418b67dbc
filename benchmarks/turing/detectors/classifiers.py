"""Classifiers on all the features. They learn from groups, of which there are many more than data sets."""

import abc
from collections.abc import Sequence

import numpy as np

from gamut.benchmarks.turing.datasets import Dataset
from gamut.benchmarks.turing.detectors import detector
from gamut.benchmarks.turing.detectors._calibrated import Calibrated
from gamut.benchmarks.turing.detectors._sklearn import Classifier, balanced_weights, fit_standardised, sklearn
from gamut.benchmarks.turing.features import features_of_all, means_of_groups
from gamut.core.arrays import Floats, Ints

_PROBABILITY_FLOOR = 0.01
"""Added to every probability, so that one odd group cannot outvote its session."""


class _GroupClassifier(Calibrated):
    """Classifies each group, and gives a data set the mean of its groups' log probabilities."""

    @abc.abstractmethod
    def classifier(self, groups: int) -> Classifier:
        """A new classifier, which will be trained on this many groups."""

    def train(self, datasets: Sequence[Dataset], sources: Ints) -> Classifier:
        features = features_of_all(datasets)
        group_sources = np.repeat(sources, [len(dataset.rounds) for dataset in datasets])
        weights = balanced_weights(group_sources)
        return fit_standardised(self.classifier(len(features)), features, group_sources, weights / weights.mean())

    def log_probabilities(self, models: Sequence[Classifier], datasets: Sequence[Dataset]) -> Floats:
        features = features_of_all(datasets)
        by_model = [np.log(model.predict_proba(features) + _PROBABILITY_FLOOR) for model in models]
        return np.array([means_of_groups(by_group, datasets) for by_group in by_model])


@detector("classifier")
class Linear(_GroupClassifier):
    """Logistic regression on the features of each group's play, which tells people and every emulator apart."""

    def classifier(self, groups: int) -> Classifier:
        regression: Classifier = sklearn("linear_model").LogisticRegression(C=0.05, max_iter=200)
        return regression


@detector("network")
class Network(_GroupClassifier):
    """A small neural network on the same features as classifier."""

    def classifier(self, groups: int) -> Classifier:
        network: Classifier = sklearn("neural_network").MLPClassifier(
            hidden_layer_sizes=(32,),
            alpha=0.3,
            batch_size=min(200, groups),
            learning_rate_init=0.005,
            max_iter=30,
            random_state=0,
        )
        return network
