"""A damaged file gets a short error that names the place."""

import contextlib
import os
import random

import numpy as np
import pytest

import gamut
from gamut import GamutError, GamutWarning
from tests.readers.support import FORMATS, OUTCOME_FORM
from tests.support import make, quietly

FUZZ_CASES = int(os.environ.get("GAMUT_FUZZ_CASES", 250))
STRAY_BYTES = [bytes([byte]) for byte in b'{}[](),:"\\#/-.e0129 \n\r\0\xff']
STRAY_PIECES = [*STRAY_BYTES, b"99999999", b"1e999", b"NaN", b"13", b""]


def all_but_the_last_payoff(game):
    return game.payoffs.ravel("F")[:-1].tolist()


@pytest.mark.parametrize("format", FORMATS)
def test_a_truncated_file_is_refused_unless_only_last_digits_are_lost(format, written, load):
    game = make("-g RandomGame -players 2 -actions 2")
    content = written(game, format)
    for length in range(len(content)):
        with contextlib.suppress(GamutError):
            back = quietly(load, content[:length])
            assert all_but_the_last_payoff(back) == all_but_the_last_payoff(game), length


def test_a_last_number_that_may_be_cut_short_warns(written, load):
    content = written(make("-g Chicken"), "nfg")
    with pytest.warns(GamutWarning, match="cut short"):
        load(content[:-5])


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
        ('{"payoffs": [[[1]], [[2]]], "version": 3}', "later version"),
        ('{"payoffs": [[[1]], [[2]]], "version": "1"}', "version of the file is '1', but must be a number"),
        ('NFG 1 R "été" x', "Line 1, column 15: Expected {"),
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


def damaged(content, rng):
    """The content with up to three stray pieces, each of which may overwrite a few bytes."""
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(content) + 1)
        piece = rng.choice(STRAY_PIECES)
        end = start + rng.choice([0, 1, 1, 5])
        content = content[:start] + piece + content[end:]
    return content


@pytest.mark.parametrize("sample", [*FORMATS, "outcomes", "congestion"])
def test_damaged_files_give_a_game_or_a_short_error(sample, written, load):
    if sample == "outcomes":
        original = OUTCOME_FORM.encode()
    elif sample == "congestion":
        original = written(make("-g CongestionGame -players 3 -facilities 2 -random_params"), "agg")
    else:
        original = written(make("-g RandomZeroSum -actions 2"), format=sample)

    rng = random.Random(sample)
    for _ in range(FUZZ_CASES):
        try:
            game = quietly(load, damaged(original, rng))
            assert np.isfinite(game.payoffs).all()
            assert str(game)
        except GamutError as error:
            assert len(str(error)) < 600
