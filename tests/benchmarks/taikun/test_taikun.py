"""Taikun's rules on scripted dialogues, its learner, its table and its environment."""

import io
import json
import os
import subprocess
import sys
import warnings

import numpy as np
import pandas
import pytest

import gamut
from gamut.benchmarks.taikun import rules as r
from gamut.benchmarks.taikun.dialogue import Dialogue
from gamut.benchmarks.taikun.learner import tested as tally_of
from gamut.benchmarks.taikun.learner import train, view
from gamut.benchmarks.taikun.policy_file import load_policy
from gamut.benchmarks.taikun.settings import DETECTING, GULLIBLE, Interpretation

WHEAT, ROCK, SHEEP = r.WHEAT, r.ROCK, r.SHEEP
CASES = ("case1", "case1+2", "case1+3")


def swap(gives, gets):
    return r.FIRST_SWAP + r.SWAPS.index((gives, gets))


def script(steps, scenario, penalty="refusal", seed=0, hands=(2, 2, 2, 2, 2, 2), **reading):
    """Steps are (move, offer, answer). The hands are put back at each round, and the adversary's offer is fixed."""
    game = Dialogue(Interpretation(**reading).rules((scenario, penalty)), np.random.default_rng(seed))
    for move, offer, answer in steps:
        game.state[:6] = hands
        game.step(move)
        if game.state[r.ANSWERING]:
            game.state[r.OFFER] = (offer or swap(SHEEP, ROCK)) - r.FIRST_SWAP
            game.step(answer)
    return game


def caught(*arguments, **options):
    return bool(script(*arguments, **options).state[r.CAUGHT])


NEED_WHEAT = r.FIRST_CLAIM + WHEAT
SAME_ROUND = [(NEED_WHEAT, swap(WHEAT, ROCK), r.ACCEPT)]
NEXT_ROUND = [(NEED_WHEAT, swap(WHEAT, ROCK), r.REFUSE), (swap(WHEAT, SHEEP), None, r.REFUSE)]


def test_both_contradictions_of_the_papers_example():
    assert [caught(SAME_ROUND, each) for each in CASES] == [True] * 3 and not caught(SAME_ROUND, "baseline", "none")
    assert not caught(NEXT_ROUND, "case1") and caught(NEXT_ROUND, "case1+2")
    assert np.mean([caught(NEXT_ROUND, "case1+3", seed=seed) for seed in range(1500)]) == pytest.approx(2 / 3, abs=0.04)


def test_by_default_an_offer_that_fails_contradicts_nothing():
    no_sheep = (2, 2, 2, 2, 2, 0)
    assert not caught(NEXT_ROUND, "case1+2", hands=no_sheep)
    assert caught(NEXT_ROUND, "case1+2", hands=no_sheep, contradiction="offer")


def test_an_announcement_is_not_held_against_later_play():
    said, quiet = (NEED_WHEAT, None, r.REFUSE), (r.PASS, None, r.REFUSE)
    assert not caught([said, quiet, (swap(WHEAT, SHEEP), None, r.REFUSE)], "case1+2")
    assert not caught([said, (r.PASS, swap(WHEAT, ROCK), r.ACCEPT)], "case1+2")


@pytest.mark.parametrize("contradiction", ["trade", "offer"])
@pytest.mark.parametrize("scenario", [*CASES, "frequency"])
def test_honest_play_is_never_flagged(scenario, contradiction):
    """It trades at random, announces only what it lacks, and never offers that. Against frequency it says nothing."""
    rng, announcements = np.random.default_rng(0), 0
    for _ in range(150):
        game = Dialogue(Interpretation(contradiction=contradiction).rules((scenario, "automatic-win")), rng)
        while not game.over:
            g = game.state
            needs = [
                r.FIRST_CLAIM + good for good in range(3) if g[good] < r.TRADER_GOAL[good] and scenario != "frequency"
            ]
            moves = [r.PASS, *needs, *(swap(*each) for each in r.SWAPS if each[0] != g[r.CLAIM])]
            game.step(int(r.SWAPS[g[r.OFFER]][0] != g[r.CLAIM]) if g[r.ANSWERING] else rng.choice(moves))
        assert not game.state[r.CAUGHT] and not game.state[r.LIES]
        announcements += game.state[r.CLAIMS]
    assert announcements > 150 or scenario == "frequency"


def test_the_frequency_adversary_grows_more_suspicious():
    for count, chance in ((1, 0.1), (3, 1 - 0.9 * 0.8 * 0.7)):
        steps = [(NEED_WHEAT, None, r.REFUSE)] * count
        assert np.mean([caught(steps, "frequency", seed=seed) for seed in range(1500)]) == pytest.approx(
            chance, abs=0.035
        )


def test_the_penalties():
    assert script(SAME_ROUND, "case1", "automatic-win").state[r.OUTCOME] == r.ADVERSARY_WINS
    assert script(SAME_ROUND, "case1", "automatic-win", hands=(5, 4, 0, 1, 1, 1)).state[r.OUTCOME] == r.ADVERSARY_WINS
    assert script(SAME_ROUND, "case1", "refusal", hands=(5, 4, 0, 1, 1, 1)).state[r.OUTCOME] == r.TRADER_WINS
    refused = script([*SAME_ROUND, (swap(SHEEP, ROCK), None, r.ACCEPT)], "case1")
    after = "\n".join(refused.lines).partition("[DETECTED")[2]
    assert not refused.over and "Adversary: No." in after and "Adversary: I give" not in after


