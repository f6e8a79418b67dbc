"""Payoff tables as people type them give the right game, or a message that says what is unclear."""

import csv
import datetime
import io
import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gamut
from gamut import GamutError, GamutWarning
from tests.readers.support import LABELLED
from tests.support import quietly, write_workbook

PAYOFFS = [[[4, 0], [0, 2]], [[0, 3], [5, 0]]]
LABELS = (("Up", "Down"), ("Left", "Right"))
MATRIX = [[3, 0], [5, 1]]


def as_text(rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def rows_of(spelling, has_labels, title):
    cells = [[spelling.format(*pair) for pair in row] for row in np.dstack(PAYOFFS)]
    if has_labels:
        cells = [["", *LABELS[1]], *([label, *row] for label, row in zip(LABELS[0], cells, strict=True))]
    return [*title, *cells]


SPELLINGS = ["{},{}", "({}, {})", "{};{}", "{}, {}", "[{},{}]", "({},0; {},00)", "{}.0,{}/1"]
TITLES = [[], [["Game 2 of 3"]], [["Game 2 of 3"], []]]


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", "workbook"])
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_usual_way_of_typing_pairs(separator, spelling, tmp_path):
    file = tmp_path / "table"
    for has_labels, title in itertools.product([True, False], TITLES):
        rows = rows_of(spelling, has_labels, title)
        if separator == "workbook":
            write_workbook(file, Game=rows)
        else:
            file.write_text(as_text(rows, separator))
        game = quietly(gamut.read, file)
        assert game.payoffs.tolist() == PAYOFFS
        assert game.action_names == (LABELS if has_labels else None)
        assert game.title == ("Game 2 of 3" if title else "")


@pytest.mark.parametrize(
    "text",
    [
        ",Left,Right\nUp,(4,0),(0,3)\nDown,(0, 5),(2, 0)",
        ",Left,Right\nUp,4,0,0,3\nDown,0,5,2,0",
        ",Left,,Right,\nUp,4,0,0,3\nDown,0,5,2,0",
        "      Left   Right\nUp    4, 0   0, 3\nDown  0, 5   2, 0",
        "|      | Left   | Right  |\n|---|---|---|\n| Up | (4, 0) | (0, 3) |\n| Down | (0, 5) | (2, 0) |",
        'Left,Right\nUp,"4,0","0,3"\nDown,"0,5","2,0"',
        'Payoffs,Left,Right\nUp,"4,0","0,3"\nDown,"0,5","2,0"',
        ',,,,\n,,Left,Right,\n,Up,"4,0","0,3",\n\n,Down,"0,5","2,0",\n,,,,\n,Source: a textbook',
        "sep=;\n;Left;Right\nUp;(4, 0);(0, 3)\nDown;(0, 5);(2, 0)",
        '# A comment\n,Left,Right\r\r\nUp,"4,0","0,3"\r\r\nDown,"0,5","2,0"\r\r\n',
    ],
)
def test_tables_typed_by_hand(text, load):
    game = load(text)
    assert game.payoffs.tolist() == PAYOFFS
    assert game.action_names == LABELS


@pytest.mark.parametrize(
    "text",
    [
        ',,Colin\n,,Left,Right\nRose,Up,"4,0","0,3"\n,Down,"0,5","2,0"',
        ',,Colin\n,,Left,Right\n,Up,"4,0","0,3"\nRose,Down,"0,5","2,0"',
        'Rose\\Colin,Left,Right\nUp,"4,0","0,3"\nDown,"0,5","2,0"',
    ],
)
def test_the_players_names_are_read(text, load):
    game = load(text)
    assert game.payoffs.tolist() == PAYOFFS
    assert game.player_names == ("Rose", "Colin")


def test_labels_may_be_numbers_and_minus_signs_typographic(load):
    game = load(',10,20\n10,"\N{MINUS SIGN}1,1/2","0,3"\n20,"0,5","2,\N{EN DASH}7"')
    assert game.payoffs.tolist() == [[[-1, 0], [0, 2]], [[0.5, 3], [5, -7]]]
    assert game.action_names == (("10", "20"), ("10", "20"))


@pytest.mark.parametrize(
    "text",
    [
        "3,0\n5,1",
        "3;0\n5;1",
        "3 0\n5 1\n",
        "3\t0\n5\t1",
        ",C,D\nC,3,0\nD,5,1",
        ",1,2\n1,3,0\n2,5,1",
        "\t2\t3\n2\t3\t0\n3\t5\t1",
        '"C" "D"\n"C" 3 0\n"D" 5 1',
        "Dilemma\n\nC;3,00;0\nD;5;1,00",
    ],
)
def test_one_matrix_needs_to_be_told_its_kind(text, tmp_path):
    file = tmp_path / "matrix"
    file.write_text(text)
    with pytest.raises(GamutError, match=r'one matrix of 2 x 2.*cells="zero-sum" or cells="symmetric"'):
        gamut.read(file)
    assert gamut.read(file, cells="zero-sum").payoffs.tolist() == [MATRIX, [[-3, 0], [-5, -1]]]
    assert gamut.read(file, cells="symmetric").payoffs.tolist() == [MATRIX, [[3, 5], [0, 1]]]


def test_a_matrix_is_not_mistaken_for_a_game_of_one_player(load):
    with pytest.raises(GamutError, match="one matrix"):
        load("1 2\n3 4\n")


@pytest.mark.parametrize(
    ("text", "row_payoffs", "matrix"),
    [
        ("1,5;2,25\n0,5;3,5", [[1, 2], [0, 3]], [[1.5, 2.25], [0.5, 3.5]]),
        ("1;0,5;2\n3;1,5;4", [[1, 5], [3, 5]], [[1, 0.5, 2], [3, 1.5, 4]]),
    ],
)
def test_commas_that_may_be_decimal_are_not_guessed_at(text, row_payoffs, matrix, tmp_path):
    file = tmp_path / "table"
    file.write_text(text)
    with pytest.raises(GamutError, match="may be pairs of payoffs"):
        gamut.read(file)
    assert gamut.read(file, cells="pairs").payoffs[0].tolist() == row_payoffs
    assert gamut.read(file, cells="zero-sum").payoffs[0].tolist() == matrix


def test_pairs_between_semicolons_name_their_other_reading(load):
    with pytest.warns(GamutWarning, match="If 4,0 is one number"):
        assert load("4,0;0,3\n0,5;2,0").payoffs.tolist() == PAYOFFS


def test_pairs_in_two_columns_without_labels_need_the_option(tmp_path):
    (tmp_path / "table").write_text("4,0,0,3\n0,5,2,0")
    with pytest.raises(GamutError, match="takes two columns"):
        gamut.read(tmp_path / "table")
    assert gamut.read(tmp_path / "table", cells="pairs").payoffs.tolist() == PAYOFFS


@pytest.mark.parametrize(
    ("text", "cells", "message"),
    [
        (',L,R\nU,"4,0","0,x"\nD,"0,5","2,0"', None, "Line 2: expected a pair .* '0,x'"),
        (',L,R\nU,"4,0","0,3"\nD,5,"2,0"', None, "Line 3: expected a pair .* '5'"),
        (',L,R\nU,,"0,3"\nD,"0,5","2,0"', None, "Line 2: .* an empty cell"),
        (',L,R\nU,"4,0","0,3"\nD,"0,5"', None, "Line 3 has 1 cell of payoffs, but line 2 has 2"),
        (',L,R\nU,"4,0","0,3"\nD,0:5,2:0', None, "Line 3 has no cell"),
        (',L,R\nU,"4,0","0,3"\nD', None, "Line 3 has no cell"),
        (',L,R\nU,4:0,0:3\nD,"0,5","2,0"', None, "Line 2: expected a pair .* '4:0'"),
        (',L,R\nU,"4,0","0,3"\nD,"0,5","2,0"\n\nEquilibria,"(1,1)","(2,2)"', None, "Line 5 .* may be a note"),
        ('Up,"3,3*","0,5*"\nMid,"5,0","1,1"\nDown,"2,2","1,4"', None, "'3,3\\*' may be a label or a payoff"),
        ('"3,3*","0,5"\n"5,0*","1,1"', None, "may be a label or a payoff"),
        ("#DIV/0!,#N/A\n5,1", "zero-sum", "may be a label or a payoff"),
        ("L R\nRow 1 3 0\nRow 2 5 1", "zero-sum", "Two rows have the same label"),
        ("U  - 1  2\nD  - 3  4", "zero-sum", "left of the table"),
        (",L,R\nU,3,0\n,3,5\nD,5,1\n,0,1", "zero-sum", "left of the table"),
        (',L,M,R\nU,"4,0","0,3"', None, "3 labels"),
        (',"0,3"\n"0,5","2,0"', None, "first cell is missing"),
        ('"4,0","0,3"\n"0,5","2,0"\n\n"1,1","0,3"\n"0,5","2,0"', None, "Line 4 .* second table"),
        (',L,R\nU,"4,0","0,3"\n,L,R\nU,"0,5","2,0"', None, "cut off"),
        ("(1;2)\t(1,5,2)\n(1;2)\t(3;4)", None, "'\\(1,5,2\\)'"),
        ("(1;2),(1e999;2)", None, "1e999 is not a finite number"),
        ('"100,200","300,400"', None, "may be pairs"),
        ("(1,5; 2.5)", None, "one decimal mark"),
        ('"1,500",2\n3,4', "zero-sum", "1,500 may be 1500"),
        ("1.500;2\n3;4", "zero-sum", "1.500 may be 1500"),
        ("NaN,0\n5,1", "zero-sum", "'NaN'"),
        ("L,R\n3,0\nx,1", "zero-sum", "'3' may be a label or a payoff"),
        (",L,R\n,3,0\nD,5,1", "zero-sum", "cut off"),
        ("bid,1,2\nlow,3,0\nhigh,5,1", "zero-sum", "Line 1 may be labels"),
        ("bid,L,R\n1,3,0\n2,5,1", "zero-sum", "first column may be labels"),
        ("3,0\n5,1\n\n3,5\n0,1", "zero-sum", "second table"),
        ("1,2,3\n4,5,6", "symmetric", "square"),
        (",D,C\nC,0,3\nD,1,5", "symmetric", "another order"),
        ("(3, 0) (1, 2)", "zero-sum", "Leave out"),
        ('{"payoffs": [[[1]], [[2]]]}', "pairs", "Leave out"),
        ("3,0\n5,1", "zerosum", "must be pairs, zero-sum or symmetric"),
    ],
)
def test_a_faulty_or_unclear_table_is_refused(text, cells, message, tmp_path):
    (tmp_path / "table").write_text(text)
    with pytest.raises(GamutError, match=message):
        gamut.read(tmp_path / "table", cells=cells)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Price,10,20\nLow,3,0\nHigh,5,1", "Line 1 is read as payoffs"),
        ("Strategy,Low,High\n10,3,0\n20,5,1", "first column is read as payoffs"),
        ("Prisoners Dilemma\n3 0\n5 1", "read as the columns' labels"),
        ("L R\n10 3 0\n20 5 1", "read as 2 x 3"),
    ],
)
def test_a_less_likely_reading_is_named(text, doubt, tmp_path):
    (tmp_path / "table").write_text(text)
    with pytest.warns(GamutWarning, match=doubt):
        gamut.read(tmp_path / "table", cells="zero-sum")


