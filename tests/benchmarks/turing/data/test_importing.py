"""Importing oTree and z-Tree exports. Except where named, the data is made up."""

import json
from pathlib import Path

import numpy as np
import pytest

import gamut
from gamut.benchmarks.turing.data.tidy import read_tidy
from tests.benchmarks.turing.support import GAMES, from_environment, summary


def test_the_real_sample_exports_are_imported(cli):
    exports = from_environment("GAMUT_HUMAN", "a folder of the studies in the tidy form") / "exports"
    Path("games.json").write_text(json.dumps(GAMES))
    assert "It has" in cli("turing import --out a", exports / "otree-wide-sample.csv")[2]
    assert cli("turing import --action p_choice --tables games.json --out a", exports / "otree-wide-sample.csv")[0] == 0
    (unit,) = read_tidy(Path("a"))
    assert unit.data.rounds.tolist() == [10, 10] and unit.data.pairs[0][:4].tolist() == [[0, 0], [0, 1], [0, 1], [1, 1]]
    gives = np.array([0, 50, 100])
    earns = 100 - gives[:, None] + 3 * gives
    Path("games.json").write_text(json.dumps({"gift": {"row": earns.tolist(), "col": earns.T.tolist()}}))
    command = (
        "turing import --action Action --row FirstPlayer=1 --keep-rounds 5-14 --payoff EarningGame --tables games.json"
    )
    assert "otherwise pay" in cli(f"{command} --values 100 50 0 --out b", exports / "ztree-sample.xls")[2]
    assert cli(f"{command} --out b", exports / "ztree-sample.xls")[0] == 0
    assert len(read_tidy(Path("b"))[0].data.actions) == 22


def wide_export(people):
    columns = [
        f"app.{t}.{name}"
        for t in (1, 2, 3)
        for name in ("player.id_in_group", "group.id_in_subsession", "player.action")
    ]
    lines = [",".join(["participant.code", "participant._is_bot", "session.code", *columns])]
    for code, bot, seat, groups, actions in people:
        lines.append(
            ",".join([code, bot, "abc", *(f"{seat},{g},{a.strip()}" for g, a in zip(groups, actions, strict=True))])
        )
    Path("wide.csv").write_text("\n".join(lines))
    Path("games.json").write_text(json.dumps(GAMES))
    return "turing import wide.csv --tables games.json --out data"


def test_pairs_end_with_a_new_partner_or_a_missing_choice_and_bots_are_kept_apart(cli):
    people = [
        ("p", "0", 2, "111", "CDD"),
        ("q", "0", 1, "112", "DDC"),
        ("r", "0", 1, "221", "C D"),
        ("s", "1", 2, "222", "CCC"),
    ]
    with pytest.warns(gamut.GamutWarning, match="1 rounds are left out"):
        status, output, _ = cli(wide_export(people))
    assert status == 0 and "Simulated data sets: 1" in output
    assert summary("data") == [("abc", [[[1, 0], [1, 1]], [[1, 1]]]), ("abc", [[[0, 0]], [[0, 0]]])]
    assert [unit.simulated for unit in read_tidy(Path("data"))] == [False, True]


def test_values_that_could_mean_either_action_are_refused(cli):
    command = wide_export([("p", "0", 1, "111", "111"), ("q", "0", 2, "111", "111")])
    assert "--values" in cli(command)[2]
    assert cli(command + " --values 1 2")[0] == 0 and summary("data") == [("abc", [[[0, 0]] * 3])]
    assert "exists" in cli(command + " --values 1 2")[2]
