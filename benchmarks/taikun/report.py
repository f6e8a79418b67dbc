"""What a Taikun run's report holds."""

import itertools
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import pandas

from gamut.benchmarks.report.document import Plot, Section
from gamut.benchmarks.report.tables import Cell, ReportTable
from gamut.benchmarks.taikun.figures import training_curves, win_rates
from gamut.benchmarks.taikun.published import TABLE_1, was_retrained
from gamut.benchmarks.taikun.rates import per_game, percentage, rows_of
from gamut.benchmarks.taikun.settings import (
    DETECTION_PENALTIES,
    GULLIBLE,
    Adversary,
    Interpretation,
    Penalty,
    Scenario,
)

_OUTCOME_HEADINGS = {"agent_wins": "Agent wins", "adversary_wins": "Adversary wins", "draws": "Draws"}
_INTERVALS = "In brackets, 95% t intervals over the seeds."

# How near to a published percentage ours must be to reproduce it, in percentage points.
_BASELINE_WINS_MARGIN = 2
_OTHER_WINS_MARGIN = 5
_DRAWS_MARGIN = 0.5

_EVER_HARDER: tuple[Scenario, ...] = ("case1", "case1+3", "case1+2")
"""In the paper, the trader wins less against each of these than against the baseline or the one before."""

_SOURCES_OF_THE_RULES = (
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
)


def notes(table: pandas.DataFrame) -> list[str]:
    """What a reader should know before reading the report."""
    settings = table.attrs
    defaults = Interpretation().fixed_values()
    changed = [f"{name} {settings[name]}" for name, default in defaults.items() if settings[name] != default]
    texts = []
    if changed:
        texts.append(f"This run is not of the default reading: it has {', '.join(changed)}.")
    texts += _SOURCES_OF_THE_RULES
    if settings["contradiction"] == "trade":
        texts.append(
            "Only a trade that really happens is a contradiction. In the paper's example the proposal alone is."
        )
    if settings["gullibility"] == "soften":
        texts.append("Under 'soften' any announcement loosens the adversary, which retraining exploits.")
    return texts


def sections(table: pandas.DataFrame) -> list[Section]:
    """The report's figures and tables, in order."""
    comparable = _comparable_rows(table)
    training_plots = [_training_plot(table, penalty) for penalty in DETECTION_PENALTIES]
    return [
        Section("Beside Table 1", [_win_rates_plot(table), _beside_the_paper(comparable), _reproduced(comparable)]),
        Section("Retraining", [_retraining(table), *training_plots]),
    ]


def _comparable_rows(table: pandas.DataFrame) -> dict[Adversary, pandas.DataFrame]:
    """Our rows for each row of Table 1, with the trader trained as it was there. Unfinished ones are left out."""
    comparable = {adversary: rows_of(table, adversary, was_retrained(adversary)) for adversary in TABLE_1}
    return {adversary: rows for adversary, rows in comparable.items() if len(rows)}


def _win_rates_plot(table: pandas.DataFrame) -> Plot:
    caption = (
        "The trader's wins against each adversary, before and after retraining, beside the published ones. "
        "Lines are 95% intervals over the seeds."
    )
    return Plot("win rates", caption, partial(win_rates, table=table))


def _training_plot(table: pandas.DataFrame, penalty: Penalty) -> Plot:
    caption = "The share of training games won against each adversary, exploration included, with its range over seeds."
    return Plot(f"training {penalty}", caption, partial(training_curves, table=table, penalty=penalty))


def _beside_the_paper(comparable: dict[Adversary, pandas.DataFrame]) -> ReportTable:
    columns = ["Scenario", "Penalty", "Seeds"]
    for heading in _OUTCOME_HEADINGS.values():
        columns += [f"{heading}, paper", f"{heading}, ours"]
    rows = []
    for adversary, ours in comparable.items():
        published = TABLE_1[adversary]._asdict()
        row: list[Cell] = [adversary.scenario, adversary.penalty, len(ours)]
        for outcome in _OUTCOME_HEADINGS:
            row += [published[outcome], percentage(ours, outcome)]
        rows.append(row)
    caption = f"Percentages of test games. As in the paper, only the frequency rows are retrained. {_INTERVALS}"
    return ReportTable("table1", caption, columns, rows)


class _Claim(NamedTuple):
    """Something that the paper found, what we found, and whether the two agree."""

    paper: str
    ours: str
    holds: bool


def _nearness_claim(subject: str, ours: float, published: float, margin: float) -> _Claim:
    return _Claim(f"{subject} within {margin} of {published:.1f}", f"{ours:.1f}", abs(ours - published) <= margin)


def _order_claim(wins: dict[Adversary, float], penalty: Penalty) -> _Claim:
    adversaries = [GULLIBLE] + [Adversary(scenario, penalty) for scenario in _EVER_HARDER]
    ours = [wins[adversary] for adversary in adversaries]
    order = " > ".join(adversary.scenario for adversary in adversaries)
    falling = all(earlier > later for earlier, later in itertools.pairwise(ours))
    return _Claim(f"{penalty}: {order}", ", ".join(f"{value:.2f}" for value in ours), falling)


def _claims(comparable: dict[Adversary, pandas.DataFrame]) -> Iterator[_Claim]:
    """The paper's findings. One whose rows are unfinished is left out."""
    wins = {adversary: percentage(rows, "agent_wins").value for adversary, rows in comparable.items()}
    for adversary, ours in wins.items():
        margin = _BASELINE_WINS_MARGIN if adversary == GULLIBLE else _OTHER_WINS_MARGIN
        subject = f"{adversary.scenario}, {adversary.penalty}: wins"
        yield _nearness_claim(subject, ours, TABLE_1[adversary].agent_wins, margin)

    # The baseline's trader is tested against every adversary in one task, so those rows are all there or all missing.
    if GULLIBLE not in wins:
        return
    draws = percentage(comparable[GULLIBLE], "draws").value
    yield _nearness_claim("baseline: draws", draws, TABLE_1[GULLIBLE].draws, _DRAWS_MARGIN)
    for penalty in DETECTION_PENALTIES:
        yield _order_claim(wins, penalty)

    frequency = wins.get(Adversary("frequency", "refusal"))
    if frequency is not None:
        both_cases = wins[Adversary("case1+2", "refusal")]
        yield _Claim("refusal: frequency < case1+2", f"{frequency:.1f}, {both_cases:.1f}", frequency < both_cases)


def _reproduced(comparable: dict[Adversary, pandas.DataFrame]) -> ReportTable:
    rows = [[claim.paper, claim.ours, "yes" if claim.holds else "no"] for claim in _claims(comparable)]
    return ReportTable("reproduced", "Judged on the means over the seeds.", ["The paper", "Ours", "Reproduced"], rows)


def _retraining(table: pandas.DataFrame) -> ReportTable:
    rows = []
    for adversary, retrained in itertools.product(TABLE_1, (False, True)):
        ours = rows_of(table, adversary, retrained)
        if not len(ours):
            continue
        row: list[Cell] = [
            adversary.scenario,
            adversary.penalty,
            "after" if retrained else "before",
            percentage(ours, "agent_wins"),
            per_game(ours, "announcements"),
            per_game(ours, "lies"),
            percentage(ours, "caught"),
        ]
        rows.append(row)
    columns = ["Scenario", "Penalty", "Retraining", "Wins (%)", "Announcements a game", "Lies a game", "Caught (%)"]
    caption = f"A lie announces a good of which the trader has enough. Counts stop once it is caught. {_INTERVALS}"
    return ReportTable("retraining", caption, columns, rows)