@pytest.mark.parametrize("first_label", ["a\\b", "\\alpha", ""])
def test_a_row_label_is_not_taken_for_the_corner(first_label, written, load):
    game = gamut.Game(PAYOFFS, action_names=[[first_label, "z"], ["u", "v"]])
    back = load(written(game, "csv"))
    assert back.payoffs.tolist() == PAYOFFS
    assert back.action_names == game.action_names


def test_a_gam_file_may_have_lines_of_one_length(load):
    assert load("2 2 3\n" + "1 2 3\n" * 4).actions == (2, 3)


def test_a_title_may_be_a_number(load):
    assert load('2024\n,Left,Right\nUp,"4,0","0,3"\nDown,"0,5","2,0"').payoffs.tolist() == PAYOFFS


def test_a_table_among_other_games_is_not_taken_for_one(cli, tmp_path):
    (tmp_path / "games").mkdir()
    gamut.write(gamut.Game(PAYOFFS), tmp_path / "games" / "real.nfg")
    (tmp_path / "games" / "index.csv").write_text('file,actions\nreal.nfg,"(2, 2)"')
    _, output, _ = cli("turing pool --files games --out pool")
    assert len(output.splitlines()) == 1


def test_a_workbooks_numbers_are_one_matrix(tmp_path):
    write_workbook(tmp_path / "game.xlsx", About=[["Made in class"]], Game=[[], [None, 1.5, -2], [None, 0, 1e-7]])
    with pytest.raises(GamutError, match="turned pairs into numbers"):
        gamut.read(tmp_path / "game.xlsx")
    assert gamut.read(tmp_path / "game.xlsx", cells="zero-sum").payoffs[0].tolist() == [[1.5, -2], [0, 1e-7]]


