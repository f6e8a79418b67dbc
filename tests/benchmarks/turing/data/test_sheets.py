import pytest

from gamut import GamutError
from gamut.benchmarks.turing.data.sheets import lines_of, whole_number

SHEET = "Pair;Action\r\n1;Coopérer\r\n"


def cells_in(path):
    return [line.cells for line in lines_of(path, {"pair", "action"}.issubset, "pair and action")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_a_sheet_keeps_its_accents(encoding, tmp_path):
    (tmp_path / "plays.csv").write_bytes(SHEET.encode(encoding))
    assert cells_in(tmp_path / "plays.csv") == [{"pair": "1", "action": "Coopérer"}]


def test_an_unknown_encoding_is_refused_with_the_name_of_the_file(tmp_path):
    (tmp_path / "plays.csv").write_bytes(SHEET.encode("utf-32"))
    with pytest.raises(GamutError, match=r"plays\.csv .*UTF-8"):
        cells_in(tmp_path / "plays.csv")


@pytest.mark.parametrize("text", ["12", "+12", "12.0", "12,00", "1.2E+01", "1.200000000000000000e+01"])
def test_spellings_of_a_whole_number(text):
    assert whole_number(text) == 12


@pytest.mark.parametrize("text", ["", "-1", "1.5", "1,000", "1.000", "1.25E+01", "1e5", "1E+15"])
def test_fractions_ambiguous_numbers_and_codes_are_not_whole_numbers(text):
    assert whole_number(text) is None
