"""A tournament's table of ratings, summarised for its figures and its report."""

import numpy as np
import pandas

from gamut.analysis.estimates import Estimate
from gamut.benchmarks.turing.facts import EMULATED, REFERENCE, facts_of
from gamut.benchmarks.turing.verdict import SCORE_BOUNDS, Means, over_sessions
from gamut.core.arrays import Floats, Ints
from gamut.core.errors import require

_MOST_AUC_ITERATIONS = 200


def _names_and_codes(column: "pandas.Series[str]") -> tuple[list[str], Ints]:
    """The categories that occur, in their own order, and each row's position among them."""
    used = column.cat.remove_unused_categories().cat
    return [str(name) for name in used.categories], np.asarray(used.codes)


class Standings:
    """The table may be any selection of whole iterations, data sets, emulators and detectors."""

    def __init__(self, table: pandas.DataFrame) -> None:
        self.facts = facts_of(table)
        roster = self.facts.roster
        require(len(table), "There are no ratings to draw.")
        self.detectors, detector_codes = _names_and_codes(table["detector"])
        self.sources, source_codes = _names_and_codes(table["source"])
        datasets, dataset_codes = _names_and_codes(table["dataset"])
        iteration_codes, iterations = pandas.factorize(table["iteration"])

        shape = len(self.detectors), len(iterations), len(self.sources), len(datasets)
        self._p_human: Floats = np.full(shape, np.nan)
        self._p_human[detector_codes, iteration_codes, source_codes, dataset_codes] = table["p_human"]
        has_both_sides = self.sources[REFERENCE] == roster.reference and len(self.sources) > 1
        require(
            has_both_sides and not np.isnan(self._p_human).any(),
            f"Select whole iterations, data sets and detectors, with {roster.reference} and an emulator.",
        )

        session_of = dict(zip(roster.datasets, roster.sessions, strict=True))
        self._sessions = [session_of[dataset] for dataset in datasets]
        self._means = Means.of(self._p_human)
        best_first = np.argsort(-self._means.score.mean(axis=1), kind="stable")
        self.ranked_detectors = [self.detectors[position] for position in best_first]
        self.best_detector = self.ranked_detectors[0]

    def scores(self) -> dict[str, Estimate]:
        """By detector, with the best first."""
        by_dataset = dict(zip(self.detectors, self._means.score, strict=True))
        return {name: over_sessions(by_dataset[name], self._sessions, SCORE_BOUNDS) for name in self.ranked_detectors}

    def mean_ratings(self, detector: str) -> dict[str, Estimate]:
        """By source: the reference, and then the emulators with the best first."""
        by_dataset = dict(zip(self.sources, self._means.rating[self.detectors.index(detector)], strict=True))
        ratings = {source: over_sessions(values, self._sessions) for source, values in by_dataset.items()}
        emulators = sorted(self.sources[EMULATED], key=lambda emulator: -ratings[emulator].value)
        return {source: ratings[source] for source in [self.sources[REFERENCE], *emulators]}

    def ratings(self, detector: str) -> Floats:
        """As [iteration, source, data set]."""
        ratings: Floats = self._p_human[self.detectors.index(detector)]
        return ratings

    def auc(self, detector: str, emulator: str | None = None) -> float:
        """The chance that a data set of the reference is rated above one of that emulator, or of any."""
        from sklearn.metrics import roc_auc_score

        ratings = self.ratings(detector)[:_MOST_AUC_ITERATIONS]
        reference = ratings[:, REFERENCE].ravel()
        emulated = ratings[:, EMULATED if emulator is None else self.sources.index(emulator)].ravel()
        is_reference = np.repeat([True, False], [len(reference), len(emulated)])
        return float(roc_auc_score(is_reference, np.concatenate([reference, emulated])))
