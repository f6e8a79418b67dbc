"""What a tournament's report holds."""

import functools
import re
from typing import Any

import numpy as np
import pandas

from gamut.benchmarks.report.document import COLUMN_WIDTH, Plot, Section
from gamut.benchmarks.report.tables import ReportTable
from gamut.benchmarks.turing import behaviour, figures
from gamut.benchmarks.turing.standings import Standings, announcement, facts_of, no_people
from gamut.benchmarks.turing.verdict import over_sessions
from gamut.plotting.drawing import height_for

_INTERVALS = "Intervals (95%) resample sessions."
_FINDINGS = {
    "battle": (behaviour.TURN_TAKING, "Turn-taking in a Battle of the Sexes"),
    "dilemma": (behaviour.COOPERATION, "Cooperation in a Prisoner's Dilemma"),
}


def notes(table: pandas.DataFrame) -> list[str]:
    facts = facts_of(table)
    origin = "This is an implementation of the Turing Tournament, not a replication: the original's data is not public."
    return [*announcement(facts), origin, *facts["notes"]]


def _leaderboards(standings: Standings) -> list[ReportTable]:
    best, name = standings.ranking[0], standings.detectors[standings.ranking[0]]
    scores = [
        [each, score, standings.auc(standings.detectors.index(each))] for each, score in standings.scores().items()
    ]
    rated = [
        [each, rating, standings.auc(best, standings.sources.index(each)) if rank else None]
        for rank, (each, rating) in enumerate(standings.rated(best).items())
    ]
    everything = [
        [detector, *pair] for n, detector in enumerate(standings.detectors) for pair in standings.rated(n).items()
    ]
    return [
        ReportTable(
            "detectors",
            f"The mean logarithmic score; chance is -0.693. {_INTERVALS}",
            ["Detector", "Score", "AUC"],
            scores,
        ),
        ReportTable(
            "emulators",
            f"As rated by {name}, with its AUC against each. {_INTERVALS}",
            ["Source", "Rating", "AUC"],
            rated,
        ),
        ReportTable(
            "ratings", f"Every detector's mean rating. {_INTERVALS}", ["Detector", "Source", "Rating"], everything
        ),
    ]


def _play(facts: dict[str, Any]) -> list[ReportTable]:
    sources, sessions = facts["roster"]["sources"], np.array(facts["roster"]["sessions"])
    statistics, rows, findings = np.array(facts["behaviour"]["statistics"]), [], []
    for name, game in facts["behaviour"]["games"].items():
        values, groups = statistics[:, game["datasets"]], sessions[game["datasets"]]
        rows += [
            [name, source, *(over_sessions(each, groups) for each in own.T)]
            for source, own in zip(sources, values, strict=True)
        ]
        if game["kind"] in _FINDINGS:
            column, finding = _FINDINGS[game["kind"]]
            for source, own in zip(sources[1:], values[1:, :, column], strict=True):
                gap = over_sessions(values[0, :, column] - own, groups, (-1, 1))
                holds = "yes" if gap.low > 0 else "no" if gap.high < 0 or gap.value <= 0 else "not clearly"
                holds = "not measurable" if np.isnan(gap.value) else holds
                findings.append(
                    [finding, name, source, float(values[0, :, column].mean()), float(own.mean()), gap, holds]
                )
    columns = ["Finding", "Game", "Emulator", sources[0], "Emulator's", "Difference", "More than the emulator"]
    caption = "Turn-taking is the share of steps between efficient outcomes that favour different players."
    return [
        *[ReportTable("findings", f"The original's two findings. {caption} {_INTERVALS}", columns, findings)]
        * bool(findings),
        ReportTable("play", f"How each source plays. {_INTERVALS}", ["Game", "Source", *behaviour.STATISTICS], rows),
    ]


def sections(table: pandas.DataFrame) -> list[Section]:
    standings = Standings(table)
    facts, detectors, sources = standings.facts, len(standings.detectors), len(standings.sources)
    warning = no_people(facts)

    def plot(name: str, draw: Any, height: float, width: float = COLUMN_WIDTH, **more: str) -> Plot:
        caption = re.sub("(the )?people", standings.judged, draw.__doc__) + f" {warning}" if warning else draw.__doc__
        return Plot(
            name, caption, functools.partial(draw, table=standings, **more), height + 0.3 * bool(warning), width
        )

    def marked(tables: list[ReportTable]) -> list[ReportTable]:
        if not warning:
            return tables
        # A CSV file has no caption, so there the warning is a column.
        return [
            ReportTable(name, f"{warning} {caption}", [*columns, "People"], [[*row, "no people"] for row in rows])
            for name, caption, columns, rows in tables
        ]

    *boards, everything = marked(_leaderboards(standings))
    leaders = [
        plot("detector leaderboard", figures.detector_leaderboard, height_for(detectors) - 0.3),
        plot("emulator leaderboard", figures.emulator_leaderboard, height_for(sources) - 0.3),
    ]
    wide = max(COLUMN_WIDTH, 1.3 + 0.65 * detectors)
    detail = [
        plot("detector by emulator", figures.detector_by_emulator, 0.9 + 0.3 * sources, wide),
        plot("calibration", figures.calibration, 3.2),
    ]
    games = [
        plot(f"play {name}", figures.play_side_by_side, 0.9 + 0.42 * sources, game=name)
        for name in facts["behaviour"]["games"]
    ]
    return [
        Section("Leaderboards", [*leaders, *boards]),
        Section("Detector by emulator, and calibration", detail),
        Section("The play itself", [*games, *marked(_play(facts))]),
        Section("All ratings", [everything]),
    ]
