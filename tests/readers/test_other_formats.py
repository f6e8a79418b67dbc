"""lrsnash's layout, JSON's cells, and the formats that are only named."""

import bz2
import io
import lzma
import pickle
import shutil
import subprocess
import zipfile

import numpy as np
import pytest

import gamut
from gamut import GamutError
from gamut.solvers.algorithms.lrsnash import equilibria_in
from tests.support import make

TWO_MATRICES = "2 3\n\n4 0 1\n0 2 1\n\n0 3 1\n5 0 1\n"
PAYOFFS = [[[4, 0, 1], [0, 2, 1]], [[0, 3, 1], [5, 0, 1]]]


@pytest.mark.parametrize(
    "text", [TWO_MATRICES, TWO_MATRICES.replace("\n\n", "\r\n"), "# Example\n2\t3\n8/2 0 1 0 2 1\n0 3 1 5 0 1.0"]
)
def test_lrsnashs_layout_is_read(text, load):
    assert load(text).payoffs.tolist() == PAYOFFS


def test_lrsnashs_layout_is_written(written):
    assert written(gamut.Game(PAYOFFS), "lrs").decode() == TWO_MATRICES
    assert written(gamut.Game([[[0.1, 1 / 3]], [[-2, 2.5]]]), "lrs").decode() == "1 2\n\n1/10 1/3\n\n-2 5/2\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TWO_MATRICES[:-2], "lrsnash's layout, a game of 2 x 3 needs 12 numbers, but the file has 11"),
        ("2 2\n\n1 2\n3 4\n\n5 6\n", "needs 8 numbers, but the file has 6"),
        ("2 3\n\n4 0 1\n0 2 1\n\n0 5\n3 0\n1 1\n", "Line 6.* 2 rows of 3"),
        ("2\n2 2\n1 2 3 4\n5 6 7", "needs 8 numbers, but the file has 7"),
    ],
)
def test_a_wrong_count_is_not_read_as_another_format(text, message, load):
    with pytest.raises(GamutError, match=message):
        load(text)


def test_a_gam_file_may_start_with_two_numbers(load):
    assert load("2 2\n2\n1 2 3 4\n5 6 7 8").payoffs.tolist() == [[[1, 3], [2, 4]], [[5, 7], [6, 8]]]


def test_fractions_fit_lrsnash_and_give_back_the_same_doubles(written, load):
    game = gamut.Game(np.random.default_rng(1).normal(size=(2, 20, 20)) ** 5 + 1e-9)
    text = written(game, "lrs")
    assert max(abs(int(part)) for part in text.replace(b"/", b" ").split()) < 2**63
    assert load(text).payoffs.tolist() == game.payoffs.tolist()


@pytest.mark.parametrize("payoff", [1e19, 1e-30])
def test_a_payoff_that_lrsnash_would_misread_is_refused(payoff, written):
    with pytest.raises(GamutError, match="would misread"):
        written(gamut.Game([[[payoff]], [[1]]]), "lrs")


@pytest.mark.skipif(not shutil.which("lrsnash"), reason="needs lrsnash")
def test_lrsnash_solves_our_file(tmp_path):
    game = make("-g CovariantGame -players 2 -actions 4 6 -r -0.5")
    gamut.write(game, tmp_path / "game.lrs")
    found = equilibria_in(subprocess.run(["lrsnash", tmp_path / "game.lrs"], capture_output=True, text=True).stdout)
    assert len(found) == len(gamut.equilibria(game))
    for profile in found:
        assert gamut.regret(game, [np.array(strategy, dtype=float) for strategy in profile]) < 1e-12


def test_json_may_hold_cells(load):
    game = load('{"cells": [[[4, 0], [0, 3], [1, 1]], [[0, 5], [2, 0], [1, 1]]], "player_names": ["Rose", "Colin"]}')
    assert game.payoffs.tolist() == PAYOFFS
    assert game.player_names == ("Rose", "Colin")
    assert load('{"payoffs": [[[1]], [[2]]], "cells": "my own"}').payoffs.tolist() == [[[1]], [[2]]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"cells": [[1, 2], [3, 4]]}', "one payoff a player"),
        ('{"cells": [[[1, 2], [3]]]}', r"cells\[0\]\[1\] has 1 entries"),
        ('{"cells": [[[1, 2]]], "payoffs": [[[2]], [[1]]]}', "not the same game"),
        ("[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]", '"payoffs".*"cells"'),
    ],
)
def test_unclear_json_is_refused(text, message, load):
    with pytest.raises(GamutError, match=message):
        load(text)


def zipped(name, content):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        file.writestr(name, content)
    return archive.getvalue()


OTHER_FORMATS = {
    "read_bagg": "#BAGG\n2\n2\n0\n1 1\n",
    "read_efg": 'EFG 2 R "" { "A" "B" }\n',
    "read_gbt": '<?xml version="1.0"?>\n<gambit:document version="0.1">',
    "Game Theory Explorer": '<gte version="0.1">\n<strategicForm size="{ 2 2 }">\n3 0\n5 1\n',
    "XML or HTML": "<table><tr><td>3,0</td></tr></table>",
    "LaTeX": "% Made by us\n\\begin{tabular}{cc}\n3,0 & 1,1",
    "polytopes": "cube\nH-representation\nbegin\n2 3 rational\n1 1 0\n1 0 1\nend",
    "numpy.load": b"\x93NUMPY\x01\x00",
    "pickle": pickle.dumps([1]),
    r"\.xls\b": b"\xd0\xcf\x11\xe0\xa1\xb1",
    r"\.ods": zipped("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
    "zip archive": zipped("game.nfg", "NFG"),
    "bzip2": bz2.compress(b"NFG"),
    "xz": lzma.compress(b"NFG"),
    "MATLAB": b"MATLAB 5.0 MAT-file, Platform",
    "PDF": b"%PDF-1.5\n",
}


@pytest.mark.parametrize("name", OTHER_FORMATS)
def test_a_format_that_is_not_read_is_named(name, load):
    with pytest.raises(GamutError, match=name) as raised:
        load(OTHER_FORMATS[name])
    assert "which cannot be read. " in str(raised.value)
