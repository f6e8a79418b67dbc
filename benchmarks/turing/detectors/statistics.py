"""The original tournament's detectors. Each learns which values of one simple statistic are people's."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gamut.benchmarks.turing import features
from gamut.benchmarks.turing.datasets import Dataset
from gamut.benchmarks.turing.detectors import detector
from gamut.benchmarks.turing.detectors._calibrated import Calibrated, balanced, fitted, sklearn
from gamut.core.arrays import Floats, Ints


class _Statistic(Calibrated):
    columns: tuple[int, ...]

    def _terms(self, datasets: Sequence[Dataset]) -> Floats:
        """With squares, since sources may differ in spread as well as in level."""
        means = features.dataset_means(datasets)[:, self.columns]
        return np.hstack([means, means**2])

    def train(self, datasets: Sequence[Dataset], sources: Ints) -> Any:
        return fitted(
            sklearn("linear_model").LogisticRegression(C=3), self._terms(datasets), sources, balanced(sources)
        )

    def evidence(self, models: Sequence[Any], datasets: Sequence[Dataset]) -> Floats:
        terms = self._terms(datasets)
        mean: Floats = np.mean([np.log(model.predict_proba(terms) + 1e-4) for model in models], axis=0)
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

    columns = features.TURN_TAKING, features.STAYING
