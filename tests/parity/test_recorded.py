"""Results recorded from GAMUT 1.0.1."""

import json
from pathlib import Path

import numpy as np
import pytest

import gamut
from gamut.functions import FUNCTIONS
from gamut.generators import GAMES
from gamut.graphs import GRAPHS
from gamut.outputters import OUTPUTTERS
from tests.support import quietly


def recorded(name):
    return [json.loads(line) for line in (Path(__file__).parent / "data" / f"{name}.jsonl").read_text().splitlines()]


def for_recorded(name):
    return pytest.mark.parametrize("case", recorded(name), ids=lambda case: " ".join(case["args"])[:70])


@for_recorded("payoffs")
def test_payoffs(case):
    game = quietly(gamut.from_args, case["args"])
    expected = np.array(case["payoffs"], dtype=float)
    assert list(game.actions) == case["actions"]
    np.testing.assert_allclose(game.payoffs.ravel("F"), expected, rtol=1e-9, atol=1e-9 * np.abs(expected).max())


@for_recorded("files")
def test_files_match_to_the_byte(case, cli, tmp_path):
    status, _, _ = cli("", *case["args"])
    assert status == 0
    (file,) = tmp_path.iterdir()
    assert file.read_bytes() == case["text"].encode()


@for_recorded("refusals")
def test_refusals(case, cli, tmp_path):
    status, _, error = cli("", *case["args"])
    assert status == 1, case["why"]
    assert "gamut: error: " in error, case["why"]
    assert not list(tmp_path.iterdir())


def test_the_cases_cover_everything_that_the_java_program_can_make():
    tokens = {token.strip("[]") for case in recorded("payoffs") + recorded("files") for token in case["args"]}
    for registry, count in ((GAMES, 35), (GRAPHS, 11), (FUNCTIONS, 8)):
        names = {name for name, declared in registry.entries().items() if declared.original}
        assert len(names) == count
        assert names - tokens <= {"BAGraph"}  # No game of 1.0.1 accepts it.
    assert len(tokens & set(OUTPUTTERS.entries())) == 6
