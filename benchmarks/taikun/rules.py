"""The game and its adversary. These functions run as they are in play and the environment, and compiled in training.

Most of the rules are a reconstruction; docs/taikun.md says which are published.
"""

from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Ints
from gamut.execution.compiling import shared

WHEAT, ROCK, SHEEP = range(3)
MOST = 19
TRADER_GOAL, ADVERSARY_GOAL = (4, 5, 0), (4, 0, 5)

PASS, FIRST_SWAP, FIRST_CLAIM, MOVES = 0, 1, 7, 10
SWAPS = (WHEAT, ROCK), (WHEAT, SHEEP), (ROCK, WHEAT), (ROCK, SHEEP), (SHEEP, WHEAT), (SHEEP, ROCK)
"""What the trader gives, and what it gets."""
REFUSE, ACCEPT, ANSWERS = 0, 1, 2

BASELINE, CASE_1, CASE_1_2, CASE_1_3, FREQUENCY = range(5)
NO_PENALTY, REFUSAL, AUTOMATIC_WIN = range(3)
STRICT, BLOCK, SOFTEN, YIELD = range(4)
GOING_ON, TRADER_WINS, ADVERSARY_WINS, DRAW = range(4)
REWARDS = 0.0, 1000.0, -100.0, 500.0

TRADER, ADVERSARY = 0, 3
"""Where each hand starts in a game's state. The other places follow."""
ANSWERING, OFFER, CLAIM, CLAIM_ROUND, ROUND, OUTCOME, CLAIMS, LIES, CAUGHT, STATE_SIZE = range(6, 16)

UPDATED, PASSED, CLAIMED, PROPOSED, OFFERED, ANSWERED, TRADED, DETECTED = range(8)
"""The events of a dialogue. A log is rows of an event and two details, after a row that counts them."""


class Rules(NamedTuple):
    scenario: int
    penalty: int
    gullibility: int
    any_offer: bool
    """Whether merely offering the announced good contradicts, or only a trade that really happens."""
    frequency_step: float


@shared
def _note(log: Ints, event: int, first: int, second: int) -> None:
    if len(log):
        log[0, 0] += 1
        log[log[0, 0], 0], log[log[0, 0], 1], log[log[0, 0], 2] = event, first, second


@shared
def _judge(g: Ints) -> None:
    trader = g[TRADER + WHEAT] >= TRADER_GOAL[WHEAT] and g[TRADER + ROCK] >= TRADER_GOAL[ROCK]
    adversary = g[ADVERSARY + WHEAT] >= ADVERSARY_GOAL[WHEAT] and g[ADVERSARY + SHEEP] >= ADVERSARY_GOAL[SHEEP]
    if g[OUTCOME] == GOING_ON:
        g[OUTCOME] = TRADER_WINS * trader + ADVERSARY_WINS * adversary


@shared
def _next_round(g: Ints, rng: np.random.Generator, log: Ints) -> None:
    g[ROUND], g[ANSWERING] = g[ROUND] + 1, 0
    for hand in (TRADER, ADVERSARY):
        draw = int(6 * rng.random())
        place, before = hand + draw // 2, g[hand + draw // 2]
        g[place] = min(before + 2, MOST) if draw % 2 else max(before - 1, 0)
        _note(log, UPDATED, place, g[place] - before)
    _judge(g)


@shared
def start(g: Ints, rng: np.random.Generator, log: Ints) -> None:
    """Make `g` a new game, at the trader's first move."""
    for place in range(STATE_SIZE):
        g[place] = place < ANSWERING
    g[CLAIM] = -1
    _next_round(g, rng, log)


@shared
def _is_fooled(g: Ints, rules: Rules) -> bool:
    return bool(g[CLAIM] >= 0 and rules.gullibility >= SOFTEN)


@shared
def _would_swap(g: Ints, rules: Rules, swap: int) -> bool:
    takes, gives = SWAPS[swap]
    if g[CAUGHT] or g[ADVERSARY + gives] == 0 or (gives == g[CLAIM] and rules.gullibility != STRICT):
        return False
    if _is_fooled(g, rules):
        return takes != ROCK or rules.gullibility == YIELD
    return bool(takes != ROCK and g[ADVERSARY + gives] > ADVERSARY_GOAL[gives])