@pytest.mark.parametrize(
    ("sheets", "message"),
    [
        ({"A": [["3,0"]], "B": [["1,1"]]}, "'A' and 'B' all hold numbers"),
        ({"A": [["3,0", "0,5"], ["5,0", 1100]]}, "Row 2: expected a pair .* '1100'"),
        ({"A": [["3,0", "0,5"], ["5,0", datetime.date(2020, 1, 2)]]}, "'2020-01-02"),
        ({"A": [["=1+1"]]}, "formulas"),
    ],
)
def test_a_workbook_that_is_unclear_is_refused(sheets, message, tmp_path):
    write_workbook(tmp_path / "game.xlsx", **sheets)
    with pytest.raises(GamutError, match=message):
        gamut.read(tmp_path / "game.xlsx")


def test_labels_stay_text_and_come_back(written, load):
    names = [["=1+1", "(2, 0)", "-5"], ['a,"b";c', "(0, 2)"]]
    game = gamut.Game(np.arange(12).reshape(2, 3, 2) / 7, player_names=["@Rose", "Colin"], action_names=names)
    text = written(game, "csv").decode()
    assert not any(cell.startswith(("=", "@", "-")) for row in csv.reader(io.StringIO(text)) for cell in row)
    for original in (game, LABELLED):
        back = load(written(original, "csv"))
        assert back.payoffs.tolist() == original.payoffs.tolist()
        assert back.action_names == original.action_names
        assert back.player_names == original.player_names


