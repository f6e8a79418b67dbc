"""What a solver benchmark's report holds."""

import functools
import itertools
import math

import numpy as np
import pandas

from gamut.analysis.estimates import mean_with_interval, share_with_interval
from gamut.benchmarks.report.document import Plot, Section
from gamut.benchmarks.report.tables import ReportTable
from gamut.benchmarks.solvers import figures
from gamut.benchmarks.solvers.censored import duel, on_common_games, par10, prepared, quartiles
from gamut.plotting.drawing import height_for
from gamut.solvers.attempt import BY_DOMINANCE, STATUSES


def _summary(runs: pandas.DataFrame) -> ReportTable:
    rows = []
    for size, at_size in runs.groupby("group", sort=False):
        common = at_size.groupby(["source", "instance"])["solver"].transform("size") == at_size["solver"].nunique()
        for name, part in at_size[common].groupby("solver"):
            solved = share_with_interval(int(np.isfinite(part["seconds"]).sum()), len(part))
            rows.append([size, name, len(part), solved, mean_with_interval(par10(part))])
    caption = (
        "On the games that every solver has run on: the share solved, and PAR10, the mean CPU seconds with an unsolved "
        "run counted as ten times the cap. In brackets, 95% intervals over games: Wilson's, and the bootstrap's."
    )
    return ReportTable("summary", caption, ["Size", "Solver", "Games", "Solved (%)", "PAR10"], rows)


def notes(table: pandas.DataFrame) -> list[str]:
    alone = int((table["detail"] == BY_DOMINANCE).sum())
    note = f"In {alone:,} runs, dominance left one profile. They count as solved, though the solver was not called."
    return [note] * bool(alone)


def _failures(table: pandas.DataFrame) -> list[ReportTable]:
    groups = table[table["status"].isin(["none", "wrong", "error", "crash"])].groupby(["solver", "status"])["detail"]
    rows = [[*map(str, key), len(details), details.value_counts(dropna=False).index[0]] for key, details in groups]
    return [
        ReportTable("failures", "Why runs failed.", ["Solver", "Status", "Runs", "The commonest reason"], rows)
    ] * bool(rows)


def _statuses(table: pandas.DataFrame) -> ReportTable:
    rows = [
        [name, *(int((some == status).sum()) for status in STATUSES)]
        for name, some in table.groupby("solver")["status"]
    ]
    caption = (
        "Runs by status. An unsupported run is a solver that does not apply to the game; only this table counts it."
    )
    return ReportTable("statuses", caption, ["Solver", *STATUSES], rows)


def _by_distribution(runs: pandas.DataFrame) -> ReportTable:
    rows = []
    for size, at_size in runs.groupby("size", sort=False):
        for (distribution, name), part in at_size.groupby(["distribution", "solver"]):
            seconds, beyond = part["seconds"].to_numpy(), f"> {part['cap'].max():g}"
            times = [float(each) if math.isfinite(each) else beyond for each in quartiles(seconds)]
            rows.append([size, distribution, name, len(part), int(np.isfinite(seconds).sum()), *times])
    columns = ["Size", "Distribution", "Solver", "Games", "Solved", "Lower quartile", "Median", "Upper quartile"]
    return ReportTable(
        "distributions", "CPU seconds. A quartile that depends on an unsolved run lies beyond the cap.", columns, rows
    )


def _duels(runs: pandas.DataFrame) -> list[Plot | ReportTable]:
    plots: list[Plot | ReportTable] = []
    rows = []
    for size, part in runs.groupby("group", sort=False):
        for first, second in itertools.combinations(sorted(set(part["solver"])), 2):
            if len(on_common_games(part[part["solver"].isin([first, second])])):
                seconds, result = duel(part, first, second)
                shares = [100 * share for share in (*result.wins, *result.timeouts)]
                rows.append([size, first, second, len(seconds), *shares, result.rank_correlation])
                draw = functools.partial(figures.solver_against_solver, table=part, first=first, second=second)
                plots.append(
                    Plot(f"figure4 {size} {first:.35} vs {second:.35}", f"{first} against {second}, {size}.", draw, 3.5)
                )
    columns = ["Size", "A", "B", "Games", "A wins (%)", "B wins (%)", "A times out (%)", "B times out (%)", "Spearman"]
    caption = "A solver wins a game if it solves it sooner than the other, or alone. Unsolved runs tie for last rank."
    return [*plots, ReportTable("duels", caption, columns, rows)] if rows else []


def sections(table: pandas.DataFrame) -> list[Section]:
    runs = prepared(table)
    if not len(runs):
        return [Section("Summary", [_statuses(table)])]
    spread: list[Plot] = []
    every: list[Plot] = []
    shares: list[Plot] = []
    for name, part in runs.groupby("solver"):
        height = height_for(part["distribution"].nunique(), part["group"].nunique())
        for plots, stem, caption, draw in (
            (spread, "figure2", "the median time, and a line between the quartiles", figures.runtime_quartiles),
            (every, "figure3", "every run", figures.every_run),
        ):
            plots.append(Plot(f"{stem} {name}", f"{name}: {caption}.", functools.partial(draw, table=part), height))
    for size, part in runs.groupby("group", sort=False):
        for stem, caption, draw in (
            ("solved within", "Games solved within a time", figures.solved_within_time),
            ("profile", "Performance profile", figures.performance_profile),
        ):
            caption += f", {size}, on the games that every solver has run on. Unsolved games keep a curve below 100%."
            shares.append(Plot(f"{stem} {size}", caption, functools.partial(draw, table=part)))
    caption = "Median and quartiles over all the distributions that were run at each size."
    growth = Plot("growth", caption, functools.partial(figures.growth_with_size, table=runs), 2.9)
    return [
        Section("Summary", [_summary(runs), _statuses(table), *_failures(table)]),
        Section("Time by distribution", spread),
        Section("Every run", every),
        Section("Solver against solver", _duels(runs)),
        Section("Games solved, and growth with size", [*shares, growth]),
        Section("All distributions", [_by_distribution(runs)]),
    ]
