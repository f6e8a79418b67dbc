"""A tournament's table of ratings, summarised for its figures, its report and its announcement."""

import json
from typing import Any

import numpy as np
import pandas

from gamut.analysis.estimates import Estimate
from gamut.benchmarks.report.tables import cell_text
from gamut.benchmarks.turing.verdict import CHANCE, SCORES, Means, over_sessions
from gamut.core.arrays import Floats
from gamut.core.errors import require

_MOST_AUC_ITERATIONS = 200


def facts_of(table: pandas.DataFrame) -> dict[str, Any]:
    require("facts" in table.attrs, "This needs a tournament's table from gamut.results, with its attrs.")
    facts: dict[str, Any] = json.loads(table.attrs["facts"])
    return facts


def no_people(facts: dict[str, Any]) -> str:
    """What every output must say where the data is not people's. Otherwise empty."""
    reference = facts["roster"]["sources"][0]
    side = "simulated play" if reference.startswith("simulated") else f"the {reference.removesuffix(' (no people)')}"
    return "" if reference == "human" else f"No people were involved: {side} takes their place."


def announcement(facts: dict[str, Any]) -> list[str]:
    lines = [no_people(facts)] if no_people(facts) else []
    if found := facts.get("verdict"):
        roster, (score, low, high), (rating, theirs) = facts["roster"], found["score"], found["ratings"]
        lines.append(f"Iterations: {found['iterations']:,}. Sessions scored: {len(set(roster['sessions']))}.")
        for kind, entered in (("detector", len(roster["detectors"])), ("emulator", len(roster["sources"]) - 1)):
            first, *others = found[f"{kind}s"]
            tie = f"The {kind}s tie: {first} leads, but not clearly ahead of {', '.join(others)}."
            lines.append(tie if others else f"The {'winning' if entered > 1 else 'only'} {kind} is {first}.")
        against = "clearly better" if low > CHANCE else "not clearly better"
        lines[-2] += f" It scores {cell_text(Estimate(score, low, high))}, {against} than chance (-0.693)."
        judged = "the reference" if no_people(facts) else "people"
        lines[-1] += f" {found['detectors'][0]} rates it {rating:.2f}, and {judged} {theirs:.2f}."
    return lines + [f"The {title} is disqualified {reason}." for title, reason in facts.get("disqualified", {}).items()]


class Standings:
    """The table may be any selection of whole iterations, data sets, emulators and detectors."""

    def __init__(self, table: pandas.DataFrame) -> None:
        self.facts = facts_of(table)
        require(len(table), "There are no ratings to draw.")
        axes = [table[name].cat.remove_unused_categories().cat for name in ("detector", "source", "dataset")]
        self.detectors, self.sources, datasets = ([*map(str, axis.categories)] for axis in axes)
        iterations, distinct = pandas.factorize(table["iteration"])
        self.ratings: Floats = np.full((len(self.detectors), len(distinct), len(self.sources), len(datasets)), np.nan)
        self.ratings[axes[0].codes, iterations, axes[1].codes, axes[2].codes] = table["p_human"]
        roster = self.facts["roster"]
        whole = self.sources[0] == roster["sources"][0] and len(self.sources) > 1 and not np.isnan(self.ratings).any()
        require(
            whole, f"Select whole iterations, data sets and detectors, with {roster['sources'][0]} and an emulator."
        )
        self.sessions = np.array(roster["sessions"])[[roster["datasets"].index(name) for name in datasets]]
        self.means = Means.of(self.ratings)
        self.ranking: list[int] = np.argsort(-self.means.score.mean(axis=1), kind="stable").tolist()
        self.judged = "people" if self.sources[0] == "human" else "the reference"

    def scores(self) -> dict[str, Estimate]:
        return {
            self.detectors[each]: over_sessions(self.means.score[each], self.sessions, SCORES) for each in self.ranking
        }

    def rated(self, detector: int) -> dict[str, Estimate]:
        """Each source's mean rating, the reference first and then the best emulator."""
        found = [
            (name, over_sessions(each, self.sessions))
            for name, each in zip(self.sources, self.means.rating[detector], strict=True)
        ]
        return dict([found[0], *sorted(found[1:], key=lambda pair: -pair[1].value)])

    def auc(self, detector: int, source: int | None = None) -> float:
        """The chance that a data set of the people's is rated above one of that emulator's, or of any."""
        from sklearn.metrics import roc_auc_score

        ratings = self.ratings[detector, :_MOST_AUC_ITERATIONS]
        people, machines = ratings[:, 0].ravel(), ratings[:, slice(1, None) if source is None else source].ravel()
        return float(roc_auc_score(np.repeat([1, 0], [len(people), len(machines)]), np.concatenate([people, machines])))
