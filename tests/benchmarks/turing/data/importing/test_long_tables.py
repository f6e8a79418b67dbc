"""Importing any table with a line for each person and round. Except where named, the data is made up."""

import csv
import io
import json
import unicodedata
from pathlib import Path

import pytest

from gamut.benchmarks.turing.data.tidy import read_tidy
from gamut.benchmarks.turing.lab import MOST_ROUNDS
from tests.benchmarks.turing.support import GAMES, human_data
from tests.support import write_workbook

HEADER = "session,group,person,round,move"
PUBLIC_GOODS = {"goods": {"command": "-g PublicGoodsGame -players 3 -actions 21 -multiplier 1.8"}}


def table(*groups, header=HEADER):
    """Each group is a word for each round, such as `CD`, with `_` for a blank and `.` for a line that is missing."""
    lines = [header]
    for group, rounds in enumerate(groups, start=1):
        for round_number, moves in enumerate(rounds.split(), start=1):
            for seat, move in enumerate(moves):
                if move != ".":
                    lines.append(f"s1,{group},p{group}{seat},{round_number},{move.strip('_')}")
    return "\n".join(lines) + "\n"


def with_column(text, name, value_of_line):
    header, *lines = text.splitlines()
    rows = csv.DictReader(io.StringIO(text))
    return "\n".join([f"{header},{name}", *(f"{line},{value_of_line(next(rows))}" for line in lines)])


def test_flags_name_the_columns(importer):
    export = table("CD DD", header="Lab Day,Team,Who,t,move")
    assert "--group, --person and --round" in importer.error(export)
    assert "Did you mean team?" in importer.error(export, "--group Teams --person Who --round t")
    assert importer.pairs(export, "--session lab-day --group Team --person Who --round t") == {"s1": ["CD DD"]}


def test_a_column_that_may_be_the_session_must_be_named(importer):
    assert "--session" in importer.error(table("CD", header=HEADER.replace("session", "sessionid")))


def test_without_a_session_each_file_is_one(importer):
    for folder, moves in {"monday": "CD", "friday": "DD"}.items():
        Path(folder).mkdir()
        Path(folder, "x.csv").write_text(table(moves, header=HEADER.replace("session", "room")))
    assert importer.pairs(None, file="monday/x.csv friday/x.csv") == {"friday-x.csv": ["DD"], "monday-x.csv": ["CD"]}


def test_two_columns_that_could_be_the_round_are_not_guessed_at(importer):
    assert "both round and period" in importer.error(with_column(table("CD"), "period", lambda line: 1))


def test_a_workbook_reads_like_its_text(importer):
    rows = [["Pilot, March"], [], *csv.reader(io.StringIO(table("CD DD")))]
    write_workbook("export.xlsx", Notes=[["Room 4"]], Data=rows)
    assert importer.pairs(None, file="export.xlsx") == {"s1": ["CD DD"]}
    write_workbook("export.xlsx", Raw=rows, Clean=rows)
    assert "sheet Raw and export.xlsx, sheet Clean" in importer.error(None, file="export.xlsx")


def test_an_old_workbook_is_named(importer):
    Path("export.xls").write_bytes(b"\xd0\xcf\x11\xe0" + bytes(600))
    assert "Save it as .xlsx or CSV" in importer.error(None, file="export.xls")


def test_repeated_lines_count_once_and_contradictions_are_errors(importer):
    export = table("CD DD")
    assert importer.pairs(export + export) == {"s1": ["CD DD"]}
    assert "count once: 4 lines" in importer.output
    assert "line 2 and export.csv, line 6 disagree on the choice" in importer.error(export + "s1,1,p10,1,D")
    assert "disagree on the group" in importer.error(export + "s1,2,p10,1,C")


def test_rounds_that_start_again_lead_to_the_column_of_matches(importer):
    export = "session,group,person,round,move,part\ns1,1,a,1,C,1\ns1,1,b,1,C,1\ns1,1,a,1,D,2\ns1,1,b,1,C,2\n"
    assert "--match or --session: they differ in move and part" in importer.error(export)
    assert importer.pairs(export, "--match part") == {"s1": ["CC", "DC"]}


