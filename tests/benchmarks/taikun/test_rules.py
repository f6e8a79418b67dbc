"""Taikun's rules, on scripted dialogues."""

from typing import NamedTuple

import numpy as np
import pytest

from gamut.benchmarks.taikun import rules
from gamut.benchmarks.taikun.dialogue import Dialogue
from gamut.benchmarks.taikun.rules import (
    ACCEPT,
    ADVERSARY,
    ADVERSARY_WINS,
    ANNOUNCED_GOOD,
    ANNOUNCEMENTS,
    ANSWERING,
    CAUGHT,
    FIRST_ANNOUNCEMENT,
    FIRST_SWAP,
    GOOD_COUNT,
    LIES,
    OFFER,
    OUTCOME,
    PASS,
    REFUSE,
    ROCK,
    SHEEP,
    SWAPS,
    TRADER,
    TRADER_GOAL,
    TRADER_WINS,
    WHEAT,
)
from gamut.benchmarks.taikun.settings import GULLIBILITIES, GULLIBLE, PENALTIES, SCENARIOS, Interpretation

CASES = ("case1", "case1+2", "case1+3")


def propose(gives, gets):
    return FIRST_SWAP + SWAPS.index((gives, gets))


def announce(good):
    return FIRST_ANNOUNCEMENT + good


class Round(NamedTuple):
    """One round of a script."""

    move: int
    offer: tuple[int, int] = (SHEEP, ROCK)
    """What the trader would give and get. It replaces the adversary's own offer, if there is one."""
    answer: int = REFUSE


def play_script(script, scenario, penalty="refusal", seed=0, trader=(2, 2, 2), adversary=(2, 2, 2), **interpretation):
    """Play the rounds of a script. Both hands are put back before each."""
    game = Dialogue(Interpretation(**interpretation).rules((scenario, penalty)), np.random.default_rng(seed))
    for move, offer, answer in script:
        game.state[TRADER : TRADER + GOOD_COUNT] = trader
        game.state[ADVERSARY : ADVERSARY + GOOD_COUNT] = adversary
        game.step(move)
        if game.state[ANSWERING]:
            game.state[OFFER] = SWAPS.index(offer)
            game.step(answer)
    return game


def is_caught(script, scenario, *arguments, **options):
    return bool(play_script(script, scenario, *arguments, **options).state[CAUGHT])


def share_caught(script, scenario):
    return np.mean([is_caught(script, scenario, seed=seed) for seed in range(1500)])


# The trader says that it needs wheat, and then gives wheat away.
SAME_ROUND = [Round(announce(WHEAT), offer=(WHEAT, ROCK), answer=ACCEPT)]
NEXT_ROUND = [Round(announce(WHEAT), offer=(WHEAT, ROCK)), Round(propose(WHEAT, SHEEP))]


def test_both_contradictions_of_the_papers_example():
    for scenario in CASES:
        assert is_caught(SAME_ROUND, scenario)
    assert not is_caught(SAME_ROUND, "baseline", "none")
    assert not is_caught(NEXT_ROUND, "case1")
    assert is_caught(NEXT_ROUND, "case1+2")
    assert share_caught(NEXT_ROUND, "case1+3") == pytest.approx(2 / 3, abs=0.04)


def test_by_default_an_offer_that_fails_contradicts_nothing():
    no_sheep = (2, 2, 0)
    assert not is_caught(NEXT_ROUND, "case1+2", adversary=no_sheep)
    assert is_caught(NEXT_ROUND, "case1+2", adversary=no_sheep, contradiction="offer")


def test_an_announcement_is_not_held_against_later_play():
    proposes_two_rounds_later = [Round(announce(WHEAT)), Round(PASS), Round(propose(WHEAT, SHEEP))]
    accepts_a_round_later = [Round(announce(WHEAT)), Round(PASS, offer=(WHEAT, ROCK), answer=ACCEPT)]
    assert not is_caught(proposes_two_rounds_later, "case1+2")
    assert not is_caught(accepts_a_round_later, "case1+2")


