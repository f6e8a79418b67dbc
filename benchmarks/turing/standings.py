"""A tournament's table of ratings, summarised for its figures and its report."""

from collections.abc import Sequence

import numpy as np
import pandas

from gamut.analysis.estimates import Estimate
from gamut.benchmarks.report.lineup import former_label, lineup
from gamut.benchmarks.turing.configuration import DEFAULT_DETECTORS, DEFAULT_EMULATORS
from gamut.benchmarks.turing.facts import EMULATED, REFERENCE, Facts, Roster, facts_of, is_reference
from gamut.benchmarks.turing.verdict import SCORE_BOUNDS, Means, leaders_of, looks, over_sessions, places
from gamut.core.arrays import Floats, Ints
from gamut.core.errors import require

_MOST_AUC_ITERATIONS = 200
_COLUMNS = {"iteration", "dataset", "source", "detector", "p_human", "session", "game"}


def _names(column: "pandas.Series[str]") -> list[str]:
    """Those that occur, in the order of their categories."""
    return [str(name) for name in column.astype("category").unique().sort_values()]  # type: ignore[attr-defined]


def _positions(column: "pandas.Series[str]", names: Sequence[str]) -> Ints:
    """Each row's position among the names, in a small type, since there may be tens of millions."""
    return np.asarray(column.astype("category").cat.set_categories(names).cat.codes)


class Participants:
    """Who is in a table of ratings, in order, and what its run kept besides them."""

    def __init__(self, table: pandas.DataFrame) -> None:
        require(set(table.columns) >= _COLUMNS, "This needs a tournament's table from gamut.results.")
        require(len(table), "There are no ratings to draw.")
        self.facts = facts_of(table) if "facts" in table.attrs else Facts()
        sources = _names(table["source"])
        references = [source for source in sources if is_reference(source)]
        require(references, "These ratings lack the people, or whatever takes their place. Select those rows too.")
        emulators = [source for source in sources if source != references[0]]
        self.detector_styles = lineup(table, "detector", _names(table["detector"]), DEFAULT_DETECTORS)
        self.emulator_styles = lineup(table, "emulator", emulators, DEFAULT_EMULATORS)

        first_rows = table[~table["dataset"].duplicated()]
        self.roster = Roster(
            sources=[references[0], *self.emulator_styles],
            detectors=list(self.detector_styles),
            datasets=first_rows["dataset"].tolist(),
            sessions=first_rows["session"].tolist(),
            games=first_rows["game"].tolist(),
        )
        self._former_labels = {source: former_label(table, source) for source in self.roster.sources}

    def places_in_the_run(self) -> dict[str, int]:
        """Each source's position in the run's own roster, by which `facts.behaviour` has its play."""
        in_the_run = list(self.facts.roster.sources)
        return {name: in_the_run.index(label) for name, label in self._former_labels.items() if label in in_the_run}


class Standings(Participants):
    """The table may be any selection of whole iterations, data sets, emulators and detectors."""

    def __init__(self, table: pandas.DataFrame) -> None:
        super().__init__(table)
        self.detectors, self.sources = self.roster.detectors, self.roster.sources
        iteration_codes, iterations = pandas.factorize(table["iteration"])
        self.iterations = len(iterations)

        shape = len(self.detectors), self.iterations, len(self.sources), len(self.roster.datasets)
        self._p_human: Floats = np.full(shape, np.nan)
        self._p_human[
            _positions(table["detector"], self.detectors),
            iteration_codes,
            _positions(table["source"], self.sources),
            _positions(table["dataset"], self.roster.datasets),
        ] = table["p_human"]
        require(
            len(self.sources) > 1 and not np.isnan(self._p_human).any(),
            f"Select whole iterations, data sets and detectors, with {self.roster.reference} and an emulator.",
        )
        require(len(table) == self._p_human.size, "The table has some ratings twice. Keep one of each.")
        require(self._p_human.min() > 0 and self._p_human.max() < 1, "p_human must lie strictly between 0 and 1.")

        self.means = Means.of(self._p_human)
        best_first = np.argsort(-self.means.score.mean(axis=1), kind="stable")
        self.ranked_detectors = [self.detectors[position] for position in best_first]
        self.best_detector = self.ranked_detectors[0]

        *_, last_look = looks(self.iterations)
        self.level = last_look.level
        sessions = self.roster.sessions
        self.leaders = leaders_of(self.means, sessions, self.level)
        ratings = self.means.rating[self.detectors.index(self.best_detector), EMULATED]
        of_detectors = places(self.means.score, sessions, self.level, first=self.leaders.detectors)
        of_emulators = places(ratings, sessions, self.level, first=self.leaders.emulators)
        self.detector_places = dict(zip(self.detectors, of_detectors, strict=True))
        self.emulator_places = dict(zip(self.roster.emulators, of_emulators, strict=True))

    def scores(self) -> dict[str, Estimate]:
        """By detector, with the best first."""
        by_dataset = dict(zip(self.detectors, self.means.score, strict=True))
        sessions = self.roster.sessions
        return {name: over_sessions(by_dataset[name], sessions, SCORE_BOUNDS) for name in self.ranked_detectors}

    def mean_ratings(self, detector: str) -> dict[str, Estimate]:
        """By source: the reference, and then the emulators with the best first."""
        by_dataset = dict(zip(self.sources, self.means.rating[self.detectors.index(detector)], strict=True))
        ratings = {source: over_sessions(values, self.roster.sessions) for source, values in by_dataset.items()}
        emulators = sorted(self.sources[EMULATED], key=lambda emulator: -ratings[emulator].value)
        return {source: ratings[source] for source in [self.sources[REFERENCE], *emulators]}

    def ratings(self, detector: str) -> Floats:
        """As [iteration, source, data set]."""
        ratings: Floats = self._p_human[self.detectors.index(detector)]
        return ratings

    def auc(self, detector: str, emulator: str | None = None) -> float:
        """The chance that a data set of the reference is rated above one of that emulator, or of any."""
        from scipy.stats import mannwhitneyu

        ratings = self.ratings(detector)[:_MOST_AUC_ITERATIONS]
        reference = ratings[:, REFERENCE].ravel()
        emulated = ratings[:, EMULATED if emulator is None else self.sources.index(emulator)].ravel()
        rated_above = mannwhitneyu(reference, emulated, method="asymptotic").statistic
        return float(rated_above / len(reference) / len(emulated))