def test_people_may_be_numbered_within_their_groups(importer):
    export = HEADER + "\ns1,1,1,1,C\ns1,1,2,1,D\ns1,2,1,1,D\ns1,2,2,1,D\n"
    assert importer.pairs(export) == {"s1": ["CD", "DD"]}
    assert "numbered within their groups" in importer.output


@pytest.mark.parametrize(
    ("rounds", "kept"),
    [
        ("CC _D DD", ["CC"]),
        ("CC .D DD", ["CC"]),
        ("CC .. DD", ["CC"]),
        ("_C DD DD", []),
        (".C DD DD", []),
        (".. DD DD", []),
    ],
)
def test_play_after_a_hole_is_neither_joined_on_nor_a_fresh_start(importer, rounds, kept):
    assert importer.pairs(table("CD CD CD", rounds)) == {"s1": ["CD CD CD", *kept]}
    assert "Session s1, game pd, group 2, round" in importer.output


@pytest.mark.parametrize("mark", ["NA", "NaN", ".", "#N/A"])
def test_other_programs_marks_for_no_value_are_no_choices(importer, mark):
    assert importer.pairs(table("CC DD") + f"s1,1,p10,3,{mark}\ns1,1,p11,3,C\n") == {"s1": ["CC DD"]}


@pytest.mark.parametrize("column", ["forced", "timeout", "timeout_happened", "player.timed_out"])
def test_a_forced_choice_ends_its_pair(importer, column):
    export = with_column(table("CC CD DD"), column, lambda line: line["round"] == "2" and line["person"] == "p10")
    assert importer.pairs(export) == {"s1": ["CC"]}
    assert f"rounds 2 to 3: in round 2, p10 did not choose, as {column} says" in importer.output


def test_a_mark_is_not_guessed_at(importer):
    assert importer.pairs(with_column(table("CC"), "timeout", lambda line: 30)) == {"s1": ["CC"]}
    assert "Write it as 0 or 1" in importer.error(with_column(table("CC"), "is_bot", lambda line: "WAHR"))


def test_a_bot_that_takes_over_ends_its_pair(importer):
    export = with_column(table("CC CD DD"), "is_bot", lambda line: int(line["round"] == "3"))
    assert importer.pairs(export) == {"s1": ["CC CD"]}


def test_play_starts_afresh_after_practice(importer):
    export = with_column(table("DD CC CD DD DC"), "practice", lambda line: int(line["round"] in "14"))
    assert importer.pairs(export) == {"s1": ["CC CD", "DC"]}
    assert "rounds 1 and 4: it is practice" in importer.output


def test_the_user_says_what_round_zero_is(importer):
    export = table("CC") + "s1,1,p10,0,D\ns1,1,p11,0,D\n"
    assert "--keep-rounds 1-1 if it is practice" in importer.error(export)
    assert importer.pairs(export, "--keep-rounds 1-1") == {"s1": ["CC"]}
    assert importer.pairs(export, "--keep-rounds 0-1") == {"s1": ["DD CC"]}


def test_a_condition_leaves_out_lines_and_what_follows_them(importer):
    export = with_column(table("CC CD DD"), "by", lambda line: "computer" if line["round"] == "2" else "user")
    assert importer.pairs(export, "--leave-out-if by=Computer") == {"s1": ["CC"]}
    assert "No line has by=robot" in importer.error(export, "--leave-out-if by=robot")


@pytest.mark.parametrize(
    ("export", "advice"),
    [
        (table("CC CC CCD"), "--keep-rounds 1-2"),
        (table("CC") + "s2,1,a,1,C\ns2,1,b,1,C\ns2,1,c,1,C\n", "--leave-out s2"),
    ],
)
def test_the_advice_on_a_group_that_is_too_large_helps(importer, export, advice):
    assert advice in importer.error(export)
    assert list(importer.pairs(export, advice)) == ["s1"]


def test_a_column_says_which_game_was_played(importer):
    other = GAMES["pd"] | {"row": [[5, 0], [4, 1]], "col": [[5, 4], [0, 1]]}
    Path("games.json").write_text(json.dumps(GAMES | {"stag": other}))
    assert "Choose pd or stag with --game" in importer.error(table("CC"))
    importer.pairs(with_column(table("CC CD DD"), "game", lambda line: "Stag" if line["round"] == "3" else "pd"))
    assert [(unit.id, len(unit.data.actions)) for unit in read_tidy(importer.folder)] == [("s1-pd", 2), ("s1-stag", 1)]


