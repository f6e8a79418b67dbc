"""The original tournament's detectors. Each learns which values of one simple statistic are people's."""

from collections.abc import Sequence

import numpy as np

from gamut.benchmarks.turing import features
from gamut.benchmarks.turing.datasets import Dataset
from gamut.benchmarks.turing.detectors import detector
from gamut.benchmarks.turing.detectors._calibrated import Calibrated
from gamut.benchmarks.turing.detectors._sklearn import Classifier, balanced_weights, fit_standardised, sklearn
from gamut.core.arrays import Floats, Ints

_PROBABILITY_FLOOR = 1e-4
"""Added to every probability, so that its logarithm is finite."""


class _Statistic(Calibrated):
    """A logistic regression on a data set's means of a few features."""

    columns: tuple[int, ...]
    """The features that it looks at."""

    def _regressors(self, datasets: Sequence[Dataset]) -> Floats:
        """The means and their squares, since sources may differ in spread as well as in level."""
        means = features.dataset_means(datasets)[:, self.columns]
        return np.hstack([means, means**2])

    def train(self, datasets: Sequence[Dataset], sources: Ints) -> Classifier:
        regression = sklearn("linear_model").LogisticRegression(C=3)
        return fit_standardised(regression, self._regressors(datasets), sources, balanced_weights(sources))

    def log_probabilities(self, models: Sequence[Classifier], datasets: Sequence[Dataset]) -> Floats:
        regressors = self._regressors(datasets)
        by_model = [np.log(model.predict_proba(regressors) + _PROBABILITY_FLOOR) for model in models]
        mean: Floats = np.mean(by_model, axis=0)
        return mean


@detector("nash")
class Nash(_Statistic):
    """Closeness to Nash equilibrium: the NashConv of each pair's frequencies."""

    columns = (features.NASH_GAP,)


@detector("payoff-dominant")
class PayoffDominant(_Statistic):
    """Closeness to the payoff-dominant outcome: how far a pair's joint payoff falls short of the best."""

    columns = (features.SHORTFALL,)


@detector("payoff-change")
class PayoffChange(_Statistic):
    """The change in payoffs from the first half of a match to the second."""

    columns = (features.PAYOFF_CHANGE,)


@detector("coordination")
class Coordination(_Statistic):
    """Coordination across rounds: taking turns between efficient outcomes, and staying in the best joint one."""

    columns = (features.TURN_TAKING, features.STAYING)
