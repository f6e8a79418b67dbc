import contextlib
import gzip
import json
import os
import pickle
import random
import tracemalloc
from pathlib import Path

import numpy as np
import pytest

import gamut
from gamut import GamutError, GamutWarning
from tests.support import make, quietly

TEXT_FORMATS = [
    "SimpleOutput",
    "TwoPlayerOutput",
    "GambitOutput",
    "GTOutput",
    "DoubleOutput",
    "AGGOutput",
    "JSONOutput",
]
FORMATS = [*TEXT_FORMATS, "NumPyOutput"]
LABELLED = gamut.Game(
    np.arange(12).reshape(2, 2, 3) / 7,
    title='Café "noir" {1}',
    player_names=["Rów", "a\\b"],
    action_names=[["{", 'say "x"'], ["1", "50% & more", "[z]"]],
)
OUTCOMES = """NFG 1 R "Title" {"A" "B"}{{"u" "d"}{"l" "r"}} "A comment"
{{"" 1/3, -2} {"x" .5 5.} {"y" 1e2, 1.0E-4}} 1 2 0 3"""


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game"


@pytest.fixture
def load(file):
    def read(content):
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return gamut.read(file)

    return read


def written(game, file, format):
    quietly(gamut.write, game, file, format)
    return file.read_bytes()


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    "flags",
    [
        "",
        "-normalize -min_payoff -1e-300 -max_payoff 1e300",
        "-int_payoffs -int_mult 1000000000000",
        "-actions 150 120",
    ],
)
def test_round_trips_are_exact(format, flags, file, load):
    game = make(f"-g CovariantGame -players 2 -actions 3 4 -r 0.5 {flags}")
    content = written(game, file, format)
    back = load(content)
    assert np.array_equal(back.payoffs, game.payoffs) and written(back, file, format) == content
    if format != "GTOutput":
        described = [(each.generator, each.params, each.seed, each.command, each.title) for each in (back, game)]
        assert described[0] == described[1]
    assert pickle.loads(pickle.dumps(back)) == game


@pytest.mark.parametrize("format", ["nfg", "json", "npz"])
def test_labels_survive(format, file, load):
    back = load(written(LABELLED, file, format))
    assert (back.title, back.player_names, back.action_names) == (
        LABELLED.title,
        LABELLED.player_names,
        LABELLED.action_names,
    )
    assert b'"A comment"' in written(load(written(load(OUTCOMES), file, format)), file, "nfg")


def test_a_format_without_labels_says_so(file):
    with pytest.warns(GamutWarning, match="no room"):
        gamut.write(LABELLED, file, "gam")


def test_outcome_form(load):
    game = load(OUTCOMES)
    assert game.payoffs.ravel("F").tolist() == [1 / 3, -2, 0.5, 5, 0, 0, 100, 1e-4]
    assert game.action_names == (("u", "d"), ("l", "r"))


VARIANTS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "latin-1": lambda text: text.encode("latin-1"),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n \n")).encode(),
    "gzip": lambda text: gzip.compress(text.encode("utf-16")),
}


@pytest.mark.parametrize("format", TEXT_FORMATS)
@pytest.mark.parametrize("variant", VARIANTS)
def test_how_a_file_was_saved_changes_nothing(format, variant, file, load):
    if (format, variant) == ("JSONOutput", "tabs"):
        pytest.skip("JSON allows no raw tab inside a string")
    game = quietly(make, "-g RandomGame -players 2 -actions 2 3 -f café")
    back = load(VARIANTS[variant](written(game, file, format).decode()))
    assert back == game and back.command == (None if format == "GTOutput" else game.command)


@pytest.mark.parametrize("format", FORMATS)
def test_a_truncated_file_is_refused_unless_only_last_digits_are_lost(format, file, load):
    game = make("-g RandomGame -players 2 -actions 2")
    content = written(game, file, format)
    for length in range(len(content)):
        with contextlib.suppress(GamutError):
            back = quietly(load, content[:length])
            assert np.array_equal(back.payoffs.ravel("F")[:-1], game.payoffs.ravel("F")[:-1]), length