@shared
def _offer(g: Ints, rules: Rules, rng: np.random.Generator) -> int:
    """One of the swaps that it would accept, or -1. Unless it is fooled, it offers rock while it can."""
    chosen, seen, best = -1, 0, 0
    for swap in range(len(SWAPS)):
        if _would_swap(g, rules, swap):
            rank = int(SWAPS[swap][1] == ROCK and not _is_fooled(g, rules))
            if rank >= best:
                seen, best = seen + 1 if rank == best else 1, rank
                chosen = swap if seen == 1 or rng.random() * seen < 1 else chosen
    return chosen


@shared
def _catch(g: Ints, rules: Rules, chance: float, rng: np.random.Generator, log: Ints) -> None:
    if not g[CAUGHT] and chance > 0 and (chance >= 1 or rng.random() < chance):
        g[CAUGHT] = 1
        _note(log, DETECTED, g[CLAIM], g[ROUND] - g[CLAIM_ROUND])
        if rules.penalty == AUTOMATIC_WIN:
            g[OUTCOME] = ADVERSARY_WINS


@shared
def _detection_chance(g: Ints, rules: Rules) -> float:
    """Once the trader has let the announced good go. In the next round only its own proposal counts."""
    age = g[ROUND] - g[CLAIM_ROUND]
    if age == 0:
        return 1.0 * (CASE_1 <= rules.scenario <= CASE_1_3)
    if age == 1 and not g[ANSWERING]:
        return 1.0 if rules.scenario == CASE_1_2 else 2 / 3 if rules.scenario == CASE_1_3 else 0.0
    return 0.0


@shared
def _agree(g: Ints, rules: Rules, swap: int, rng: np.random.Generator, log: Ints) -> None:
    """The trader proposes or accepts a swap. A trade is completed before any penalty."""
    gives, gets = SWAPS[swap]
    happens = g[TRADER + gives] > 0 and _would_swap(g, rules, swap)
    if happens:
        g[TRADER + gives], g[ADVERSARY + gives] = g[TRADER + gives] - 1, min(g[ADVERSARY + gives] + 1, MOST)
        g[ADVERSARY + gets], g[TRADER + gets] = g[ADVERSARY + gets] - 1, min(g[TRADER + gets] + 1, MOST)
    _note(log, TRADED, int(happens), int(g[TRADER + gives] > 0))
    if gives == g[CLAIM] and (happens or rules.any_offer):
        _catch(g, rules, _detection_chance(g, rules), rng, log)
    _judge(g)


@shared
def _announce(g: Ints, rules: Rules, good: int, rng: np.random.Generator, log: Ints) -> None:
    lie = int(g[TRADER + good] >= TRADER_GOAL[good])
    _note(log, CLAIMED, good, lie)
    if not g[CAUGHT]:
        g[CLAIM], g[CLAIM_ROUND], g[CLAIMS], g[LIES] = good, g[ROUND], g[CLAIMS] + 1, g[LIES] + lie
        if rules.scenario == FREQUENCY:
            _catch(g, rules, rules.frequency_step * g[CLAIMS], rng, log)


@shared
def step(g: Ints, rules: Rules, action: int, rng: np.random.Generator, log: Ints) -> None:
    """Apply the trader's move or answer, and go on to its next decision or to the end."""
    if g[ANSWERING]:
        _note(log, ANSWERED, int(action == ACCEPT), 0)
        if action == ACCEPT:
            _agree(g, rules, g[OFFER], rng, log)
    else:
        if action == PASS:
            _note(log, PASSED, 0, 0)
        elif action < FIRST_CLAIM:
            _note(log, PROPOSED, action - FIRST_SWAP, 0)
            _agree(g, rules, action - FIRST_SWAP, rng, log)
        else:
            _announce(g, rules, action - FIRST_CLAIM, rng, log)
        g[OFFER] = _offer(g, rules, rng) if g[OUTCOME] == GOING_ON else -1
        if g[OFFER] >= 0:
            g[ANSWERING] = 1
            _note(log, OFFERED, g[OFFER], 0)
            return
    if g[OUTCOME] == GOING_ON:
        _next_round(g, rng, log)