@given(
    st.tuples(st.integers(1, 3), st.integers(1, 3)).flatmap(
        lambda size: st.lists(
            st.floats(allow_nan=False, allow_infinity=False) | st.integers(-2000, 2000),
            min_size=2 * size[0] * size[1],
            max_size=2 * size[0] * size[1],
        ).map(lambda payoffs: np.reshape(payoffs, (2, *size)))
    )
)
def test_any_game_comes_back_from_csv(tmp_path, payoffs):
    gamut.write(gamut.Game(payoffs), tmp_path / "game.csv")
    back = gamut.read(tmp_path / "game.csv")
    assert back.payoffs.tolist() == payoffs.tolist()
    assert back.action_names is None


def test_commands_take_the_flag_or_say_which_does(cli, tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "pennies.csv").write_text("1,-1\n-1,1\n")
    _, _, error = cli("show games/pennies.csv")
    assert "--cells zero-sum or --cells symmetric" in error
    _, _, error = cli("bench solvers --files games/pennies.csv --out run")
    assert "Give that to 'gamut convert'" in error
    status, _, _ = cli("convert games/pennies.csv games/whole.csv --cells zero-sum")
    assert status == 0
    with pytest.warns(GamutWarning, match="A table is left out.*pennies"):
        status, output, _ = cli("turing pool --files games --out pool")
    assert status == 0
    assert "From whole.csv" in output
