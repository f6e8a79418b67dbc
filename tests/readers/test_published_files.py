"""Files that other people published. GAMUT_WILD names their folder."""

import json
import os
from pathlib import Path

import pytest

import gamut


@pytest.fixture
def wild():
    if "GAMUT_WILD" not in os.environ:
        pytest.skip("set GAMUT_WILD to a folder of published game files")
    return Path(os.environ["GAMUT_WILD"])


def test_published_files_are_read(wild):
    expected_games = json.loads((wild / "formats" / "expected.json").read_text())
    assert expected_games
    for name, expected in expected_games.items():
        game = gamut.read(wild / "formats" / name)
        assert list(game.actions) == expected["actions"], name
        assert game.payoffs.ravel("F").tolist() == expected["payoffs"], name


def test_published_files_are_remade(wild, cli, tmp_path):
    files = [*wild.glob("*.game"), *wild.glob("*.nfg")]
    assert files
    for file in files:
        status, output, _ = cli("regen", file)
        assert status == 0, file
        assert output == "The payoffs match exactly.\n", file
    assert not list(tmp_path.iterdir())
