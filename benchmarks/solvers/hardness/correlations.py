"""The rank correlation of each solver's time with each of the games' parameters and features."""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np
import pandas

from gamut.analysis.estimates import Estimate
from gamut.analysis.features import Features
from gamut.analysis.paired import LEVEL, holm_corrected
from gamut.benchmarks.report.identity import game_numbers
from gamut.benchmarks.runs.parameter_columns import PARAMETERS, parameters_in
from gamut.benchmarks.solvers.attempts import by_size_and_distribution, solvers_of
from gamut.core.arrays import Floats

Kind = Literal["parameter", "feature"]

FEWEST_GAMES = 10
_PERMUTATIONS = 9999
_PERMUTATIONS_A_BATCH = 100
_VARIANCE_FACTOR = 1.06
"""By which a rank correlation varies more than Pearson's, after Fisher's transformation."""


class Predictor(NamedTuple):
    """One parameter or feature, among games of one size, since size would drown any other effect."""

    name: str
    kind: Kind
    size: str
    distribution: str | None
    """None stands for all together, which only a feature can have."""
    attempts: pandas.DataFrame
    """The prepared ones on those games, with its value in the column `value`."""

    @property
    def scope(self) -> str:
        return f"{self.distribution or 'all distributions together'} at {self.size}"


class Correlation(NamedTuple):
    predictor: Predictor
    solver: str
    games: int
    spearman: Estimate
    p_value: float

    @property
    def strength(self) -> float:
        return abs(self.spearman.value)

    @property
    def is_clear(self) -> bool:
        return self.p_value < LEVEL


def by_game(table: pandas.DataFrame, values: pandas.DataFrame) -> pandas.DataFrame:
    """Each game's numbers, from values for each of the table's rows. One row of a game is enough to give them."""
    numbers: pandas.DataFrame = values.apply(pandas.to_numeric, errors="coerce").astype(float)
    return numbers.groupby(game_numbers(table)).first()


def with_values(attempts: pandas.DataFrame, values: "pandas.Series[float]") -> pandas.DataFrame:
    """The attempts whose games have one of these values, with that in the column `value`."""
    return attempts.assign(value=attempts["game"].map(values)).dropna(subset="value")


def _predictors(table: pandas.DataFrame, attempts: pandas.DataFrame) -> Iterator[Predictor]:
    texts = table.reindex(columns=[PARAMETERS])[PARAMETERS]
    parameters = by_game(table, pandas.DataFrame([parameters_in(text) for text in texts]))
    features = by_game(table, table.reindex(columns=list(Features._fields)))
    for size, distribution, in_distribution in by_size_and_distribution(attempts):
        yield from _varying(parameters, "parameter", size, distribution, in_distribution)
        yield from _varying(features, "feature", size, distribution, in_distribution)
    for size_of_all, at_size in attempts.groupby("size", sort=False):
        if at_size["distribution"].nunique() > 1:
            yield from _varying(features, "feature", str(size_of_all), None, at_size)


def _varying(
    measures: pandas.DataFrame, kind: Kind, size: str, distribution: str | None, attempts: pandas.DataFrame
) -> Iterator[Predictor]:
    """Those of the measures, which are given for each game, that vary among these attempts' games."""
    for name, values in measures.loc[attempts["game"].unique()].items():
        if values.nunique() > 1:
            yield Predictor(str(name), kind, size, distribution, with_values(attempts, values))


def correlations(table: pandas.DataFrame, attempts: pandas.DataFrame) -> list[Correlation]:
    """Those that enough games give, with the strongest first. `attempts` are the table's, prepared."""
    found = []
    for predictor in _predictors(table, attempts):
        for solver in solvers_of(predictor.attempts):
            own = predictor.attempts[predictor.attempts["solver"] == solver]
            if len(own) >= FEWEST_GAMES and own["value"].nunique() > 1 and own["seconds"].nunique() > 1:
                found.append(_correlation(predictor, solver, own))
    p_values = holm_corrected([correlation.p_value for correlation in found], looks=1)
    corrected = [correlation._replace(p_value=p_value) for correlation, p_value in zip(found, p_values, strict=True)]
    return sorted(corrected, key=lambda correlation: -correlation.strength)


def _correlation(predictor: Predictor, solver: str, attempts: pandas.DataFrame) -> Correlation:
    """Unsolved games tie for the last rank."""
    from scipy.stats import rankdata, spearmanr

    values, seconds = attempts["value"], attempts["seconds"]
    result = spearmanr(values, seconds)
    spearman, p_value = float(result.statistic), float(result.pvalue)
    if _mostly_ties(values) and _mostly_ties(seconds):
        # The usual formulas would take one coincidence for proof.
        estimate = Estimate(spearman, math.nan, math.nan)
        p_value = _by_permuting(rankdata(values), rankdata(seconds))
    else:
        estimate = _with_fishers_interval(spearman, len(attempts))
    return Correlation(predictor, solver, len(attempts), estimate, p_value)


def _mostly_ties(values: "pandas.Series[float]") -> bool:
    return bool(values.value_counts().max() >= len(values) / 2)


def _by_permuting(ranks: Floats, other_ranks: Floats) -> float:
    from scipy.stats import permutation_test

    def agreement(permuted: Floats, axis: int) -> Floats:
        return permuted @ other_ranks

    result = permutation_test(
        [ranks],
        agreement,
        permutation_type="pairings",
        n_resamples=_PERMUTATIONS,
        batch=_PERMUTATIONS_A_BATCH,
        random_state=np.random.default_rng(0),
    )
    return float(result.pvalue)


def _with_fishers_interval(spearman: float, games: int) -> Estimate:
    from scipy.stats import norm

    if math.isclose(abs(spearman), 1):
        return Estimate(spearman, math.nan, math.nan)
    margin = float(norm.isf(LEVEL / 2)) * math.sqrt(_VARIANCE_FACTOR / (games - 3))
    return Estimate(spearman, math.tanh(math.atanh(spearman) - margin), math.tanh(math.atanh(spearman) + margin))
