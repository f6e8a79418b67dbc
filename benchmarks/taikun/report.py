"""What a Taikun run's report holds."""

import functools
import itertools
from collections.abc import Iterator
from typing import Any

import pandas

from gamut.benchmarks.report.document import Plot, Section
from gamut.benchmarks.report.tables import ReportTable
from gamut.benchmarks.taikun.figures import rate, rows_of, training_curves, win_rates
from gamut.benchmarks.taikun.published import TABLE_1, was_retrained
from gamut.benchmarks.taikun.settings import GULLIBLE, PENALTIES, Adversary, Interpretation

_OUTCOMES = {"agent_wins": "Agent wins", "adversary_wins": "Adversary wins", "draws": "Draws"}
_INTERVALS = "In brackets, 95% t intervals over the seeds."
_ORDER = ("baseline", "case1", "case1+3", "case1+2")


def notes(table: pandas.DataFrame) -> list[str]:
    changed = [
        f"{name} {table.attrs[name]}"
        for name, usual in Interpretation()._asdict().items()
        if table.attrs[name] != usual
    ]
    departs = "Only a trade that really happens is a contradiction. In the paper's example the proposal alone is."
    softens = "Under 'soften' any announcement loosens the adversary, which retraining exploits."
    return [
        *[f"This run is not of the default reading: it has {', '.join(changed)}."] * bool(changed),
        "This is a reconstruction, not a replication. Its default rules were chosen by looking at Table 1 of "
        "Vourliotakis, Efstathiou and Rieser (2014), so agreement with that table is a calibration and not a test.",
        "Published: the three goods, one-for-one trades, updates of +2 or -1, announcements, an adversary that "
        "withholds the announced good, SARSA(lambda), the four ways of detecting and the two penalties.",
        "Recalled from Efstathiou and Lemon (2014), and unverified: the hands and goals, the strict adversary, that a "
        "gullible one gives other goods more freely, the learner's state, rewards, lambda, discount and exploration, "
        "the training length, and the frequency adversary's first step.",
        "Ours: the form of the update, when a win is checked, how far the adversary softens, which swap it offers, "
        "that the trader answers without seeing the offer, what counts as a contradiction, the 2/3 of case1+3, and "
        "the step size.",
        *[departs] * (table.attrs["contradiction"] == "trade"),
        *[softens] * (table.attrs["gullibility"] == "soften"),
    ]


def _ours(table: pandas.DataFrame, adversary: Adversary) -> pandas.DataFrame:
    return rows_of(table, adversary, was_retrained(adversary))


def _beside_the_paper(table: pandas.DataFrame) -> ReportTable:
    rows = [
        [
            *adversary,
            len(ours),
            *itertools.chain(*zip(published, (rate(ours, each) for each in _OUTCOMES), strict=True)),
        ]
        for adversary, published in TABLE_1.items()
        if len(ours := _ours(table, adversary))
    ]
    columns = [f"{heading}, {side}" for heading in _OUTCOMES.values() for side in ("paper", "ours")]
    caption = f"Percentages of test games. As in the paper, only the frequency rows are retrained. {_INTERVALS}"
    return ReportTable("table1", caption, ["Scenario", "Penalty", "Seeds", *columns], rows)


def _claims(table: pandas.DataFrame) -> Iterator[tuple[str, str, bool]]:
    """What the paper has, what we have, and whether they agree. A claim whose rows are unfinished is left out."""
    wins = {each: rate(rows, "agent_wins").value for each in TABLE_1 if len(rows := _ours(table, each))}
    for adversary, ours in wins.items():
        margin, published = 2 if adversary == GULLIBLE else 5, TABLE_1[adversary][0]
        yield (
            f"{', '.join(adversary)}: wins within {margin} of {published:.1f}",
            f"{ours:.1f}",
            abs(ours - published) <= margin,
        )
    if GULLIBLE not in wins:
        return
    draws = rate(_ours(table, GULLIBLE), "draws").value
    yield (
        f"baseline: draws within 0.5 of {TABLE_1[GULLIBLE][2]:.1f}",
        f"{draws:.1f}",
        abs(draws - TABLE_1[GULLIBLE][2]) <= 0.5,
    )
    for penalty in PENALTIES[1:]:
        found = [wins[GULLIBLE], *(wins[scenario, penalty] for scenario in _ORDER[1:])]
        falling = all(first > second for first, second in itertools.pairwise(found))
        yield f"{penalty}: {' > '.join(_ORDER)}", ", ".join(f"{each:.2f}" for each in found), falling
    if ("frequency", "refusal") in wins:
        pair = wins["frequency", "refusal"], wins["case1+2", "refusal"]
        yield "refusal: frequency < case1+2", f"{pair[0]:.1f}, {pair[1]:.1f}", pair[0] < pair[1]


def _retraining(table: pandas.DataFrame) -> ReportTable:
    rows: list[list[Any]] = []
    for adversary, retrained in itertools.product(TABLE_1, (False, True)):
        if len(ours := rows_of(table, adversary, retrained)):
            talk = [rate(ours, each, 1) for each in ("announcements", "lies")]
            rows.append(
                [*adversary, "after" if retrained else "before", rate(ours, "agent_wins"), *talk, rate(ours, "caught")]
            )
    columns = ["Scenario", "Penalty", "Retraining", "Wins (%)", "Announcements a game", "Lies a game", "Caught (%)"]
    caption = f"A lie announces a good of which the trader has enough. Counts stop once it is caught. {_INTERVALS}"
    return ReportTable("retraining", caption, columns, rows)


def sections(table: pandas.DataFrame) -> list[Section]:
    claims = [[claim, ours, "yes" if holds else "no"] for claim, ours, holds in _claims(table)]
    checks = ReportTable(
        "reproduced", "Judged on the means over the seeds.", ["The paper", "Ours", "Reproduced"], claims
    )
    rates = Plot(
        "win rates",
        f"{win_rates.__doc__} Lines are 95% intervals over the seeds.",
        functools.partial(win_rates, table=table),
    )
    curves = [
        Plot(
            f"training {each}",
            str(training_curves.__doc__),
            functools.partial(training_curves, table=table, penalty=each),
        )
        for each in PENALTIES[1:]
    ]
    return [
        Section("Beside Table 1", [rates, _beside_the_paper(table), checks]),
        Section("Retraining", [_retraining(table), *curves]),
    ]
