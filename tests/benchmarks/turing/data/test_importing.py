"""Importing oTree and z-Tree exports. Except where named, the data is made up."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

import gamut
from gamut.benchmarks.turing.data.tidy import read_tidy
from tests.benchmarks.turing.support import GAMES, human_data, summary

IMPORT_WIDE_EXPORT = "turing import wide.csv --tables games.json --out data"


def test_the_real_otree_sample_is_imported(cli):
    export = human_data() / "exports" / "otree-wide-sample.csv"
    Path("games.json").write_text(json.dumps(GAMES))
    _, _, error = cli("turing import --out data", export)
    assert "It has" in error
    status, _, _ = cli("turing import --action p_choice --tables games.json --out data", export)
    assert status == 0
    (unit,) = read_tidy(Path("data"))
    assert unit.data.rounds.tolist() == [10, 10]
    assert unit.data.pairs[0][:4].tolist() == [[0, 0], [0, 1], [0, 1], [1, 1]]


def test_the_real_ztree_sample_is_imported(cli):
    export = human_data() / "exports" / "ztree-sample.xls"
    gifts = np.array([0, 50, 100])
    earnings = 100 - gifts[:, None] + 3 * gifts
    Path("games.json").write_text(json.dumps({"gift": {"row": earnings.tolist(), "col": earnings.T.tolist()}}))
    command = (
        "turing import --action Action --row FirstPlayer=1 --keep-rounds 5-14 --payoff EarningGame --tables games.json"
    )
    _, _, error = cli(f"{command} --values 100 50 0 --out data", export)
    assert "otherwise pay" in error
    status, _, _ = cli(f"{command} --out data", export)
    assert status == 0
    assert len(read_tidy(Path("data"))[0].data.actions) == 22


class Participant(NamedTuple):
    """`groups` and `actions` have one character for each of three rounds. A space is a missing choice."""

    code: str
    id_in_group: int
    groups: str
    actions: str
    is_bot: bool = False


def write_wide_export(participants):
    header = ["participant.code", "participant._is_bot", "session.code"]
    for number in (1, 2, 3):
        header += [f"app.{number}.{name}" for name in ("player.id_in_group", "group.id_in_subsession", "player.action")]
    lines = [",".join(header)]
    for participant in participants:
        cells = [participant.code, "1" if participant.is_bot else "0", "abc"]
        for group, action in zip(participant.groups, participant.actions, strict=True):
            cells += [str(participant.id_in_group), group, action.strip()]
        lines.append(",".join(cells))
    Path("wide.csv").write_text("\n".join(lines))
    Path("games.json").write_text(json.dumps(GAMES))


def test_pairs_end_with_a_new_partner_or_a_missing_choice_and_bots_are_kept_apart(cli):
    write_wide_export(
        [
            Participant("p", id_in_group=2, groups="111", actions="CDD"),
            Participant("q", id_in_group=1, groups="112", actions="DDC"),
            Participant("r", id_in_group=1, groups="221", actions="C D"),
            Participant("s", id_in_group=2, groups="222", actions="CCC", is_bot=True),
        ]
    )
    with pytest.warns(gamut.GamutWarning, match="1 rounds are left out"):
        status, output, _ = cli(IMPORT_WIDE_EXPORT)
    assert status == 0
    assert "Simulated data sets: 1" in output
    assert summary("data") == [("abc", [[[1, 0], [1, 1]], [[1, 1]]]), ("abc", [[[0, 0]], [[0, 0]]])]
    assert [unit.simulated for unit in read_tidy(Path("data"))] == [False, True]


def test_values_that_could_mean_either_action_are_refused(cli):
    write_wide_export(
        [
            Participant("p", id_in_group=1, groups="111", actions="111"),
            Participant("q", id_in_group=2, groups="111", actions="111"),
        ]
    )
    _, _, error = cli(IMPORT_WIDE_EXPORT)
    assert "--values" in error
    status, _, _ = cli(f"{IMPORT_WIDE_EXPORT} --values 1 2")
    assert status == 0
    assert summary("data") == [("abc", [[[0, 0]] * 3])]
    _, _, error = cli(f"{IMPORT_WIDE_EXPORT} --values 1 2")
    assert "exists" in error
