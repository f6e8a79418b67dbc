"""The features in which an emulator's groups differ most from the people's."""

import numpy as np

from gamut.benchmarks.turing.facts import Separation
from gamut.benchmarks.turing.features import FeatureSet
from gamut.core.arrays import Floats

_FEATURES_KEPT = 3
_BINS = 12
_DECIMALS_THAT_DIFFER = 9
_MOST_CORRELATION = 0.9
"""A feature that is more alike than this to one already kept would only repeat it."""


def most_separating(known: FeatureSet, reference: Floats, emulated: Floats) -> list[Separation]:
    """From the two sides' features, indexed [group, feature]. The one that separates them best is first."""
    from scipy.stats import ks_2samp

    reference, emulated = reference.round(_DECIMALS_THAT_DIFFER), emulated.round(_DECIMALS_THAT_DIFFER)
    with np.errstate(all="ignore"):  # The p-value of a single group, which is not used, divides by zero.
        distances = np.asarray(ks_2samp(reference, emulated, method="asymp").statistic)
    both = np.vstack([reference, emulated])
    kept: list[int] = []
    for column in np.argsort(-distances, kind="stable").tolist():
        if distances[column] == 0 or len(kept) == _FEATURES_KEPT:
            break
        if all(abs(np.corrcoef(both[:, column], both[:, other])[0, 1]) <= _MOST_CORRELATION for other in kept):
            kept.append(column)

    names = list(known.meanings)
    separations = []
    for column in kept:
        span = float(both[:, column].min()), float(both[:, column].max())
        sides = reference[:, column], emulated[:, column]
        separations.append(
            Separation(
                feature=names[column],
                meaning=known.meanings[names[column]],
                distance=float(distances[column]),
                span=span,
                means=[float(values.mean()) for values in sides],
                histograms=[(np.histogram(values, _BINS, span)[0] / len(values)).round(4).tolist() for values in sides],
            )
        )
    return separations