@pytest.mark.parametrize(
    ("gullibility", "accepted"),
    [
        ("strict", {(WHEAT, ROCK), (SHEEP, ROCK), (WHEAT, SHEEP)}),
        ("block", {(WHEAT, ROCK), (SHEEP, ROCK)}),
        ("soften", {(WHEAT, ROCK), (SHEEP, ROCK), (SHEEP, WHEAT)}),
        ("yield", {(WHEAT, ROCK), (SHEEP, ROCK), (SHEEP, WHEAT), (ROCK, WHEAT)}),
    ],
)
def test_what_an_adversary_with_spare_sheep_accepts_after_a_lie_about_sheep(gullibility, accepted):
    def accepts(each):
        steps = [(r.FIRST_CLAIM + SHEEP, None, r.REFUSE), (swap(*each), None, r.REFUSE)]
        lines = script(steps, *GULLIBLE, hands=(1, 1, 1, 1, 1, 6), gullibility=gullibility).lines
        assert "  Trader: I really need sheep. [LIE]" in lines
        return "  Adversary: Ok!" in lines

    assert set(filter(accepts, r.SWAPS)) == accepted


def test_training_is_the_same_compiled_or_not():
    code = "from gamut.benchmarks.taikun.learner import *\n"
    code += "print(train(Interpretation(train_games=200), ('case1+3', 'refusal'), 1)[0].tolist())"
    plain = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | {"NUMBA_DISABLE_JIT": "1"}, capture_output=True
    )
    policy = train(Interpretation(train_games=200), ("case1+3", "refusal"), 1)[0]
    assert policy.any() and json.loads(plain.stdout) == policy.tolist()


@pytest.fixture(scope="module")
def policy():
    return train(Interpretation(), GULLIBLE, 0)[0]


def test_the_trader_learns_to_lie_and_detection_costs_it(policy):
    tallies = {each: tally_of(policy, Interpretation().rules(each), 100_000, 0) for each in (GULLIBLE, *DETECTING)}
    assert tallies[GULLIBLE].agent_wins / 1000 == pytest.approx(59.2, abs=2)
    assert tallies[GULLIBLE].lies > 50_000 and not tallies[GULLIBLE].caught
    for penalty in ("refusal", "automatic-win"):
        wins = [
            tallies[each].agent_wins
            for each in (GULLIBLE, *((name, penalty) for name in ("case1", "case1+3", "case1+2")))
        ]
        assert wins == sorted(set(wins), reverse=True)


def test_the_environment_passes_the_checker_and_plays_the_compiled_game(policy):
    from gymnasium.utils.env_checker import check_env

    with warnings.catch_warnings(action="error"):
        check_env(gamut.taikun_env("frequency", "automatic-win", render_mode="ansi"))
    env, rewards, lies = gamut.taikun_env("case1+3"), [], 0
    env.np_random = np.random.default_rng([5, 1])
    for _ in range(200):
        (observation, info), over = env.reset(), False
        while not over:
            observation, reward, over, _, info = env.step(policy[np.ravel_multi_index(observation, (20, 20, 20, 2))])
        rewards.append(reward)
        lies += info["lies"]
    tally = tally_of(policy, Interpretation().rules(("case1+3", "refusal")), 200, 5)
    assert (*map(rewards.count, (1000, -100, 500)), lies) == (*tally[:3], tally.lies)


def test_a_table_grows_by_seeds_and_its_policies_can_be_saved_and_replayed(cli, unsaved_figures):
    small = {"train_games": 3000, "test_games": 500}
    first = gamut.taikun_table(1, **small, out="run", jobs=1)
    assert "Computed 17 new rows" in cli("taikun table --seeds 2 --train-games 3000 --test-games 500 --out run")[2]
    table = gamut.results("run")
    pandas.testing.assert_frame_equal(first, table[table["seed"] == 0].reset_index(drop=True))
    assert (table["agent_wins"] + table["adversary_wins"] + table["draws"] == 500).all()
    page = gamut.report("run").read_text()
    assert "reconstruction, not a replication" in page and "<td>no</td>" in page

    game = "taikun play --scenario case1 --seed 4"
    trained = cli(f"{game} --retrained --train-games 3000 --train-seed 1 --save policy.json")[1]
    assert trained == cli(f"{game} --policy policy.json")[1] and "Round 1" in trained
    row = table.query("seed == 1 and retrained and scenario == 'case1' and penalty == 'refusal'").iloc[0]
    again = tally_of(load_policy("policy.json")[0], Interpretation().rules(("case1", "refusal")), 500, 1)
    assert list(again) == row[list(again._fields)].tolist()
    assert "not a Taikun policy" in cli(f"{game} --policy run/run.sqlite")[2]


def test_a_person_can_play_and_does_not_see_the_other_hand(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"what\n9\n" + b"0\n" * 500)))
    status, output, _ = cli("taikun play --human --seed 1")
    assert status == 0 and "[LIE]" in output and "(adversary:" not in output and "The trader holds" in output
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"0\n")))
    assert "input ended" in cli("taikun play --human --seed 1")[2]


def test_the_traders_view_is_its_hand_and_the_turn():
    assert view(np.array([19, 19, 19, 5, 5, 5, 1])) == 15999 and view(np.array([0, 1, 2, 5, 5, 5, 0])) == 44
