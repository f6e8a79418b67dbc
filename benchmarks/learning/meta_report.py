"""A report's section on the game between the agents."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

import pandas
from matplotlib.axes import Axes

from gamut.analysis.alpha_rank import ALPHA, POPULATION
from gamut.analysis.nash_averaging import nash_averaging
from gamut.analysis.paired import Design, compare
from gamut.benchmarks.learning.comparing import comparable_matches_to_draw
from gamut.benchmarks.learning.meta_game import (
    ALPHA_RANK,
    MEAN_SCORE,
    METHODS,
    NASH_AVERAGE,
    RESAMPLES,
    MetaGame,
    Method,
    Standing,
    standings,
)
from gamut.benchmarks.learning.sizes import require_one_size
from gamut.benchmarks.report.contents import Item, Plot
from gamut.benchmarks.report.tables import Cell, PValue, ReportTable, Terms
from gamut.core.errors import GamutError, counted, short_listing
from gamut.plotting.drawing import tint
from gamut.plotting.matrices import BETTER, MatrixCell, draw_matrix, heat_map_width, matrix_height
from gamut.plotting.style import in_shared_style

Standings = Mapping[Method, Mapping[str, Standing]]

_ALL_GAMES = "All games"
_SHORT_NAMES = {MEAN_SCORE: "score", NASH_AVERAGE: "Nash", ALPHA_RANK: "alpha"}
_STABILITY = f"the share of {RESAMPLES} bootstrap resamples of the games in which the agent has the same rank."
_TERMS: Terms = {
    "Mean score": "over these agents as opponents. In brackets, as for each rating, a 95% bootstrap interval.",
    "p": "against the agent with the best mean score, from the same paired test as in the ranking. It is corrected for "
    "the pairs, and not for the distributions.",
    "Nash weight": "its probability in the mixture of agents that no agent beats. Of several, that is the one with the "
    "greatest entropy.",
    "Nash average": "how much more it gets than that mixture when they meet. It is 0 at best.",
    "Alpha-rank": "the share of time for which an evolving population plays it, with "
    f"{POPULATION} members and a strength of selection of {ALPHA}.",
    "Stability": _STABILITY,
}


class MetaReport(NamedTuple):
    sentences: list[str]
    """For the report's answer."""
    items: list[Item]


def meta_report(comparable_matches: pandas.DataFrame) -> MetaReport:
    meta_game = MetaGame.of(comparable_matches)
    if meta_game is None:
        return MetaReport([], [])
    overall = _all_standings(meta_game)
    by_distribution = meta_game.by_distribution()
    ranks = Plot(
        name="ranks by method",
        caption=f"Each agent's rank by three methods, over {counted(len(meta_game.scores), 'game')}.",
        draw=partial(_draw_ranks, by_method=overall),
        height=matrix_height(meta_game.agents),
        least_width=heat_map_width(len(METHODS)),
        terms={"Stability": _STABILITY},
    )
    rows = list(_ranking_rows(_ALL_GAMES, meta_game, overall))
    for name, own in by_distribution.items():
        rows += _ranking_rows(name, own, _all_standings(own))
    items: list[Item] = [
        ranks,
        _rankings_table(rows),
        _payoffs_table([(_ALL_GAMES, meta_game), *by_distribution.items()]),
    ]
    return MetaReport([_who_else_is_first(overall)], items)


def _all_standings(meta_game: MetaGame) -> Standings:
    return {method: standings(meta_game, method) for method in METHODS}


def _who_else_is_first(by_method: Standings) -> str:
    nash, alpha = (
        short_listing([agent for agent, standing in by_method[method].items() if standing.rank == 1])
        for method in (NASH_AVERAGE, ALPHA_RANK)
    )
    start = "By how far agents outscore each other when they meet"
    if nash == alpha:
        return f"{start}, both Nash averaging and alpha-rank put {nash} first."
    return f"{start}, Nash averaging puts {nash} first, and alpha-rank {alpha}."


