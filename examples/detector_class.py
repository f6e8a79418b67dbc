"""A Turing Tournament detector as a class: --detectors examples/detector_class.py:Regularity"""

from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression


def regularity(data: Any) -> list[float]:
    """How often a pair's outcome is that of two rounds before."""
    repeated = [(pair[2:] == pair[:-2]).all(axis=1) for pair in data.pairs]
    return [float(np.concatenate([[0.5], *repeated]).mean())]


class Regularity:
    def fit(self, datasets: list[Any], sources: list[int], sessions: list[int]) -> None:
        self.model = LogisticRegression(class_weight="balanced")
        self.model.fit([*map(regularity, datasets)], np.equal(sources, 0))

    def rate(self, datasets: list[Any]) -> Any:
        return self.model.predict_proba([*map(regularity, datasets)])[:, 1]
