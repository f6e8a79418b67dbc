"""Taikun's table, and its command."""

import io
import sys

import pandas

import gamut
from gamut.benchmarks.taikun import learner
from gamut.benchmarks.taikun.policy_file import load_policy
from gamut.benchmarks.taikun.settings import Interpretation


def test_a_table_grows_by_seeds_and_its_policies_can_be_saved_and_replayed(cli, unsaved_figures):
    first_seed = gamut.taikun_table(1, train_games=3000, test_games=500, out="run", jobs=1)
    _, _, messages = cli("taikun table --seeds 2 --train-games 3000 --test-games 500 --out run")
    assert "Computed 17 new rows" in messages
    table = gamut.results("run")
    pandas.testing.assert_frame_equal(first_seed, table[table["seed"] == 0].reset_index(drop=True))
    assert (table["agent_wins"] + table["adversary_wins"] + table["draws"] == 500).all()

    page = gamut.report("run").read_text()
    assert "reconstruction, not a replication" in page
    assert "<td>no</td>" in page

    play = "taikun play --scenario case1 --seed 4"
    _, dialogue, _ = cli(f"{play} --retrained --train-games 3000 --train-seed 1 --save policy.json")
    _, replayed, _ = cli(f"{play} --policy policy.json")
    assert "Round 1" in dialogue
    assert replayed == dialogue

    row = table.query("seed == 1 and retrained and scenario == 'case1' and penalty == 'refusal'").iloc[0]
    policy, _ = load_policy("policy.json")
    tally = learner.evaluate(policy, Interpretation().rules(("case1", "refusal")), games=500, seed=1)
    assert list(tally) == row[list(tally._fields)].tolist()

    _, _, messages = cli(f"{play} --policy run/run.sqlite")
    assert "not a Taikun policy" in messages


def type_in(monkeypatch, text):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))


def test_a_person_can_play_and_does_not_see_the_other_hand(cli, monkeypatch):
    type_in(monkeypatch, "what\n9\n" + "0\n" * 500)
    status, output, _ = cli("taikun play --human --seed 1")
    assert status == 0
    assert "[LIE]" in output
    assert "(adversary:" not in output
    assert "The trader holds" in output


def test_a_persons_input_may_not_end_before_the_game(cli, monkeypatch):
    type_in(monkeypatch, "0\n")
    _, _, messages = cli("taikun play --human --seed 1")
    assert "input ended" in messages
