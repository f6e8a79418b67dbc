"""Fitting scikit-learn's classifiers. The library is imported on first use, so a base install can list detectors."""

import warnings
from typing import Any, Protocol

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.core.extras import optional


class Classifier(Protocol):
    """The part of a scikit-learn classifier that the detectors call."""

    def predict_proba(self, features: Floats, /) -> Floats: ...


def sklearn(module: str) -> Any:
    """Import a module of scikit-learn, which has no type annotations."""
    return optional(f"sklearn.{module}", "A trained detector")


def balanced_weights(classes: Ints) -> Floats:
    """Sample weights that give every class the total of the smallest, which is as much evidence as there is."""
    counts = np.bincount(classes)
    weights: Floats = counts[counts > 0].min() / counts[classes]
    return weights


def fit_standardised(classifier: Classifier, features: Floats, classes: Ints, weights: Floats) -> Classifier:
    """Fit a pipeline that standardises the features and then applies the classifier."""
    steps = [("scale", sklearn("preprocessing").StandardScaler()), ("model", classifier)]
    pipeline = sklearn("pipeline").Pipeline(steps)
    with warnings.catch_warnings(action="ignore", category=sklearn("exceptions").ConvergenceWarning):
        fitted: Classifier = pipeline.fit(features, classes, model__sample_weight=weights)
    return fitted
