"""The report's section on what makes a game hard."""

import itertools
from collections.abc import Iterable, Sequence
from functools import partial

import pandas

from gamut.benchmarks.report.contents import Item, Plot, Section
from gamut.benchmarks.report.tables import Cell, PValue, ReportTable
from gamut.benchmarks.solvers.attempts import solvers_of
from gamut.benchmarks.solvers.hardness.correlations import FEWEST_GAMES, Correlation, Predictor, correlations
from gamut.benchmarks.solvers.hardness.figures import time_against_values
from gamut.core.errors import listing

_HEADING = "What goes with the time"
_MOST_NAMED = 3
_MOST_FIGURES_OF_A_KIND = 4
_MEANINGS = {
    "pure_equilibria": "how many the game has.",
    "undominated_actions": "all players' actions that survive iterated strict dominance.",
    "payoff_correlation": "between two players' payoffs over all profiles, as a mean over the pairs.",
    "potential_distance": "from 0 for an exact potential game to 1 for a game like Matching Pennies.",
}


def hardness_section(table: pandas.DataFrame, attempts: pandas.DataFrame) -> Section:
    """It is empty unless some parameter or feature varies among enough games."""
    found = correlations(table, attempts)
    if not found:
        has_features = "pure_equilibria" in table and table["pure_equilibria"].notna().any()
        lack = f"Nothing can be said, since no feature varies among {FEWEST_GAMES} games of one size, with their times."
        return Section(_HEADING, [], [lack] if has_features else [])
    by_solver: dict[str, list[Correlation]] = {solver: [] for solver in solvers_of(attempts)}
    for correlation in found:
        by_solver[correlation.solver].append(correlation)
    sentences = [_sentence(solver, strongest_first) for solver, strongest_first in by_solver.items() if strongest_first]
    items: list[Item] = [*_plots(found), _table(list(itertools.chain(*by_solver.values())))]
    return Section(_HEADING, items, sentences)


def _sentence(solver: str, strongest_first: Sequence[Correlation]) -> str:
    clear = [correlation for correlation in strongest_first if correlation.is_clear]
    if not clear:
        return f"Nothing goes clearly with the time of {solver}."
    # The strongest parameter comes first. A user can set it, and features would often crowd it out.
    parameters = [correlation for correlation in clear if correlation.predictor.kind == "parameter"]
    if parameters:
        clear = [parameters[0], *(correlation for correlation in clear if correlation is not parameters[0])]
    more = f" The table has {len(clear) - _MOST_NAMED} more." if len(clear) > _MOST_NAMED else ""
    return f"{solver} takes longer {listing(map(_clause, clear[:_MOST_NAMED]))}.{more}"


def _clause(correlation: Correlation) -> str:
    predictor, spearman = correlation.predictor, correlation.spearman.value
    direction = "higher" if spearman > 0 else "lower"
    return f"where {predictor.name} is {direction} (rank correlation {spearman:.2f} in {predictor.scope})"


def _plots(strongest_first: Sequence[Correlation]) -> list[Plot]:
    """For the parameters and for the features: the strongest, and the next ones that are clear."""
    plots = []
    for kind in ("parameter", "feature"):
        chosen: dict[str, Predictor] = {}
        for correlation in strongest_first:
            predictor = correlation.predictor
            if predictor.kind == kind and (correlation.is_clear or not chosen):
                chosen[f"time against {predictor.name} {predictor.scope}"] = predictor
        plots += [_plot(name, predictor) for name, predictor in list(chosen.items())[:_MOST_FIGURES_OF_A_KIND]]
    return plots


def _plot(name: str, predictor: Predictor) -> Plot:
    return Plot(
        name=name,
        caption=f"Time against {predictor.name} in {predictor.scope}, with a mark for each game. The lines join the "
        "medians of games with similar values.",
        draw=partial(time_against_values, attempts=predictor.attempts, label=predictor.name),
        terms=_terms([predictor]),
    )


def _terms(predictors: Iterable[Predictor]) -> dict[str, str]:
    return {predictor.name: _MEANINGS[predictor.name] for predictor in predictors if predictor.kind == "feature"}


def _row(correlation: Correlation) -> list[Cell]:
    predictor = correlation.predictor
    place = [correlation.solver, predictor.name, predictor.size, predictor.distribution or "all together"]
    return [*place, correlation.games, correlation.spearman, PValue(correlation.p_value)]


def _table(found: Sequence[Correlation]) -> ReportTable:
    rows = [_row(correlation) for correlation in found]
    terms = {
        **_terms(correlation.predictor for correlation in found),
        "Spearman": "the rank correlation with the time, and its 95% interval. Unsolved games tie for the last rank. "
        "It shows no cause, and misses a peak in the middle. Over all distributions together it mostly compares those, "
        "and may have the other sign than within each.",
        "p": "corrected by Holm's method for all the rows of this table. Below 0.05 counts as clear.",
    }
    columns = ["Solver", "Parameter or feature", "Size", "Distribution", "Games", "Spearman", "p"]
    caption = "What goes with each solver's time among games of one size, with the strongest first."
    return ReportTable("hardness", caption, columns, rows, terms, decimals=2, key_columns=4)
