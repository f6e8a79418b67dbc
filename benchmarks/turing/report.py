"""What a tournament's report holds."""

import math
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas

from gamut.analysis.estimates import Estimate
from gamut.benchmarks.report.document import COLUMN_WIDTH, Plot, Section
from gamut.benchmarks.report.tables import Cell, ReportTable
from gamut.benchmarks.turing import figures
from gamut.benchmarks.turing.announcement import announcement, no_people_warning
from gamut.benchmarks.turing.behaviour import Statistics
from gamut.benchmarks.turing.facts import EMULATED, REFERENCE, Behaviour, GameKind, Roster, facts_of
from gamut.benchmarks.turing.standings import Standings
from gamut.benchmarks.turing.verdict import CHANCE, over_sessions
from gamut.plotting.drawing import height_for


class _Finding(NamedTuple):
    """Something that people did more than the emulators in the original tournament."""

    statistic: str
    title: str


_FINDINGS: dict[GameKind, _Finding] = {
    "battle": _Finding("turn_taking", "Turn-taking in a Battle of the Sexes"),
    "dilemma": _Finding("cooperation", "Cooperation in a Prisoner's Dilemma"),
}
_STATISTIC_HEADINGS = {
    "payoff": "Mean payoff (0..1)",
    "repeating": "Repeating",
    "turn_taking": "Turn-taking",
    "cooperation": "Cooperation",
}
_INTERVALS = "Intervals (95%) resample sessions."
_INCHES_FOR_THE_WARNING = 0.3


def notes(table: pandas.DataFrame) -> list[str]:
    facts = facts_of(table)
    origin = "This is an implementation of the Turing Tournament, not a replication: the original's data is not public."
    return [*announcement(facts), origin, *facts.notes]


def sections(table: pandas.DataFrame) -> list[Section]:
    standings = Standings(table)
    roster, behaviour = standings.facts.roster, standings.facts.behaviour
    assert behaviour is not None, "it is stored before the first rating"

    leaderboards: list[Plot | ReportTable] = [*_leaderboard_plots(standings)]
    leaderboards += [_detectors_table(standings), _emulators_table(standings)]
    play: list[Plot | ReportTable] = [_play_plot(standings, game) for game in behaviour.games]
    findings = _findings_table(behaviour, roster)
    if findings.rows:
        play.append(findings)
    play.append(_play_table(behaviour, roster))
    contents = [
        Section("Leaderboards", leaderboards),
        Section("Detector by emulator, and calibration", _detail_plots(standings)),
        Section("The play itself", play),
        Section("All ratings", [_ratings_table(standings)]),
    ]
    if warning := no_people_warning(roster):
        return [Section(heading, [_with_warning(item, warning) for item in items]) for heading, items in contents]
    return contents


def _with_warning(item: Plot | ReportTable, warning: str) -> Plot | ReportTable:
    if isinstance(item, Plot):
        return item._replace(caption=f"{item.caption} {warning}", height=item.height + _INCHES_FOR_THE_WARNING)
    # A CSV file has no caption, so there the warning is a column.
    rows = [[*row, "no people"] for row in item.rows]
    return ReportTable(item.name, f"{warning} {item.caption}", [*item.columns, "People"], rows)


def _the_reference(roster: Roster) -> str:
    return "the people" if roster.has_people else "the reference"


def _leaderboard_plots(standings: Standings) -> list[Plot]:
    detectors = Plot(
        "detector leaderboard",
        "Each detector's logarithmic score, with a 95% interval over sessions. The dashed line is always saying 0.5.",
        partial(figures.detector_leaderboard, table=standings),
        height=height_for(len(standings.detectors)) - 0.3,
    )
    emulators = Plot(
        "emulator leaderboard",
        f"The best detector's mean rating of {_the_reference(standings.facts.roster)} and of each emulator, with 95% "
        "intervals over sessions.",
        partial(figures.emulator_leaderboard, table=standings),
        height=height_for(len(standings.sources)) - 0.3,
    )
    return [detectors, emulators]


