"""What a learning benchmark's report holds."""

import functools
import itertools

import pandas

from gamut.analysis.estimates import mean_with_interval
from gamut.benchmarks.learning import figures
from gamut.benchmarks.learning.comparing import GAME, by_game, failing_agents, level_field, outcomes, played
from gamut.benchmarks.report.document import COLUMN_WIDTH, Plot, Section
from gamut.benchmarks.report.tables import ReportTable
from gamut.plotting.drawing import height_for, positions

_MEASURES = {
    "payoff": "Score",
    "frozen_payoff": "Frozen score",
    "regret": "Regret",
    "maximin_distance": "Above maximin",
    "nash_conv": "NashConv",
}
_FROZEN = "Frozen: the expected payoff of the policies as scoring begins, with no more learning or exploration."


def notes(table: pandas.DataFrame) -> list[str]:
    failed, blamed = int((table["status"] != "played").sum()), ", ".join(failing_agents(table))
    note = (
        f"{failed:,} matches failed, and are listed at the end. The summary, Figure 6, the heat map and the curves "
        f"leave out {blamed}, which could gain by failing. The pairings and Figure 5 have what it finished."
    )
    return [note] * bool(failed)


def _means(name: str, caption: str, runs: pandas.DataFrame, by: list[str]) -> ReportTable:
    scores = pandas.DataFrame({heading: by_game(runs, measure) for measure, heading in _MEASURES.items()})
    rows = [
        [*map(str, key), len(part), *(mean_with_interval(part[heading].dropna().to_numpy()) for heading in part)]
        for key, part in scores.groupby([*GAME, *by]).mean().groupby(by)
    ]
    caption += f" Means over both seats, with payoffs scaled to -1..1 and 95% bootstrap intervals over games. {_FROZEN}"
    return ReportTable(name, caption, [*map(str.title, by), "Games", *scores], rows)


def _duels(table: pandas.DataFrame, runs: pandas.DataFrame, agents: list[str]) -> list[Plot | ReportTable]:
    plots: list[Plot | ReportTable] = []
    rows = []
    for (first, second), frozen in itertools.product(itertools.combinations(agents, 2), (False, True)):
        counts, scoring = outcomes(runs, first, second, frozen), "frozen" if frozen else "played"
        if len(counts):
            rows += [[first, second, scoring, name, *map(int, row)] for name, row in counts.iterrows()]
            part = table[table["row_agent"].isin([first, second]) & table["col_agent"].isin([first, second])]
            draw = functools.partial(figures.pairwise_wins, table=part, first=first, second=second, frozen=frozen)
            caption = f"{first} against {second}. " + (_FROZEN if frozen else "Scored as played.")
            name = f"figure5 {first:.35} vs {second:.35}" + " frozen" * frozen
            plots.append(Plot(name, caption, draw, height_for(len(counts)) - 0.3))
    caption = "Games won, by the mean over runs and both seats. Scores within 1% of the payoff range tie."
    columns = ["A", "B", "Scoring", "Distribution", "A wins", "Ties", "B wins"]
    return [*plots, ReportTable("wins", caption, columns, rows)] if rows else []


def _failures(table: pandas.DataFrame) -> list[ReportTable]:
    groups = table[table["status"] != "played"].groupby(["row_agent", "col_agent", "status"])["detail"]
    rows = [[*map(str, key), len(details), details.iloc[0]] for key, details in groups]
    columns = ["Row", "Column", "Status", "Matches", "The first reason"]
    return [ReportTable("failures", "Matches that did not finish.", columns, rows)] * bool(rows)


def sections(table: pandas.DataFrame) -> list[Section]:
    runs, level, duels = played(table), level_field(table), []
    if len(runs):
        pairings = _means("pairings", "By opponent.", runs, ["agent", "opponent"])
        duels = [
            *_duels(table, runs, list(positions(runs, "agent", {*runs["row_agent"], *runs["col_agent"]}))),
            pairings,
        ]
    return [*(_pooled(level) if len(level) else ()), Section("Pairwise", duels), Section("Failures", _failures(table))]


def _pooled(table: pandas.DataFrame) -> list[Section]:
    runs = played(table)
    agents = set(runs["row_agent"])
    height, side = height_for(runs["distribution"].nunique(), len(agents)), max(COLUMN_WIDTH, 1.2 + 0.7 * len(agents))
    caption = "Median and quartiles over all matches as row player, with payoffs scaled to -1..1."
    quartiles = [
        Plot("figure6", caption, functools.partial(figures.payoff_quartiles, table=table), height),
        Plot(
            "figure6 frozen",
            f"{caption} {_FROZEN}",
            functools.partial(figures.payoff_quartiles, table=table, frozen=True),
            height,
        ),
    ]
    caption = "Mean score over both seats, with 95% bootstrap intervals over games."
    heat = Plot(
        "agent against agent", caption, functools.partial(figures.agent_against_agent, table=table), 0.75 * side, side
    )
    caption = "mean payoff in windows of rounds, over opponents and seats, with a 95% band over games."
    parts = [("All games", table), *(table.groupby("distribution") if table["distribution"].nunique() > 1 else ())]
    curves = [
        Plot(f"curves {name}", f"{name}: {caption}", functools.partial(figures.learning_curves, table=part), 2.2)
        for name, part in parts
    ]
    return [
        Section("Summary", [_means("summary", "Against all opponents.", runs, ["agent"]), heat]),
        Section("Payoffs by distribution", quartiles),
        Section("Learning curves", curves),
    ]
