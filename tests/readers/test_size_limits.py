"""A reader refuses what is too large before it takes the memory."""

import gzip
import io
import tracemalloc
import zipfile

import numpy as np
import pytest

import gamut
from gamut import GamutError
from tests.readers.support import FORMATS
from tests.support import make, write_workbook

MEGABYTE = 1 << 20


def refusal_and_peak(file, **options):
    tracemalloc.start()
    try:
        with pytest.raises(GamutError) as raised:
            gamut.read(file, **options)
        return str(raised.value), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("filling", [b" ", b"0 "])
@pytest.mark.parametrize(
    ("opening", "most_megabytes"),
    [
        (b'NFG 1 R "" {"a" "b"} {2 2}\n', 60),
        (b"2\n2 2\n", 60),
        (b"2 2\n\n1 2\n", 60),
        (b"# Actions: 2 2\n[1 1] : [", 60),
        (b'{"actions": [2, 2], "payoffs": [', 60),
        (b'NFG 1 R "', 250),
        (b"#AGG\n", 250),
        (b"", 250),
    ],
)
def test_gzip_is_unpacked_no_further_than_its_header_allows(opening, most_megabytes, filling, tmp_path):
    # Members that follow each other are one stream, here of 2 GB or more.
    (tmp_path / "game.gz").write_bytes(gzip.compress(opening) + gzip.compress(filling * MEGABYTE) * 2000)
    message, peak = refusal_and_peak(tmp_path / "game.gz")
    assert "unzip it first" in message
    assert peak < most_megabytes * MEGABYTE


def test_a_header_that_declares_a_huge_game_does_not_excuse_empty_space(tmp_path):
    header = gzip.compress(b'NFG 1 R "" { "a" "b" } { 10000 10000 }')
    (tmp_path / "game.gz").write_bytes(header + gzip.compress(b" " * MEGABYTE) * 2000)
    message, peak = refusal_and_peak(tmp_path / "game.gz")
    assert "hardly any numbers" in message
    assert peak < 300 * MEGABYTE


@pytest.mark.slow
@pytest.mark.parametrize("format", ["nfg", "gam", "json", "game"])
def test_a_large_game_that_compresses_well_is_read(format, tmp_path, written):
    game = make("-g RandomGame -players 2 -actions 900 -normalize -min_payoff 0.1 -max_payoff 0.1000000001")
    text = written(game, format)
    assert len(text) > 20 * MEGABYTE
    (tmp_path / "game.gz").write_bytes(gzip.compress(text, compresslevel=1))
    assert gamut.read(tmp_path / "game.gz") == game


@pytest.mark.parametrize("format", [*FORMATS, "csv", "lrs"])
def test_the_size_limit_is_exact(format, tmp_path):
    gamut.write(make("-g RandomGame -players 2 -actions 5"), tmp_path / "game", format)
    assert gamut.read(tmp_path / "game", size_limit=50).actions == (5, 5)
    with pytest.raises(GamutError, match="above the limit of 49"):
        gamut.read(tmp_path / "game", size_limit=49).payoffs  # noqa: B018


@pytest.mark.parametrize("format", ["JSONOutput", "TwoPlayerOutput", "SimpleOutput", "GambitOutput", "LrsOutput"])
def test_numbers_past_the_limit_are_not_parsed(format, tmp_path):
    gamut.write(gamut.Game(np.full((2, 500, 500), 1000)), tmp_path / "game", format)
    message, peak = refusal_and_peak(tmp_path / "game", size_limit=1000)
    assert "above the limit" in message
    assert peak < 4 * (tmp_path / "game").stat().st_size


def test_an_archives_one_huge_item_is_refused(tmp_path):
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(header, {"descr": "<U500000000", "fortran_order": False, "shape": ()})
    with zipfile.ZipFile(tmp_path / "game.npz", "w") as archive:
        archive.writestr("description.npy", header.getvalue())
    assert "would take 2 GB" in refusal_and_peak(tmp_path / "game.npz")[0]


def test_a_workbook_that_unpacks_too_far_is_refused(tmp_path):
    write_workbook(tmp_path / "game.xlsx", Game=[["3,0"]])
    with (
        zipfile.ZipFile(tmp_path / "game.xlsx", "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/sharedStrings2.xml", "w") as member,
    ):
        for _ in range(250):
            member.write(b" " * MEGABYTE)
    message, peak = refusal_and_peak(tmp_path / "game.xlsx")
    assert "Save its table as CSV" in message
    assert peak < 10 * MEGABYTE
