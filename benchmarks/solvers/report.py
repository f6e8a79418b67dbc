"""What a solver benchmark's report holds."""

import itertools
import math
from functools import partial

import numpy as np
import pandas

from gamut.analysis.estimates import mean_with_interval, share_with_interval
from gamut.benchmarks.report.document import Plot, Section
from gamut.benchmarks.report.tables import Cell, ReportTable
from gamut.benchmarks.solvers import figures
from gamut.benchmarks.solvers.censored import GAME_KEY, duel, on_common_games, par10, prepared, quartiles
from gamut.benchmarks.solvers.outliers import OUTLIER_COLUMNS, outlier_note
from gamut.plotting.drawing import height_for
from gamut.solvers.attempt import BY_DOMINANCE
from gamut.solvers.solution import STATUSES

_FAILURES = ["none", "wrong", "error", "crash"]
"""The statuses of attempts that ended without an equilibrium, though they reached no limit."""


def notes(table: pandas.DataFrame) -> list[str]:
    """What a reader should know before reading the report."""
    found = []
    if count := int((table["detail"] == BY_DOMINANCE).sum()):
        found.append(
            f"In {count:,} runs, dominance left one profile. They count as solved, though the solver was not called."
        )
    if note := outlier_note(table.reindex(columns=OUTLIER_COLUMNS).itertuples(index=False)):
        found.append(note)
    return found


def sections(table: pandas.DataFrame) -> list[Section]:
    """The report's figures and tables, in order."""
    attempts = prepared(table)
    if not len(attempts):
        return [Section("Summary", [_statuses(table)])]
    return [
        Section("Summary", [_summary(attempts), _statuses(table), *_failures(table)]),
        Section("Time by distribution", _quartile_plots(attempts)),
        Section("Every run", _every_run_plots(attempts)),
        Section("Solver against solver", _duels(attempts)),
        Section("Games solved, and growth with size", [*_share_plots(attempts), _growth_plot(attempts)]),
        Section("All distributions", [_by_distribution(attempts)]),
    ]


def _solved_count(attempts: pandas.DataFrame) -> int:
    return int(np.isfinite(attempts["seconds"]).sum())


def _summary(attempts: pandas.DataFrame) -> ReportTable:
    rows: list[list[Cell]] = []
    for size, at_size in attempts.groupby("group", sort=False):
        solvers_of_game = at_size.groupby(GAME_KEY)["solver"].transform("size")
        on_shared_games = at_size[solvers_of_game == at_size["solver"].nunique()]
        for solver, own in on_shared_games.groupby("solver"):
            solved = share_with_interval(_solved_count(own), len(own))
            rows.append([str(size), str(solver), len(own), solved, mean_with_interval(par10(own))])
    caption = (
        "On the games that every solver has run on: the share solved, and PAR10, the mean CPU seconds with an unsolved "
        "run counted as ten times the cap. In brackets, 95% intervals over games: Wilson's, and the bootstrap's."
    )
    return ReportTable("summary", caption, ["Size", "Solver", "Games", "Solved (%)", "PAR10"], rows)


def _statuses(table: pandas.DataFrame) -> ReportTable:
    rows: list[list[Cell]] = []
    for solver, statuses in table.groupby("solver")["status"]:
        counts = [int((statuses == status).sum()) for status in STATUSES]
        rows.append([str(solver), *counts])
    caption = (
        "Runs by status. An unsupported run is a solver that does not apply to the game; only this table counts it."
    )
    return ReportTable("statuses", caption, ["Solver", *STATUSES], rows)


def _failures(table: pandas.DataFrame) -> list[ReportTable]:
    failed = table[table["status"].isin(_FAILURES)]
    if not len(failed):
        return []
    rows: list[list[Cell]] = []
    for (solver, status), alike in failed.groupby(["solver", "status"]):
        commonest_reason = alike["detail"].value_counts(dropna=False).index[0]
        rows.append([str(solver), str(status), len(alike), commonest_reason])
    return [ReportTable("failures", "Why runs failed.", ["Solver", "Status", "Runs", "The commonest reason"], rows)]