def _detail_plots(standings: Standings) -> list[Plot]:
    heat_map = Plot(
        "detector by emulator",
        "Each detector's mean rating of each source, with 95% intervals over sessions.",
        partial(figures.detector_by_emulator, table=standings),
        height=0.9 + 0.3 * len(standings.sources),
        width=max(COLUMN_WIDTH, 1.3 + 0.65 * len(standings.detectors)),
    )
    calibration = Plot(
        "calibration",
        f"For each detector and band of ratings, {_the_reference(standings.facts.roster)}'s share of the data sets, "
        "with both sides weighted equally.",
        partial(figures.calibration, table=standings),
        height=3.2,
    )
    return [heat_map, calibration]


def _play_plot(standings: Standings, game: str) -> Plot:
    reference = standings.facts.roster.reference_in_words
    caption = f"The outcome of each round, for a dozen pairs of {reference} and of each emulator."
    draw = partial(figures.play_side_by_side, table=standings, game=game)
    return Plot(f"play {game}", caption, draw, height=0.9 + 0.42 * len(standings.sources))


def _detectors_table(standings: Standings) -> ReportTable:
    rows = [(detector, score, standings.auc(detector)) for detector, score in standings.scores().items()]
    caption = f"The mean logarithmic score; chance is {CHANCE:.3f}. {_INTERVALS}"
    return ReportTable("detectors", caption, ["Detector", "Score", "AUC"], rows)


def _emulators_table(standings: Standings) -> ReportTable:
    best = standings.best_detector
    rows = []
    for source, rating in standings.mean_ratings(best).items():
        auc = None if source == standings.facts.roster.reference else standings.auc(best, source)
        rows.append((source, rating, auc))
    caption = f"As rated by {best}, with its AUC against each. {_INTERVALS}"
    return ReportTable("emulators", caption, ["Source", "Rating", "AUC"], rows)


def _ratings_table(standings: Standings) -> ReportTable:
    rows = [
        (detector, source, rating)
        for detector in standings.detectors
        for source, rating in standings.mean_ratings(detector).items()
    ]
    return ReportTable("ratings", f"Every detector's mean rating. {_INTERVALS}", ["Detector", "Source", "Rating"], rows)


def _play_table(behaviour: Behaviour, roster: Roster) -> ReportTable:
    statistics = np.array(behaviour.statistics)
    rows: list[list[Cell]] = []
    for game, sample in behaviour.games.items():
        sessions = [roster.sessions[position] for position in sample.datasets]
        for source, by_dataset in zip(roster.sources, statistics[:, sample.datasets], strict=True):
            rows.append([game, source, *(over_sessions(values, sessions) for values in by_dataset.T)])
    headings = [_STATISTIC_HEADINGS[name] for name in Statistics._fields]
    return ReportTable("play", f"How each source plays. {_INTERVALS}", ["Game", "Source", *headings], rows)


def _findings_table(behaviour: Behaviour, roster: Roster) -> ReportTable:
    statistics = np.array(behaviour.statistics)
    rows: list[list[Cell]] = []
    for game, sample in behaviour.games.items():
        if sample.kind not in _FINDINGS:
            continue
        finding = _FINDINGS[sample.kind]
        sessions = [roster.sessions[position] for position in sample.datasets]
        by_source = statistics[:, sample.datasets, Statistics._fields.index(finding.statistic)]
        reference = by_source[REFERENCE]
        for emulator, emulated in zip(roster.emulators, by_source[EMULATED], strict=True):
            difference = over_sessions(reference - emulated, sessions, bounds=(-1, 1))
            means = float(reference.mean()), float(emulated.mean())
            rows.append([finding.title, game, emulator, *means, difference, _is_positive(difference)])
    caption = (
        "The original's two findings. Turn-taking is the share of steps between efficient outcomes that favour "
        f"different players. {_INTERVALS}"
    )
    columns = ["Finding", "Game", "Emulator", roster.reference, "Emulator's", "Difference", "More than the emulator"]
    return ReportTable("findings", caption, columns, rows)


def _is_positive(difference: Estimate) -> str:
    if math.isnan(difference.value):
        return "not measurable"
    if difference.low > 0:
        return "yes"
    return "not clearly" if difference.value > 0 else "no"
