"""Reading the tidy form. The data is made up."""

import json

import pytest

import gamut
from gamut.benchmarks.turing.data.tidy import read_tidy, session_in
from tests.benchmarks.turing.support import GAMES, summary

HEADER = "dataset_id,game,pair,round,row_action,col_action\n"
PLAYS = HEADER + "x-s1-a,pd,1,1,0,1\nx-s1-a,pd,1,2,1,1\nx-s1-a,pd,10,1,0,0\nx-s1-a,pd,2,1,1,0\nx-s2,pd,1,1,1,1\n"


def saved_as_tidy(folder, plays, games=GAMES):
    (folder / "games.json").write_text(json.dumps(games))
    (folder / "plays.csv").write_bytes(plays if isinstance(plays, bytes) else plays.encode())
    return folder


@pytest.mark.parametrize(
    "saved",
    [
        PLAYS,
        PLAYS.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        PLAYS.replace(",", "\t").encode("utf-16"),
        "sep=;\n" + PLAYS.replace(",", "; ").upper().replace("\n", ";;\r"),
        ("Résultats, 2026,,,,\n,,,,,\n" + PLAYS.replace("\nx-s2", "\n\n,,,,,\nx-s2")).encode("cp1252"),
        PLAYS.replace(",0\n", ",c\n").replace(",1\n", ",D\n"),
        PLAYS.replace(",1,", ",1.0,").replace("row_action", '"Row Action"'),
        HEADER + "".join(reversed(PLAYS.removeprefix(HEADER).splitlines(keepends=True))),
    ],
)
def test_plays_are_read_however_they_were_saved(tmp_path, saved):
    folder = saved_as_tidy(tmp_path, saved)
    assert summary(folder) == [("x-s1", [[[0, 1], [1, 1]], [[1, 0]], [[0, 0]]]), ("x-s2", [[[1, 1]]])]


def test_labels_that_are_numbers_are_not_mistaken_for_indices(tmp_path):
    games = {"pd": GAMES["pd"] | {"row_labels": ["1", "2"], "col_labels": ["1", "2"]}}
    folder = saved_as_tidy(tmp_path, HEADER + "a,pd,1,1,1,1\na,pd,1,2,2,1\n", games)
    assert summary(folder) == [("a", [[[0, 0], [1, 0]]])]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("x-s2,pd,1,3,0,0", "line 7: pair 1 of x-s2 has round 3 but no round 2"),
        ("x-s2,pd,1,1,0,0", "line 7: round 1 of pair 1 is already on line 6"),
        ("x-s2,pd,1,2,2,0", "line 7: row_action '2' is no action of pd"),
        ("x-s2,pd,1,2,0,-1", "line 7: col_action '-1' is no action"),
        ("x-s2,pd,1,2,0", "line 7: col_action is empty"),
        ("x-s2,pd,1,1.5,0,0", "line 7: round '1.5'"),
        ("x-s2,pdd,1,2,0,0", "line 7: games.json has no game 'pdd'"),
        ("x-s2,pd,1,2,0,0,1", "line 7: there are more cells"),
    ],
)
def test_a_fault_is_reported_with_its_line(tmp_path, line, message):
    with pytest.raises(gamut.GamutError, match=message):
        read_tidy(saved_as_tidy(tmp_path, PLAYS + line))


def test_a_reading_that_may_not_be_meant_warns(tmp_path):
    with pytest.warns(gamut.GamutWarning, match="read as positions"):
        read_tidy(saved_as_tidy(tmp_path, PLAYS, {"pd": GAMES["pd"] | {"row_labels": ["1", "0"]}}))
    with pytest.warns(gamut.GamutWarning, match="count as two sessions"):
        read_tidy(saved_as_tidy(tmp_path, PLAYS.replace("x-s2", "y-s1")))


def test_advice_for_a_pool_without_plays_suits_the_caller(cli, tmp_path):
    (tmp_path / "games.json").write_text(json.dumps(GAMES))
    with pytest.raises(gamut.GamutError, match="add stand_in=EMULATOR"):
        gamut.turing_tournament(tmp_path)
    _, _, error = cli("turing run --data . --out run")
    assert "add --stand-in EMULATOR" in error


def test_sessions_follow_from_names():
    names = ["brocasa-s01-school-bos", "hawkins-b02-low", "S3_stag", "class7", "jobs1-a"]
    sessions = [session_in(name) for name in names]
    assert sessions == ["brocasa-s01", "hawkins-b02", "s3", "class7", "jobs1-a"]