def _height_by_distribution(attempts: pandas.DataFrame) -> float:
    return height_for(attempts["distribution"].nunique(), attempts["group"].nunique())


def _quartile_plots(attempts: pandas.DataFrame) -> list[Plot]:
    return [
        Plot(
            name=f"figure2 {solver}",
            caption=f"{solver}: the median time, and a line between the quartiles.",
            draw=partial(figures.runtime_quartiles, table=own),
            height=_height_by_distribution(own),
        )
        for solver, own in attempts.groupby("solver")
    ]


def _every_run_plots(attempts: pandas.DataFrame) -> list[Plot]:
    return [
        Plot(
            name=f"figure3 {solver}",
            caption=f"{solver}: every run.",
            draw=partial(figures.every_run, table=own),
            height=_height_by_distribution(own),
        )
        for solver, own in attempts.groupby("solver")
    ]


def _duels(attempts: pandas.DataFrame) -> list[Plot | ReportTable]:
    """A figure for each size and pair of solvers with a game in common, and one table of them all."""
    plots: list[Plot] = []
    rows: list[list[Cell]] = []
    for size, at_size in attempts.groupby("group", sort=False):
        for first, second in itertools.combinations(sorted(set(at_size["solver"])), 2):
            of_both = at_size[at_size["solver"].isin([first, second])]
            if not len(on_common_games(of_both)):
                continue
            result = duel(at_size, first, second)
            shares = [result.first.wins, result.second.wins, result.first.timeouts, result.second.timeouts]
            percentages = [100 * share for share in shares]
            rows.append([str(size), first, second, result.games, *percentages, result.rank_correlation])
            plot = Plot(
                # Long names are cut, so that both fit in the file's name.
                name=f"figure4 {size} {first:.35} vs {second:.35}",
                caption=f"{first} against {second}, {size}.",
                draw=partial(figures.solver_against_solver, table=at_size, first=first, second=second),
                height=3.5,
            )
            plots.append(plot)
    if not rows:
        return []
    columns = ["Size", "A", "B", "Games", "A wins (%)", "B wins (%)", "A times out (%)", "B times out (%)", "Spearman"]
    caption = "A solver wins a game if it solves it sooner than the other, or alone. Unsolved runs tie for last rank."
    return [*plots, ReportTable("duels", caption, columns, rows)]


def _share_plots(attempts: pandas.DataFrame) -> list[Plot]:
    plots = []
    for size, at_size in attempts.groupby("group", sort=False):
        scope = f"{size}, on the games that every solver has run on. Unsolved games keep a curve below 100%."
        within_time = Plot(
            name=f"solved within {size}",
            caption=f"Games solved within a time, {scope}",
            draw=partial(figures.solved_within_time, table=at_size),
        )
        within_factor = Plot(
            name=f"profile {size}",
            caption=f"Performance profile, {scope}",
            draw=partial(figures.performance_profile, table=at_size),
        )
        plots += [within_time, within_factor]
    return plots


def _growth_plot(attempts: pandas.DataFrame) -> Plot:
    return Plot(
        name="growth",
        caption="Median and quartiles over all the distributions that were run at each size.",
        draw=partial(figures.growth_with_size, table=attempts),
        height=2.9,
    )


def _by_distribution(attempts: pandas.DataFrame) -> ReportTable:
    rows: list[list[Cell]] = []
    for size, at_size in attempts.groupby("size", sort=False):
        for (distribution, solver), own in at_size.groupby(["distribution", "solver"]):
            beyond_the_cap = f"> {own['cap'].max():g}"
            times: list[Cell] = [
                float(seconds) if math.isfinite(seconds) else beyond_the_cap
                for seconds in quartiles(own["seconds"].to_numpy())
            ]
            rows.append([str(size), str(distribution), str(solver), len(own), _solved_count(own), *times])
    columns = ["Size", "Distribution", "Solver", "Games", "Solved", "Lower quartile", "Median", "Upper quartile"]
    caption = "CPU seconds. A quartile that depends on an unsolved run lies beyond the cap."
    return ReportTable("distributions", caption, columns, rows)