def test_the_game_may_be_a_typed_table(importer):
    Path("dilemma.csv").write_text(',C,D\nC,"3,3","0,4"\nD,"4,0","1,1"\n')
    assert importer.pairs(table("CD DD"), "--tables dilemma.csv") == {"s1": ["CD DD"]}


@pytest.mark.parametrize(("in_game", "in_export"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_an_accent_is_the_same_however_it_is_encoded(importer, in_game, in_export):
    labels = [unicodedata.normalize(in_game, "Coopérer"), "D"]
    games = {labels[0]: GAMES["pd"] | {"row_labels": labels, "col_labels": labels}}
    Path("games.json").write_text(json.dumps(games))
    label = unicodedata.normalize(in_export, "Coopérer")
    assert importer.pairs(table("CD DD").replace("C", label)) == {"s1": ["CD DD"]}
    Path("plays.csv").write_text(f"dataset_id,game,pair,round,row_action,col_action\na,{label},1,1,D,{label}\n")
    assert read_tidy(Path())[0].data.actions.tolist() == [[1, 0]]


def test_a_column_of_the_groups_outcome_is_pointed_out(importer):
    importer.pairs(table("CC DD " * 6))
    assert "all members of a group chose alike" in importer.output


def test_a_stray_quote_swallows_no_lines(importer):
    export = with_column(table("CC DD DD"), "note", lambda line: '"hm' * (line["round"] + line["person"] == "1p11"))
    assert "line 3: a quote is never closed" in importer.error(export)


def test_larger_groups_are_written_in_the_group_form(importer, cli):
    assert '"command"' in importer.error(table("059 123"))
    Path("games.json").write_text(json.dumps(PUBLIC_GOODS))
    importer.run(table("059 123", "777"), "--action move --tables games.json --name goods")
    assert (importer.folder / "plays.csv").read_text().split() == [
        "dataset_id,game,group,round,player,action",
        *(f"goods-s01,goods,1,1,{player},{action}" for player, action in enumerate("059", start=1)),
        *(f"goods-s01,goods,1,2,{player},{action}" for player, action in enumerate("123", start=1)),
        *(f"goods-s01,goods,2,1,{player},7" for player in (1, 2, 3)),
    ]
    assert json.loads((importer.folder / "games.json").read_text()) == PUBLIC_GOODS


def test_values_that_may_count_from_one_are_not_guessed_at(importer):
    Path("games.json").write_text(json.dumps(PUBLIC_GOODS))
    assert "--values 0..20" in importer.error(table("159"))
    importer.run(table("159"), "--action move --tables games.json --values 1..21")
    assert [line[-1] for line in (importer.folder / "plays.csv").read_text().split()[1:]] == list("048")


def test_a_groups_game_must_be_determined_and_its_seats_known(importer):
    command = "-g RandomGame -players 3 -actions 2"
    Path("games.json").write_text(json.dumps({"drawn": {"command": command}}))
    assert "Add the -random_seed" in importer.error(table("011"))
    Path("games.json").write_text(json.dumps({"drawn": {"command": f"{command} -random_seed 1"}}))
    export = with_column(table("011"), "role", lambda line: 9 - int(line["person"][-1]))
    assert "--seat" in importer.error(export)
    importer.run(export, "--action move --tables games.json --seat role")
    assert [line[-1] for line in (importer.folder / "plays.csv").read_text().split()[1:]] == list("110")


def test_the_real_sample_of_public_goods_gives_its_published_lines(importer):
    study = human_data() / "grandjean2022"
    columns = "--session sessionid --group idgroup --person id --round period --action contribution_id"
    flags = f"{columns} --payoff roundprofit_id --tables {study} --name grandjean"
    importer.run(None, flags, file=study / "raw-sample.csv")
    lines = (importer.folder / "plays.csv").read_text().splitlines()
    assert lines == (study / "plays.csv").read_text().splitlines()[: 1 + 2 * 3 * 15]


def lines(*texts, extra=""):
    return "\n".join([HEADER + extra, *texts])


def test_practice_may_use_the_numbers_of_real_rounds(importer):
    rounds = [f"s,1,{person},{n},C,{mark}" for mark in (1, 0) for n in (1, 2) for person in "ab"]
    assert importer.pairs(lines(*rounds, extra=",practice")) == {"s": ["CC CC"]}


@pytest.mark.parametrize("column", ["TimedOut", "IsPractice", "session_is_demo", "Demo", "auto_submitted", "timeout"])
@pytest.mark.parametrize("mark", ["1", "2", "x"])
def test_marks_are_known_however_they_are_spelt(column, mark, importer):
    text = lines("s,1,a,1,C,0", "s,1,b,1,D,0", f"s,2,c,1,C,{mark}", f"s,2,d,1,C,{mark}", extra=f",{column}")
    assert importer.pairs(text) == {"s": ["CD"]}


@pytest.mark.parametrize(("column", "value"), [("timeout", "12.5"), ("practice", "C"), ("was_a_trial", "1")])
def test_a_column_that_may_be_a_mark_is_pointed_out(column, value, importer):
    assert importer.pairs(lines(f"s,1,a,1,C,{value}", f"s,1,b,1,D,{value}", extra=f",{column}")) == {"s": ["CD"]}
    assert f"--leave-out-if {column}=" in importer.output


def test_a_pair_whose_first_round_is_left_out_does_not_start_afresh(importer):
    late = ["s,1,a,1,C,1", "s,1,b,1,C,1", "s,1,a,2,D,0", "s,1,b,2,D,0"]
    text = lines(*late, "s,2,c,1,C,0", "s,2,d,1,D,0", extra=",late")
    assert importer.pairs(text, "--leave-out-if late=1") == {"s": ["CD"]}


def test_returning_to_a_game_starts_a_new_match(importer):
    Path("games.json").write_text(json.dumps(GAMES | {"other": GAMES["pd"]}))
    rounds = [f"s,1,{person},{n},C,{game}" for n, game in enumerate(["pd", "other", "pd"], start=1) for person in "ab"]
    importer.run(lines(*rounds, extra=",game"), "--action move --tables games.json")
    assert "pairs: 3;" in importer.output


def test_values_that_are_likely_to_mean_something_else_are_not_guessed_at(importer):
    assert "--leave-out-if" in importer.error(lines("s,1,a,1,1", "s,1,b,1,-99"))
    text = lines("s,1,a,1,,1", "s,1,b,1,,0", extra=",cooperate")
    assert "--values 1 0" in importer.error(text, "--action cooperate")
    assert importer.pairs(text, "--action cooperate --values 1 0") == {"s": ["CD"]}
    assert "--row" in importer.error(lines("s,1,a,1,C,row", "s,1,b,1,D,column", extra=",role"), "--seat role")


def test_each_sheet_of_a_workbook_may_be_a_session(importer):
    def sheet(day, move):
        return [HEADER.split(","), [day, 1, 1, 1, move], [day, 1, 2, 1, "D"]]

    write_workbook("week.xlsx", Mon=sheet("mon", "C"), Tue=sheet("tue", "D"), Notes=[["who", "when"], ["me", "now"]])
    assert importer.pairs(None, file="week.xlsx") == {"mon": ["CD"], "tue": ["DD"]}
    assert "sheet Notes is not read" in importer.output


def test_an_export_with_the_most_rounds_of_a_laboratory_is_read(importer):
    rounds = range(1, MOST_ROUNDS + 1)
    columns = ["player.id_in_group", "player.move", "group.id_in_subsession", "player.points_so_far"]
    header = ["session.code", "participant.code", *(f"games.{n}.{column}" for n in rounds for column in columns)]
    rows = [["s", f"p{seat}", *[str(seat), "C", "1", "0"] * MOST_ROUNDS] for seat in (1, 2)]
    assert importer.pairs("\n".join(map(",".join, [header, *rows]))) == {"s": [" ".join(["CC"] * MOST_ROUNDS)]}


def test_a_stray_code_does_not_take_the_place_of_an_amount_that_nobody_chose(importer):
    Path("games.json").write_text(
        json.dumps({"goods": {"command": "-g PublicGoodsGame -players 3 -actions 3 -multiplier 2"}})
    )
    assert "The choices are 99," in importer.error(lines("s,1,a,1,0", "s,1,b,1,2", "s,1,c,1,99"))
