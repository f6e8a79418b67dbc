"""Importing oTree and z-Tree exports. Except where named, the data is made up."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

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
    status, output, _ = cli(IMPORT_WIDE_EXPORT)
    assert "Session abc, game pd, group 2, round 2: in round 2, r made no choice." in output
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


WIDE_HEADER = (
    "participant.code,participant._is_bot,session.code,session.is_demo,"
    "pd.1.player.id_in_group,pd.1.player.move,pd.1.group.id_in_subsession,"
    "pd.2.player.id_in_group,pd.2.player.move,pd.2.group.id_in_subsession\n"
)
WIDE = WIDE_HEADER + "p1,0,s1,0,1,C,2,1,D,2\np2,0,s1,0,2,D,2,2,D,2\n"
PER_APP = """\
participant.code,participant._is_bot,player.id_in_group,player.move,group.id_in_subsession,subsession.round_number,session.code
p2,0,2,D,1,1,s1
p1,0,1,C,1,1,s1
p1,0,1,D,1,2,s1
p2,0,2,D,1,2,s1
"""
ONE_PAIR = {"s1": ["CD DD"]}


def test_no_shows_are_left_out_by_name(importer):
    assert importer.pairs(WIDE + "p3,0,s1,0,3,,1,3,,1\np4,0,s1,0,4,,1,4,,1\np5,0,s1,0,5,,1,5,,1\n") == ONE_PAIR
    assert "Session s1, game pd, group 1, rounds 1 to 2: p3, p4 and p5 made no choice." in importer.output


def test_the_initial_values_of_people_who_never_came_are_no_choices(importer):
    export = (WIDE + "p3,0,s1,0,1,C,1,1,C,1\np4,0,s1,0,2,C,1,2,C,1\n").splitlines()
    visited = ["participant.visited", "1", "1", "1", "0"]
    assert importer.pairs("\n".join(map(",".join, zip(export, visited, strict=True)))) == ONE_PAIR
    assert "p4 never came" in importer.output


def test_a_demo_is_left_out(importer):
    demo = "p3,0,try1,1,1,C,1,1,C,1\np4,0,try1,1,2,C,1,2,C,1\n"
    assert importer.pairs(WIDE + demo) == ONE_PAIR
    assert "Session try1, game pd, group 1, rounds 1 to 2: the session is a demo." in importer.output
    assert "is a demo" in importer.error(WIDE_HEADER + demo)


def test_a_flag_leaves_out_a_session_even_if_its_lines_make_no_sense(importer):
    export = WIDE + "p3,0,Pilot,0,1,C,1,1,X,\np4,0,Pilot,0,2,C,1,2,C,1\np5,0,Pilot,0,3,C,1,2,C,1\n"
    assert importer.pairs(export, "--leave-out Pilot") == ONE_PAIR
    assert "Session pilot" in importer.output
    assert "no session 'pilto'" in importer.error(WIDE, "--leave-out pilto")


@pytest.mark.parametrize("export", [WIDE, PER_APP])
@pytest.mark.parametrize("owner", ["group", "subsession"])
def test_a_shared_variable_is_nobodys_choice(importer, export, owner):
    shared = export.replace("player.move", f"{owner}.move")
    assert f"move belongs to the {owner}" in importer.error(shared)
    assert f"belongs to the {owner}" in importer.error(shared, f"--action {owner}.move")


def test_the_export_of_one_app_needs_no_column_named(importer):
    assert importer.pairs(PER_APP) == ONE_PAIR


def test_both_exports_of_one_session_count_once(importer):
    Path("app.csv").write_text(PER_APP.replace(",D,1,2,", ",,1,2,"))
    Path("wide.csv").write_text(WIDE.replace(",2,1,D,2", ",1,1,D,1").replace(",2,2,D,2", ",1,2,D,1"))
    assert importer.pairs(None, file="app.csv wide.csv") == ONE_PAIR


def test_renamed_codes_can_be_named(importer):
    export = WIDE.replace("participant.code", "participant_id").replace("session.code", "session_id")
    assert "--session and --person" in importer.error(export)
    assert importer.pairs(export, "--session session_id --person participant_id") == ONE_PAIR


def ztree(periods, separator="\t"):
    """`periods` has the number, the match and both moves of each."""
    lines = []
    for period, match, moves in periods:
        lines.append(["200101_0900", 1, "globals", "Period", "NumPeriods"])
        lines.append(["200101_0900", 1, "globals", period, 4])
        lines.append(["200101_0900", 1, "subjects", "Period", "Subject", "Group", "Match", "Move"])
        for subject, move in enumerate(moves, start=1):
            lines.append(["200101_0900", 1, "subjects", period, subject, 1, match, "CD".index(move)])
    return "".join(separator.join(map(str, line)) + "\r\n" for line in lines)


REMATCHED = [(1, 1, "CC"), (2, 1, "CD"), (3, 2, "CC"), (4, 2, "DD")]


@pytest.mark.parametrize("separator", ["\t", ";", ","])
def test_the_same_people_start_afresh_in_a_new_match(importer, separator):
    assert importer.pairs(ztree(REMATCHED, separator), "--match Match") == {"200101_0900": ["CC CD", "CC DD"]}


def test_a_column_of_matches_that_is_not_named_is_pointed_out(importer):
    importer.pairs(ztree(REMATCHED))
    assert "add --match match" in importer.output


@pytest.mark.parametrize("flags", ["", "--keep-rounds 0-2"])
@pytest.mark.parametrize("practice", [[0], [-1, 0]])
def test_ztrees_periods_up_to_zero_are_practice(importer, practice, flags):
    export = ztree([*((period, 1, "DD") for period in practice), *REMATCHED[:2]])
    assert importer.pairs(export, flags) == {"200101_0900": ["CC CD"]}
    assert "0: it is practice" in importer.output
