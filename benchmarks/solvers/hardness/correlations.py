"""The rank correlation of each solver's time with each of the games' parameters and features."""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

import pandas

from gamut.analysis.estimates import Estimate
from gamut.analysis.features import Features
from gamut.analysis.paired import holm_corrected
from gamut.benchmarks.report.identity import game_numbers
from gamut.benchmarks.runs.parameter_columns import PARAMETERS, parameters_in
from gamut.benchmarks.solvers.attempts import by_size_and_distribution, solvers_of

FEWEST_GAMES = 10
_LEVEL = 0.05
_VARIANCE_FACTOR = 1.06
"""By which a rank correlation varies more than Pearson's, after Fisher's transformation."""


class Predictor(NamedTuple):
    """One parameter or feature, among games of one size, since size would drown any other effect."""

    name: str
    kind: Literal["parameter", "feature"]
    size: str
    distribution: str | None
    """A parameter belongs to one. None stands for all together."""
    attempts: pandas.DataFrame
    """The prepared ones on those games, with its value in the column `value`."""

    @property
    def games(self) -> str:
        return f"{self.distribution or 'all games'} at {self.size}"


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
        return self.p_value < _LEVEL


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
    for size, distribution, own in by_size_and_distribution(attempts):
        for name, values in parameters.loc[own["game"].unique()].dropna(axis=1, how="all").items():
            yield Predictor(str(name), "parameter", size, distribution, with_values(own, values))

    features = by_game(table, table.reindex(columns=list(Features._fields))).dropna(axis=1, how="all")
    for size_of_games, own in attempts.groupby("size", sort=False):
        first, *others = own["distribution"].unique()
        for name, values in features.items():
            yield Predictor(
                str(name), "feature", str(size_of_games), None if others else first, with_values(own, values)
            )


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
    """Unsolved games tie for the last rank. The interval and the test both come from Fisher's transformation."""
    from scipy.stats import norm, spearmanr

    value = float(spearmanr(attempts["value"], attempts["seconds"]).statistic)
    transformed = math.atanh(value) if abs(value) < 1 else math.copysign(math.inf, value)
    error = math.sqrt(_VARIANCE_FACTOR / (len(attempts) - 3))
    margin = float(norm.isf(_LEVEL / 2)) * error
    estimate = Estimate(value, math.tanh(transformed - margin), math.tanh(transformed + margin))
    return Correlation(predictor, solver, len(attempts), estimate, 2 * float(norm.sf(abs(transformed) / error)))