def _ranking_rows(name: str, meta_game: MetaGame, by_method: Standings) -> Iterator[list[Cell]]:
    """With the best mean score first."""
    by_agent = meta_game.scores.mean(axis=2).T
    comparison = compare(dict(zip(meta_game.agents, by_agent, strict=True)), Design())
    p_values = {pair.worse: PValue(pair.p) for pair in comparison.against_the_leader}
    payoffs = meta_game.payoffs
    weights = dict(zip(meta_game.agents, nash_averaging(payoffs - payoffs.T).weights.tolist(), strict=True))
    for agent in comparison.entrants:
        score, nash, alpha = (by_method[method][agent] for method in METHODS)
        yield [name, agent, *score, p_values.get(agent), *nash, weights[agent], *alpha]


def _rankings_table(rows: list[list[Cell]]) -> ReportTable:
    score, nash, alpha = (
        [method.name, f"Rank ({_SHORT_NAMES[method]})", f"Stability ({_SHORT_NAMES[method]})"] for method in METHODS
    )
    return ReportTable(
        name="rankings by method",
        caption="The agents by three methods, over all games and in each distribution.",
        columns=["Distribution", "Agent", *score, "p", *nash, "Nash weight", *alpha],
        rows=rows,
        terms=_TERMS,
        decimals=3,
        key_columns=2,
    )


def _payoffs_table(meta_games: list[tuple[str, MetaGame]]) -> ReportTable:
    _, first = meta_games[0]
    rows: list[list[Cell]] = [
        [name, agent, *payoffs]
        for name, meta_game in meta_games
        for agent, payoffs in zip(meta_game.agents, meta_game.payoffs.tolist(), strict=True)
    ]
    return ReportTable(
        name="meta-game",
        caption="The game between the agents: each one's mean score against each opponent, over both seats.",
        columns=["Distribution", "Agent", *(f"Against {agent}" for agent in first.agents)],
        rows=rows,
        decimals=3,
        key_columns=2,
    )


@in_shared_style
def _draw_ranks(axes: Axes, by_method: Standings) -> None:
    by_score = by_method[MEAN_SCORE]
    agents = sorted(by_score, key=lambda agent: by_score[agent].rank)
    cells = {}
    for method, by_agent in by_method.items():
        for agent, (_, rank, stability) in by_agent.items():
            detail = "" if pandas.isna(stability) else f"stability {stability:.0%}"
            cells[agent, method.name] = MatrixCell(str(rank), detail, tint(BETTER, 1 - (rank - 1) / len(agents)))
    draw_matrix(axes, agents, [method.name for method in METHODS], cells)
    axes.set_xlabel("Rank (1 is best)")


def ranks_by_method(axes: Axes, table: pandas.DataFrame) -> None:
    """Draw each agent's rank by mean score, by Nash averaging and by alpha-rank, with its bootstrap stability.

    Parameters
    ----------
    axes : matplotlib.axes.Axes
        Where to draw.
    table : pandas.DataFrame
        Rows of a learning run, of one size.

    Examples
    --------
    >>> import gamut
    >>> from matplotlib.figure import Figure
    >>> rows = gamut.bench_learning(["q", "grim"], games="Chicken", size="2x2", instances=2, runs=1, rounds=50, jobs=1)
    >>> axes = Figure().add_subplot()
    >>> gamut.plots.ranks_by_method(axes, rows)
    >>> [label.get_text() for label in axes.get_xticklabels()]
    ['Mean score', 'Nash average', 'Alpha-rank']
    """
    matches = comparable_matches_to_draw(table)
    require_one_size(table)
    meta_game = MetaGame.of(matches)
    if meta_game is None:
        raise GamutError("No two agents have finished a game in all their pairings. Select the rows of some that have.")
    _draw_ranks(axes, _all_standings(meta_game))
