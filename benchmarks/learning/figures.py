"""The learning benchmark's figures. Each draws the rows of `gamut.results` that it is given on the given axes."""

import numpy as np
import pandas
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from gamut.analysis.estimates import mean_with_interval
from gamut.benchmarks.learning.comparing import (
    agents_of,
    by_distribution,
    by_game,
    comparable_matches_to_draw,
    finished_matches_to_draw,
    has_a_common_opponent,
    outcomes,
)
from gamut.benchmarks.learning.curves import draw_curves, parsed_curves, rounds_of_windows
from gamut.benchmarks.report.tables import Share, percentage_text
from gamut.core.errors import require
from gamut.plotting.drawing import (
    LegendEntry,
    category_rows,
    colour,
    legend_above,
    offset,
    points_with_ranges,
    tint,
)
from gamut.plotting.matrices import BETTER, WORSE, MatrixCell, draw_matrix, heat_map
from gamut.plotting.style import GREY, in_shared_style


@in_shared_style
def pairwise_wins(axes: Axes, table: pandas.DataFrame, first: str, second: str, frozen: bool = False) -> None:
    """The share of each distribution's games that each of two agents wins, and the ties: the GAMUT paper's Figure 5."""
    matches = finished_matches_to_draw(table)
    pair = [first, second]
    by_pairing = outcomes(matches[matches["row_agent"].isin(pair) & matches["col_agent"].isin(pair)], frozen)
    require((first, second) in by_pairing.index, f"{first} and {second} have no game that they finished in both seats.")
    counts = by_distribution(by_pairing, first, second)
    games = counts.sum(axis=1)
    rows = category_rows(axes, list(counts.index))
    agents = agents_of(matches)
    segments = [
        ("wins", colour(agents[first]), f"{first} wins"),
        ("ties", GREY, "tie"),
        ("losses", colour(agents[second]), f"{second} wins"),
    ]
    left = np.zeros(len(rows))
    legend: list[LegendEntry] = []
    for outcome, shade, name in segments:
        shares = counts[outcome] / games
        bars = axes.barh(list(rows.values()), shares, height=0.8, left=left, color=shade)
        legend.append((bars[0], name))
        left = left + shares.to_numpy()
    # The counts are beside the bars, where a narrow segment has room for its own.
    for row, (wins, ties, losses) in enumerate(counts.to_numpy().tolist()):
        text = f"{wins} : {ties} : {losses}"
        axes.annotate(text, xy=(1, row), xytext=(3, 0), textcoords="offset points", va="center", size=6)
    axes.set(xlim=(0, 1), xlabel="Share of games, policies frozen" if frozen else "Share of games")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    legend_above(axes, legend)


@in_shared_style
def head_to_head(axes: Axes, table: pandas.DataFrame, frozen: bool = False) -> None:
    """Draw a matrix of the games that each agent wins and loses in its matches with each other.

    It has the totals of `pairwise_wins` for every pair.

    Parameters
    ----------
    axes : matplotlib.axes.Axes
        Where to draw.
    table : pandas.DataFrame
        Rows of a learning run.
    frozen : bool
        Whether to score the policies as they were when scoring began.

    Examples
    --------
    >>> import gamut
    >>> from matplotlib.figure import Figure
    >>> rows = gamut.bench_learning(["q", "wolf"], games="Chicken", size="2x2", instances=2, runs=1, rounds=50, jobs=1)
    >>> axes = Figure().add_subplot()
    >>> gamut.plots.head_to_head(axes, rows)
    >>> [label.get_text() for label in axes.get_yticklabels()]
    ['q (1)', 'wolf (2)']
    """
    matches = finished_matches_to_draw(table)
    totals = outcomes(matches, frozen).groupby(["agent", "opponent"]).sum().reset_index()
    cells = {}
    for agent, opponent, wins, ties, losses in totals.to_numpy().tolist():
        if agent != opponent:
            games = wins + ties + losses
            shade = tint(BETTER if wins > losses else WORSE, abs(wins - losses) / games)
            cells[agent, opponent] = MatrixCell(percentage_text(Share(wins, games)), f"{wins}:{losses}", shade)
    agents = list(agents_of(matches))
    draw_matrix(axes, agents, agents, cells)
    scoring = ", policies frozen" if frozen else ""
    axes.set_xlabel(f"The share of games that the row wins,\nand games won:lost{scoring}")
    legend_above(axes, [(Patch(color=BETTER), "wins more"), (Patch(color=WORSE), "loses more")])


@in_shared_style
def payoff_quartiles(axes: Axes, table: pandas.DataFrame, frozen: bool = False) -> None:
    """The median and quartiles of each agent's score as row player, by distribution: the GAMUT paper's Figure 6."""
    matches = comparable_matches_to_draw(table)
    matches = matches[has_a_common_opponent(matches, "row")]
    rows = category_rows(axes, sorted(matches["distribution"].unique()))
    agents = agents_of(matches)
    column = "row_frozen_payoff" if frozen else "row_payoff"
    legend: list[LegendEntry] = []
    for position, (agent, style) in enumerate(agents.items()):
        scores = matches[matches["row_agent"] == agent].groupby("distribution")[column]
        median = scores.quantile(0.5)
        y = median.index.map(rows).to_numpy() + offset(position, len(agents))
        markers = points_with_ranges(
            axes, style, y=y, low=scores.quantile(0.25), middle=median, high=scores.quantile(0.75)
        )
        legend.append((markers, agent))
    measure = "Frozen score" if frozen else "Score"
    axes.set(xlim=(-1.05, 1.05), xlabel=f"{measure} as row player (-1..1)")
    legend_above(axes, legend)


@in_shared_style
def agent_against_agent(axes: Axes, table: pandas.DataFrame) -> None:
    """Each agent's mean score against each opponent over both seats, with 95% bootstrap intervals over games."""
    matches = comparable_matches_to_draw(table)
    agents = list(agents_of(matches))
    by_pairing = by_game(matches, "payoff").groupby(["agent", "opponent"])
    means = {
        (str(agent), str(opponent)): mean_with_interval(np.asarray(scores, float))
        for (agent, opponent), scores in by_pairing
    }
    heat_map(axes, agents, agents, means)
    axes.set_xlabel("The row's mean score (-1..1) against the column")


def _curves_by_game(matches: pandas.DataFrame, windows: int) -> pandas.DataFrame:
    """Mean payoffs over opponents and seats, with a row for each agent and game and a column for each window."""
    by_seat = []
    for seat in ("row", "col"):
        counted = matches[has_a_common_opponent(matches, seat)]
        for agent, own in counted[["game", f"{seat}_curve"]].groupby(counted[f"{seat}_agent"]):
            curves = parsed_curves(own[f"{seat}_curve"], windows)
            by_seat.append(curves.assign(agent=str(agent), game=own["game"].to_numpy()))
    return pandas.concat(by_seat).groupby(["agent", "game"]).mean()


@in_shared_style
def learning_curves(axes: Axes, table: pandas.DataFrame) -> None:
    """Each agent's mean payoff as the rounds go by, over opponents and seats, with a 95% band over games."""
    matches = comparable_matches_to_draw(table)
    rounds = rounds_of_windows(table)
    draw_curves(axes, rounds, _curves_by_game(matches, windows=len(rounds)), agents_of(matches))
    axes.set_ylabel("Mean payoff (-1..1)")
    # With a few games a band can reach far beyond the payoffs that there are.
    bottom, top = axes.get_ylim()
    axes.set_ylim(max(bottom, -1.05), min(top, 1.05))
