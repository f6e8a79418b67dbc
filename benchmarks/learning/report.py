"""What a learning benchmark's report holds."""

import itertools
from functools import partial

import pandas

from gamut.analysis.estimates import mean_with_interval
from gamut.benchmarks.learning import figures
from gamut.benchmarks.learning.blame import failing_agents
from gamut.benchmarks.learning.comparing import (
    GAME_KEY,
    by_game,
    finished_matches,
    level_field,
    matches_between,
    outcomes,
)
from gamut.benchmarks.report.document import COLUMN_WIDTH, Plot, Section
from gamut.benchmarks.report.positions import positions
from gamut.benchmarks.report.tables import Cell, ReportTable
from gamut.plotting.drawing import height_for

_HEADINGS = {
    "payoff": "Score",
    "frozen_payoff": "Frozen score",
    "regret": "Regret",
    "maximin_distance": "Above maximin",
    "nash_conv": "NashConv",
}
"""The measures that the tables of means show, and the heading of each."""
_FROZEN = "Frozen: the expected payoff of the policies as scoring begins, with no more learning or exploration."


def notes(table: pandas.DataFrame) -> list[str]:
    """What a reader should know before reading the report."""
    failed = int((table["status"] != "played").sum())
    if not failed:
        return []
    blamed = ", ".join(failing_agents(table))
    if not blamed:
        return [f"{failed:,} matches failed through no agent's fault, and are listed at the end."]
    return [
        f"{failed:,} matches failed, and are listed at the end. The summary, Figure 6, the heat map and the curves "
        f"leave out {blamed}, which could gain by failing. The pairings and Figure 5 have what it finished."
    ]


def sections(table: pandas.DataFrame) -> list[Section]:
    """The report's figures and tables, in order."""
    pairwise = Section("Pairwise", _pairwise(table))
    failures = Section("Failures", _failures(table))
    return [*_against_all_opponents(level_field(table)), pairwise, failures]


def _against_all_opponents(table: pandas.DataFrame) -> list[Section]:
    """The sections that average over opponents. `table` must be a level field."""
    if not len(table):
        return []
    matches = finished_matches(table)
    agent_count = matches["row_agent"].nunique()
    summary = _means("summary", "Against all opponents.", matches, by=["agent"])
    height = height_for(matches["distribution"].nunique(), agent_count)
    return [
        Section("Summary", [summary, _heat_map(table, agent_count)]),
        Section("Payoffs by distribution", _quartile_plots(table, height)),
        Section("Learning curves", _curve_plots(table)),
    ]


def _means(name: str, caption: str, matches: pandas.DataFrame, by: list[str]) -> ReportTable:
    """Every measure's mean over games, with a row for each agent or for each agent and opponent."""
    measures = pandas.DataFrame({heading: by_game(matches, measure) for measure, heading in _HEADINGS.items()})
    per_game = measures.groupby([*GAME_KEY, *by]).mean()
    rows: list[list[Cell]] = []
    for agents, games in per_game.groupby(by):
        names = [str(agent) for agent in agents]
        means = [mean_with_interval(games[heading].dropna().to_numpy()) for heading in _HEADINGS.values()]
        rows.append([*names, len(games), *means])
    name_columns = [level.title() for level in by]
    caption += f" Means over both seats, with payoffs scaled to -1..1 and 95% bootstrap intervals over games. {_FROZEN}"
    return ReportTable(name, caption, [*name_columns, "Games", *_HEADINGS.values()], rows)


def _heat_map(table: pandas.DataFrame, agent_count: int) -> Plot:
    width = max(COLUMN_WIDTH, 1.2 + 0.7 * agent_count)
    return Plot(
        name="agent against agent",
        caption="Mean score over both seats, with 95% bootstrap intervals over games.",
        draw=partial(figures.agent_against_agent, table=table),
        height=0.75 * width,
        width=width,
    )


def _quartile_plots(table: pandas.DataFrame, height: float) -> list[Plot]:
    caption = "Median and quartiles over all matches as row player, with payoffs scaled to -1..1."
    draw = partial(figures.payoff_quartiles, table=table)
    return [
        Plot("figure6", caption, draw, height),
        Plot("figure6 frozen", f"{caption} {_FROZEN}", partial(draw, frozen=True), height),
    ]


def _curve_plot(games: str, table: pandas.DataFrame) -> Plot:
    return Plot(
        name=f"curves {games}",
        caption=f"{games}: mean payoff in windows of rounds, over opponents and seats, with a 95% band over games.",
        draw=partial(figures.learning_curves, table=table),
        height=2.2,
    )


def _curve_plots(table: pandas.DataFrame) -> list[Plot]:
    plots = [_curve_plot("All games", table)]
    if table["distribution"].nunique() > 1:
        plots += [_curve_plot(str(distribution), rows) for distribution, rows in table.groupby("distribution")]
    return plots


def _pairwise(table: pandas.DataFrame) -> list[Plot | ReportTable]:
    matches = finished_matches(table)
    if not len(matches):
        return []
    return [*_duels(table, matches), _means("pairings", "By opponent.", matches, by=["agent", "opponent"])]


def _duel_plot(table: pandas.DataFrame, first: str, second: str, frozen: bool, distributions: int) -> Plot:
    # Long names are cut, so that both fit in the file's name.
    name = f"figure5 {first:.35} vs {second:.35}"
    scoring = _FROZEN if frozen else "Scored as played."
    between = matches_between(table, first, second)
    return Plot(
        name=f"{name} frozen" if frozen else name,
        caption=f"{first} against {second}. {scoring}",
        draw=partial(figures.pairwise_wins, table=between, first=first, second=second, frozen=frozen),
        height=height_for(distributions) - 0.3,
    )


def _duels(table: pandas.DataFrame, matches: pandas.DataFrame) -> list[Plot | ReportTable]:
    """A figure for each pair of agents and way of scoring, and one table of them all."""
    agents = positions(matches, "agent", {*matches["row_agent"], *matches["col_agent"]})
    plots: list[Plot] = []
    rows: list[list[Cell]] = []
    for first, second in itertools.combinations(agents, 2):
        for frozen in (False, True):
            counts = outcomes(matches, first, second, frozen)
            if not len(counts):
                continue
            scoring = "frozen" if frozen else "played"
            for distribution, wins, ties, losses in counts.itertuples():
                rows.append([first, second, scoring, distribution, wins, ties, losses])
            plots.append(_duel_plot(table, first, second, frozen, distributions=len(counts)))
    if not rows:
        return []
    caption = "Games won, by the mean over runs and both seats. Scores within 1% of the payoff range tie."
    columns = ["A", "B", "Scoring", "Distribution", "A wins", "Ties", "B wins"]
    return [*plots, ReportTable("wins", caption, columns, rows)]


def _failures(table: pandas.DataFrame) -> list[ReportTable]:
    failed = table[table["status"] != "played"]
    if not len(failed):
        return []
    rows: list[list[Cell]] = []
    for (row_agent, col_agent, status), alike in failed.groupby(["row_agent", "col_agent", "status"]):
        first_reason = alike["detail"].iloc[0]
        rows.append([str(row_agent), str(col_agent), str(status), len(alike), first_reason])
    columns = ["Row", "Column", "Status", "Matches", "The first reason"]
    return [ReportTable("failures", "Matches that did not finish.", columns, rows)]
