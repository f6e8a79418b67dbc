"""The original tournament's detectors. Each learns which values of one simple statistic are people's."""

from collections.abc import Sequence

import numpy as np

from gamut.benchmarks.turing.datasets import Dataset
from gamut.benchmarks.turing.detectors import detector
from gamut.benchmarks.turing.detectors._calibrated import Calibrated
from gamut.benchmarks.turing.detectors._sklearn import Classifier, balanced_weights, fit_standardised, sklearn
from gamut.benchmarks.turing.features import OF_PAIRS, feature_set, features_of, means_of_groups
from gamut.core.arrays import Floats, Ints

_PROBABILITY_FLOOR = 1e-4
"""Added to every probability, so that its logarithm is finite."""


class _Statistic(Calibrated):
    """A logistic regression on a data set's means of a few features."""

    of_pairs: tuple[str, ...]
    of_groups: tuple[str, ...]
    """The features that it looks at, in each set."""

    def _regressors(self, datasets: Sequence[Dataset]) -> Floats:
        """The means and their squares, since sources may differ in spread as well as in level."""
        known = feature_set(datasets[0].game)
        columns = known.columns(*(self.of_pairs if known is OF_PAIRS else self.of_groups))
        means = means_of_groups(np.vstack([features_of(dataset)[:, columns] for dataset in datasets]), datasets)
        return np.hstack([means, means**2])

    def train(self, datasets: Sequence[Dataset], sources: Ints) -> Classifier:
        regression = sklearn("linear_model").LogisticRegression(C=3)
        return fit_standardised(regression, self._regressors(datasets), sources, balanced_weights(sources))

    def log_probabilities(self, models: Sequence[Classifier], datasets: Sequence[Dataset]) -> Floats:
        regressors = self._regressors(datasets)
        return np.array([np.log(model.predict_proba(regressors) + _PROBABILITY_FLOOR) for model in models])


@detector("nash")
class Nash(_Statistic):
    """Closeness to Nash equilibrium: the NashConv of each pair's frequencies, or a group's regret."""

    of_pairs = ("nash_gap",)
    of_groups = ("regret",)


@detector("payoff-dominant")
class PayoffDominant(_Statistic):
    """Closeness to the payoff-dominant outcome: how far a group's joint payoff falls short of the best."""

    of_pairs = ("shortfall",)
    of_groups = ("payoff",)


@detector("payoff-change")
class PayoffChange(_Statistic):
    """The change in payoffs from the first half of a match to the second."""

    of_pairs = of_groups = ("payoff_change",)


@detector("coordination")
class Coordination(_Statistic):
    """Coordination across rounds: taking turns between efficient outcomes, and staying in the best joint one."""

    of_pairs = ("turn_taking", "staying")
    of_groups = ("turn_taking", "all_alike")