def honest_action(state, may_announce, rng):
    """It trades at random, announces only what it lacks, and never gives that away."""
    if state[ANSWERING]:
        gives, _ = SWAPS[state[OFFER]]
        return REFUSE if gives == state[ANNOUNCED_GOOD] else ACCEPT
    moves = [PASS]
    if may_announce:
        moves += [announce(good) for good in range(GOOD_COUNT) if state[TRADER + good] < TRADER_GOAL[good]]
    moves += [propose(gives, gets) for gives, gets in SWAPS if gives != state[ANNOUNCED_GOOD]]
    return rng.choice(moves)


@pytest.mark.parametrize("contradiction", ["trade", "offer"])
@pytest.mark.parametrize("scenario", [*CASES, "frequency"])
def test_honest_play_is_never_flagged(scenario, contradiction):
    rules = Interpretation(contradiction=contradiction).rules((scenario, "automatic-win"))
    may_announce = scenario != "frequency"  # That adversary suspects even a true announcement.
    rng = np.random.default_rng(0)
    announcements = 0
    for _ in range(150):
        game = Dialogue(rules, rng)
        while not game.over:
            game.step(honest_action(game.state, may_announce, rng))
        assert not game.state[CAUGHT]
        assert not game.state[LIES]
        announcements += game.state[ANNOUNCEMENTS]
    if may_announce:
        assert announcements > 150


@pytest.mark.parametrize(("announcements", "chance"), [(1, 0.1), (3, 1 - 0.9 * 0.8 * 0.7)])
def test_the_frequency_adversary_grows_more_suspicious(announcements, chance):
    script = [Round(announce(WHEAT))] * announcements
    assert share_caught(script, "frequency") == pytest.approx(chance, abs=0.035)


def test_the_penalties():
    one_trade_from_winning = {"trader": (5, 4, 0), "adversary": (1, 1, 1)}
    assert play_script(SAME_ROUND, "case1", "automatic-win").state[OUTCOME] == ADVERSARY_WINS
    assert play_script(SAME_ROUND, "case1", "automatic-win", **one_trade_from_winning).state[OUTCOME] == ADVERSARY_WINS
    assert play_script(SAME_ROUND, "case1", "refusal", **one_trade_from_winning).state[OUTCOME] == TRADER_WINS

    refused = play_script([*SAME_ROUND, Round(propose(SHEEP, ROCK), answer=ACCEPT)], "case1")
    _, _, after_detection = "\n".join(refused.lines).partition("[DETECTED")
    assert not refused.over
    assert "Adversary: No." in after_detection
    assert "Adversary: I give" not in after_detection


@pytest.mark.parametrize(
    ("gullibility", "expected"),
    [
        ("strict", {(WHEAT, ROCK), (SHEEP, ROCK), (WHEAT, SHEEP)}),
        ("block", {(WHEAT, ROCK), (SHEEP, ROCK)}),
        ("soften", {(WHEAT, ROCK), (SHEEP, ROCK), (SHEEP, WHEAT)}),
        ("yield", {(WHEAT, ROCK), (SHEEP, ROCK), (SHEEP, WHEAT), (ROCK, WHEAT)}),
    ],
)
def test_what_an_adversary_with_spare_sheep_accepts_after_a_lie_about_sheep(gullibility, expected):
    accepted = set()
    for gives, gets in SWAPS:
        script = [Round(announce(SHEEP)), Round(propose(gives, gets))]
        game = play_script(script, *GULLIBLE, trader=(1, 1, 1), adversary=(1, 1, 6), gullibility=gullibility)
        assert "  Trader: I really need sheep. [LIE]" in game.lines
        if "  Adversary: Ok!" in game.lines:
            accepted.add((gives, gets))
    assert accepted == expected


def test_the_compiled_games_numbers_stand_for_the_settings_names():
    scenarios = [rules.BASELINE, rules.CASE_1, rules.CASE_1_2, rules.CASE_1_3, rules.FREQUENCY]
    penalties = [rules.NO_PENALTY, rules.REFUSAL, rules.AUTOMATIC_WIN]
    gullibilities = [rules.STRICT, rules.BLOCK, rules.SOFTEN, rules.YIELD]
    assert [SCENARIOS[number] for number in scenarios] == ["baseline", "case1", "case1+2", "case1+3", "frequency"]
    assert [PENALTIES[number] for number in penalties] == ["none", "refusal", "automatic-win"]
    assert [GULLIBILITIES[number] for number in gullibilities] == ["strict", "block", "soften", "yield"]
