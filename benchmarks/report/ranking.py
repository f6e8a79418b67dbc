"""A ranking: some entrants compared by one measure on the same games, sessions or seeds."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import pandas

from gamut.analysis.estimates import Estimate
from gamut.analysis.paired import Comparison, Design, Pair, compare
from gamut.benchmarks.report.tables import Cell, Terms, number_text

_MOST_WEAK_SPOTS = 2
_SUBSETS_FOR_EACH_WEAK_SPOT = 3


class Measure(NamedTuple):
    """What entrants are ranked by."""

    noun: str
    """Such as "mean score"."""
    heading: str
    meaning: str
    unit: str = ""
    """What follows a value in a sentence, such as " s"."""
    unit_of_differences: str = ""
    is_logarithm: bool = False
    """Whether the scores are logarithms. Their means are then shown as geometric means, and differences as ratios."""
    decimals: int | None = None

    @property
    def operation(self) -> str:
        """The word for how one mean is set against another."""
        return "divided by" if self.is_logarithm else "minus"

    def shown(self, score: float) -> float:
        """A mean or a difference of scores, as a reader sees it."""
        return math.exp(score) if self.is_logarithm else score

    def shown_estimate(self, estimate: Estimate) -> Estimate:
        return Estimate(*map(self.shown, estimate))

    def text(self, score: float) -> str:
        return number_text(self.shown(score), self.decimals)


@dataclass(frozen=True, kw_only=True)
class Ranking:
    """A report has one for each set of entrants that can be compared with each other."""

    name: str = ""
    """What tells it from the report's others, such as "2 players"."""
    role: str
    """What its entrants are, such as "solver"."""
    unit: str
    """What they are compared on, such as "game"."""
    measure: Measure
    design: Design
    scores: pandas.DataFrame
    """With a row for each unit and a column for each entrant."""
    styles: Mapping[str, int]
    subsets: pandas.DataFrame | None = None
    """The mean scores, with a row for each subset in which an entrant can be weak, such as a distribution."""
    more_columns: Mapping[str, Mapping[str, Cell]] = field(default_factory=dict)
    """For its table: by heading, and then by entrant."""
    terms: Terms = field(default_factory=dict)
    """Those of the further columns."""
    caution: str = ""
    """What every figure of it must say."""

    @cached_property
    def comparison(self) -> Comparison:
        scores = {entrant: self.scores[entrant].to_numpy(float) for entrant in self.styles}
        return compare(scores, self.design)

    def lead(self, pair: Pair) -> Estimate:
        """How far the better one is ahead, whether high scores are good or low ones."""
        gap = pair.difference
        return gap if self.design.lower_is_better else Estimate(-gap.value, -gap.high, -gap.low)

    def weak_spots(self, entrant: str) -> dict[str, float]:
        """The subsets in which it does worst beside the best of the others, each with its score minus that one's.

        A lone entrant's are those of its worst scores. There are none if it does alike in all.
        """
        if self.subsets is None:
            return {}
        gaps = self.subsets[entrant]
        others = self.subsets[[other for other in self.styles if other != entrant]]
        if len(others.columns):
            gaps = gaps - (others.min(axis=1) if self.design.lower_is_better else others.max(axis=1))
        worst_first = gaps.sort_values(ascending=not self.design.lower_is_better, kind="stable")
        count = min(max(len(gaps) // _SUBSETS_FOR_EACH_WEAK_SPOT, 1), _MOST_WEAK_SPOTS)
        best_gap = worst_first.iloc[-1]
        return {str(name): gap for name, gap in worst_first.head(count).items() if not math.isclose(gap, best_gap)}
