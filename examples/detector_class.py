"""A Turing Tournament detector as a class: --detectors examples/detector_class.py:Regularity"""

import numpy as np
from numpy.typing import ArrayLike
from sklearn.linear_model import LogisticRegression

from gamut import Dataset

PEOPLE = 0
"""The source of the people's data sets. The emulators are 1, 2 and so on."""


def regularity(dataset: Dataset) -> float:
    """The share of rounds whose outcome is that of two rounds before."""
    repeated = [(group[2:] == group[:-2]).all(axis=1) for group in dataset.groups]
    # One made-up observation of 0.5 gives an answer even if every match is too short.
    return float(np.concatenate([[0.5], *repeated]).mean())


def features(datasets: list[Dataset]) -> list[list[float]]:
    return [[regularity(dataset)] for dataset in datasets]


class Regularity:
    """Learns how regular people's play is, by logistic regression."""

    def fit(self, datasets: list[Dataset], sources: list[int], sessions: list[int]) -> None:
        is_human = np.equal(sources, PEOPLE)
        self.model = LogisticRegression(class_weight="balanced")
        self.model.fit(features(datasets), is_human)

    def rate(self, datasets: list[Dataset]) -> ArrayLike:
        _p_machine, p_human = self.model.predict_proba(features(datasets)).T
        return np.asarray(p_human)
