"""The report's section on what makes a game hard."""

from collections.abc import Sequence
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
    by_solver = {solver: [own for own in found if own.solver == solver] for solver in solvers_of(attempts)}
    sentences = [_sentence(solver, own) for solver, own in by_solver.items() if own]
    items: list[Item] = [*_plots(found), _table([correlation for own in by_solver.values() for correlation in own])]
    return Section(_HEADING, items, sentences)


def _sentence(solver: str, strongest_first: Sequence[Correlation]) -> str:
    clear = [correlation for correlation in strongest_first if correlation.is_clear]
    if not clear:
        return f"Nothing goes clearly with the time of {solver}."
    clauses = [
        f"where {predictor.name} is {'higher' if spearman.value > 0 else 'lower'} "
        f"(rank correlation {spearman.value:.2f} in {predictor.games})"
        for predictor, _, _, spearman, _ in clear[:_MOST_NAMED]
    ]
    more = f" The table has {len(clear) - _MOST_NAMED} more." if len(clear) > _MOST_NAMED else ""
    return f"{solver} takes longer {listing(clauses)}.{more}"


def _plots(strongest_first: Sequence[Correlation]) -> list[Plot]:
    """For the parameters and for the features: the strongest, and the next ones that are clear."""
    plots = []
    for kind in ("parameter", "feature"):
        chosen: dict[str, Predictor] = {}
        for correlation in strongest_first:
            predictor = correlation.predictor
            if predictor.kind == kind and (correlation.is_clear or not chosen):
                chosen[f"time against {predictor.name} {predictor.games}"] = predictor
        plots += [_plot(name, predictor) for name, predictor in list(chosen.items())[:_MOST_FIGURES_OF_A_KIND]]
    return plots


def _plot(name: str, predictor: Predictor) -> Plot:
    return Plot(
        name=name,
        caption=f"Time against {predictor.name} in {predictor.games}, with a mark for each game. The lines join the "
        "medians of games with similar values.",
        draw=partial(time_against_values, attempts=predictor.attempts, label=predictor.name),
        terms={name: meaning for name, meaning in _MEANINGS.items() if name == predictor.name},
    )


def _table(found: Sequence[Correlation]) -> ReportTable:
    rows: list[list[Cell]] = [
        [solver, predictor.name, predictor.size, predictor.distribution or "all", games, spearman, PValue(p_value)]
        for predictor, solver, games, spearman, p_value in found
    ]
    names = {correlation.predictor.name for correlation in found}
    terms = {
        **{name: meaning for name, meaning in _MEANINGS.items() if name in names},
        "Spearman": "the rank correlation with the time, and its 95% interval. Unsolved games tie for the last rank. "
        "It shows no cause, and misses a peak in the middle.",
        "p": "corrected by Holm's method for all the rows of this table. Below 0.05 counts as clear.",
    }
    columns = ["Solver", "Parameter or feature", "Size", "Distribution", "Games", "Spearman", "p"]
    caption = "What goes with each solver's time among games of one size, with the strongest first."
    return ReportTable("hardness", caption, columns, rows, terms, decimals=2, key_columns=4)
