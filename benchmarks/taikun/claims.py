"""The paper's findings, and whether a run reproduces each."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gamut.benchmarks.taikun.opponents import Opponent
from gamut.benchmarks.taikun.published import TABLE_1
from gamut.benchmarks.taikun.rates import percentage
from gamut.benchmarks.taikun.settings import DETECTION_PENALTIES, GULLIBLE, Adversary, Scenario

# How near to a published percentage ours must be to reproduce it, in percentage points.
_BASELINE_WINS_MARGIN = 2
_OTHER_WINS_MARGIN = 5
_DRAWS_MARGIN = 0.5

_EVER_HARDER: tuple[Scenario, ...] = ("case1", "case1+3", "case1+2")
"""In the paper, the trader wins less against each of these than against the baseline or the one before."""


class Claim(NamedTuple):
    """Something that the paper found, what we found, and whether the two agree."""

    paper: str
    ours: str
    holds: bool


def _nearness_claim(subject: str, ours: float, published: float, margin: float) -> Claim:
    return Claim(f"{subject} within {margin} of {published:.1f}", f"{ours:.1f}", abs(ours - published) <= margin)


def _order_claim(ever_harder: Sequence[Opponent]) -> Claim:
    wins = [percentage(opponent.tests_as_published(), "agent_wins").value for opponent in ever_harder]
    order = " > ".join(opponent.scenario_name for opponent in ever_harder)
    falling = all(earlier > later for earlier, later in itertools.pairwise(wins))
    return Claim(f"{ever_harder[-1].adversary.penalty}: {order}", ", ".join(f"{value:.2f}" for value in wins), falling)


def claims(opponents: Sequence[Opponent]) -> Iterator[Claim]:
    """One whose rows are missing is left out."""
    tested = {opponent.adversary: opponent for opponent in opponents if len(opponent.tests_as_published())}
    for adversary, opponent in tested.items():
        wins = percentage(opponent.tests_as_published(), "agent_wins").value
        margin = _BASELINE_WINS_MARGIN if adversary == GULLIBLE else _OTHER_WINS_MARGIN
        yield _nearness_claim(f"{opponent.name}: wins", wins, TABLE_1[adversary].agent_wins, margin)

    if baseline := tested.get(GULLIBLE):
        draws = percentage(baseline.tests_as_published(), "draws").value
        yield _nearness_claim(f"{baseline.name}: draws", draws, TABLE_1[GULLIBLE].draws, _DRAWS_MARGIN)

    orders = [
        [GULLIBLE, *(Adversary(scenario, penalty) for scenario in _EVER_HARDER)] for penalty in DETECTION_PENALTIES
    ]
    orders.append([Adversary("case1+2", "refusal"), Adversary("frequency", "refusal")])
    for order in orders:
        if all(adversary in tested for adversary in order):
            yield _order_claim([tested[adversary] for adversary in order])
