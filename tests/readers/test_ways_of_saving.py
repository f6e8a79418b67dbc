"""A file reads the same however it was saved, or gets a message that says why not."""

import gzip

import pytest

from gamut import GamutError
from tests.readers.support import LABELLED, TEXT_FORMATS
from tests.support import make, quietly

WAYS_OF_SAVING = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16, big-endian": lambda text: ("\N{BYTE ORDER MARK}" + text).encode("utf-16-be"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "utf-16 without a mark, little-endian": lambda text: text.encode("utf-16-le"),
    "latin-1": lambda text: text.encode("latin-1"),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n \n")).encode(),
    "gzip": lambda text: gzip.compress(text.encode("utf-16")),
}


@pytest.fixture
def game():
    """Its header holds a letter beyond ASCII."""
    return quietly(make, "-g RandomGame -players 2 -actions 2 3 -f café")


@pytest.mark.parametrize("format", TEXT_FORMATS)
@pytest.mark.parametrize("way", WAYS_OF_SAVING)
def test_how_a_file_was_saved_changes_nothing(format, way, game, written, load):
    if (format, way) == ("JSONOutput", "tabs"):
        pytest.skip("JSON allows no raw tab inside a string")
    save = WAYS_OF_SAVING[way]
    back = quietly(load, save(written(game, format).decode()))
    assert back == game
    assert back.command == (None if format == "GTOutput" else game.command)


@pytest.mark.parametrize("format", ["nfg", "json"])
def test_latin_1_keeps_its_labels(format, written, load):
    back = load(written(LABELLED, format).decode().encode("latin-1"))
    assert back.title == LABELLED.title
    assert back.player_names == LABELLED.player_names


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_utf_32_is_refused_with_the_cure(format, game, written, load):
    with pytest.raises(GamutError, match="Save it again as UTF-8"):
        load(written(game, format).decode().encode("utf-32"))


def test_a_header_with_no_break_spaces_keeps_its_recipe(game, written, load):
    text = written(game, "SimpleOutput").decode()
    back = load(text.replace("# ", "#\N{NO-BREAK SPACE}").replace("seed:\t", "seed:\N{NO-BREAK SPACE}"))
    assert back.title == game.title
    assert back.command == game.command


def test_json_may_write_whole_numbers_with_a_point(load):
    game = load('{"version": 1.0, "actions": [1.0, 1.0], "payoffs": [[[1.0]], [[2.0]]]}')
    assert game.payoffs.tolist() == [[[1]], [[2]]]