def test_a_last_number_that_may_be_cut_short_warns(file, load):
    with pytest.warns(GamutWarning, match="cut short"):
        load(written(make("-g Chicken"), file, "nfg")[:-5])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("hello", "not a game file"),
        ('NFG 1 R "" {"a" "b"} {2 2}\n1 2 3 4 5 6 7', r"Line 2, column 14: .* needs 8 numbers, but the file has 7"),
        ('NFG 1 R "" {"a" "b"} {2 2}\n1 2 3 4 5 6 7 8\n9', r"Line 3, column 1: .* needs 8 numbers, but the file has 9"),
        ('NFG 1 R "" {"a" "b"} {99999 99999} 1 2', "needs 19,999,600,002 numbers, but the file has 2"),
        ('NFG 1 R "" {"a" "b"} {1 1} 1 NaN', "Entry 2 is 'NaN'"),
        ('NFG 1 R "" {"a" "b"} {1 1} 1,5 2', "no commas"),
        ('NFG 1 R "" {"a" "b"} {1 1} 1/0 2', "Entry 1"),
        ('NFG 1 R "" {"a" "b"} {1} 1', "2 players, and actions for 1"),
        ('NFG 1 R "" {"a" "b"} {1 1} {{"" 1 2}} 2', "outcomes are 0..1"),
        ('NFG 1 R "" {"a" "b"} {1 1} {{"" 1}} 1', "1 payoffs for 2 players"),
        ('NFG 1 R "" {"a" "b"} {1 1} 1 2\n' + "=" * 40 + "\n2 1 1 1 3", "different games"),
        ("2 2 0 1 2", "number of actions"),
        ("[1 1] : [1 2 2]\n[1] : [3 4]", "Line 1.*3 payoffs, for 2 players"),
        ("[1 1] : [1 2]\n[2 2] : [3 4]", "4 profiles, but the file lists 2"),
        ("# Actions: 2 1\n[1 1] : [1 2]\n[1 1] : [3 4]", r"\[2 1\] is missing"),
        ("# Actions: 2 1\n[1 1] : [1 2]\n[1 2] : [3 4]", "Line 3.*no such profile"),
        ("(1, 2) (3, 4)\n(5, 6)", "Line 2.*1 cells.*2 columns"),
        ('{"payoffs": [[[1, 2]], [[3]]]}', r"payoffs\[1\]\[0\] has 1 entries"),
        ('{"payoffs": [[[1]], [[true]]]}', "not a number"),
        ('{"payoffs": [[[1]], [[2]]], "version": 2}', "later version"),
        ("#AGG\n2 2 0 2 2 0 1 0 1 2 0 1 2 0 1 0 1 2 0 3", "needs 2 payoffs, but the file ends after 1"),
        ("#AGG\n2 2 0 2 2 0 1 0 1 2 0 1 2 0 1 0 1 2 0 3 4 5", "Expected the end"),
        ("#AGG\n2 1 0 1 1 0 0 1 0 1 1 [1] 5", r"no payoff for \[2\]"),
    ],
)
def test_errors_name_the_place_and_the_counts(content, message, load):
    with pytest.raises(GamutError, match=message):
        load(content)


def test_an_archive_of_objects_is_not_unpickled(tmp_path):
    np.savez(tmp_path / "g.npz", payoffs=np.array([print], dtype=object))
    with pytest.raises(GamutError, match="objects"):
        gamut.read(tmp_path / "g.npz")


@pytest.mark.parametrize("format", [*FORMATS, "outcomes", "congestion"])
def test_damaged_files_give_a_game_or_a_short_error(format, file, load):
    """GAMUT_FUZZ_CASES sets the number of cases."""
    if format == "congestion":
        original = written(make("-g CongestionGame -players 3 -facilities 2 -random_params"), file, "agg")
    else:
        original = (
            OUTCOMES.encode() if format == "outcomes" else written(make("-g RandomZeroSum -actions 2"), file, format)
        )
    rng = random.Random(format)
    pieces = [
        *(bytes([byte]) for byte in b'{}[](),:"\\#/-.e0129 \n\r\0\xff'),
        b"99999999",
        b"1e999",
        b"NaN",
        b"13",
        b"",
    ]
    for _ in range(int(os.environ.get("GAMUT_FUZZ_CASES", 250))):
        content = original
        for _ in range(rng.randint(1, 3)):
            place = rng.randrange(len(content) + 1)
            content = content[:place] + rng.choice(pieces) + content[place + rng.choice([0, 1, 1, 5]) :]
        try:
            game = quietly(load, content)
            assert np.isfinite(game.payoffs).all() and str(game)
        except GamutError as error:
            assert len(str(error)) < 600


@pytest.mark.parametrize("format", ["GambitOutput", "SimpleOutput", "GTOutput"])
def test_reading_takes_little_memory(format, file):
    game = gamut.generate("RandomGame", players=15, actions=2, seed=1)
    gamut.write(game, file, format)
    tracemalloc.start()
    gamut.read(file)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 5 * game.payoffs.nbytes


@pytest.fixture
def wild():
    if "GAMUT_WILD" not in os.environ:
        pytest.skip("set GAMUT_WILD to a folder of published game files")
    return Path(os.environ["GAMUT_WILD"])


def test_published_files(wild):
    expected = json.loads((wild / "formats" / "expected.json").read_text())
    assert expected
    for name, game in expected.items():
        read = gamut.read(wild / "formats" / name)
        assert (list(read.actions), read.payoffs.ravel("F").tolist()) == (game["actions"], game["payoffs"]), name


def test_published_files_are_remade(wild, cli, tmp_path):
    files = [*wild.glob("*.game"), *wild.glob("*.nfg")]
    assert files and all(cli("regen", file)[:2] == (0, "The payoffs match exactly.\n") for file in files)
    assert not list(tmp_path.iterdir())
