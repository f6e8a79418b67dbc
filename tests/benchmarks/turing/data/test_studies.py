"""Downloading and converting the published studies, always from a local mirror."""

import csv
import hashlib
import json
import sys

import numpy as np
import pytest

from gamut.benchmarks.turing.data import studies
from gamut.benchmarks.turing.data.tidy import read_tidy
from tests.benchmarks.turing.support import from_environment, human_data, summary

RAW = b"session,round,player,opponent,action_player,action_opponent\nm,1,a,b,C,D\nm,1,b,a,D,C\n"
PINNED = studies.PinnedFile("A & B/fix.csv", hashlib.sha256(RAW).hexdigest(), len(RAW))


@pytest.fixture
def cached(tmp_path, monkeypatch):
    """Makes montero2022 a study of one small file, and gives that file's place in the cache."""
    monkeypatch.setattr(studies, "pinned_files", lambda name: [PINNED])
    return tmp_path / "cache" / "turing" / "raw" / "montero2022" / PINNED.path


@pytest.fixture
def served(tmp_path):
    """That file's place in the folder `site`."""
    path = tmp_path / "site" / studies.STUDIES["montero2022"].source / PINNED.path
    path.parent.mkdir(parents=True)
    return path


@pytest.mark.parametrize("scheme", ["http", "file"])
def test_a_study_is_downloaded_checked_and_credited(scheme, mirror, cached, served, tmp_path, cli):
    mirror(tmp_path / "site", scheme)
    status, _, error = cli("turing fetch montero2022")
    assert status == 1
    assert f"save it as {cached}" in error
    assert "A%20%26%20B/fix.csv" in error

    served.write_bytes(RAW.replace(b"C,D", b"D,D"))
    _, _, error = cli("turing fetch montero2022")
    assert "wrong sha256" in error
    assert not cached.exists()

    served.write_bytes(RAW)
    status, output, _ = cli("turing fetch montero2022")
    assert status == 0
    assert "Montero-Porras" in output
    assert "Licence: none stated" in output
    assert list(cached.parent.iterdir()) == [cached]
    assert cached.stat().st_mode == served.stat().st_mode

    served.unlink()
    assert summary(studies.fetch("montero2022", again=True)) == [("montero-s01", [[[0, 1]]])]


def test_a_damaged_file_in_the_cache_is_named_and_replaced(mirror, cached, served, tmp_path, cli):
    cached.parent.mkdir(parents=True)
    cached.write_bytes(b"damaged")
    mirror(tmp_path / "site")
    _, _, error = cli("turing fetch montero2022")
    assert "The file that is there now has the wrong sha256" in error
    served.write_bytes(RAW)
    studies.fetch("montero2022")
    assert cached.read_bytes() == RAW


def test_only_a_download_needs_pooch(cached, monkeypatch, cli):
    monkeypatch.setitem(sys.modules, "pooch", None)
    status, _, error = cli("turing fetch montero2022")
    assert status == 1
    assert 'needs pooch. Run: pip install ".[bench]"' in error

    cached.parent.mkdir(parents=True)
    cached.write_bytes(RAW)
    status, _, _ = cli("turing fetch montero2022")
    assert status == 0

    cached.unlink()
    assert summary(studies.fetch("montero2022")) == [("montero-s01", [[[0, 1]]])]


def dataset_of(line):
    dataset_id, _, _ = line.partition(",")
    return dataset_id


@pytest.mark.parametrize("name", studies.STUDIES)
def test_the_real_raw_files_give_every_known_line(name, mirror):
    known = human_data() / name
    mirror(from_environment("GAMUT_HUMAN_RAW", "a folder of the studies' raw files, as owner/repository/commit/path"))
    folder = studies.fetch(name)
    known_lines = (known / "plays.csv").read_text().splitlines()
    known_datasets = {dataset_of(line) for line in known_lines}
    lines = (folder / "plays.csv").read_text().splitlines()
    assert [line for line in lines if dataset_of(line) in known_datasets] == known_lines
    assert json.loads((folder / "games.json").read_text()) == json.loads((known / "games.json").read_text())


@pytest.mark.parametrize("name", studies.STUDIES)
def test_real_raw_samples_give_known_pairs(name):
    known = human_data() / name
    text = next(known.glob("raw-sample.*")).read_text()
    # Two converters read the path: one wants a level of conflict at its start, and one a session's code at its end.
    code = next(csv.DictReader(text.splitlines()))["session_code"] if name == "friedman2022" else ""
    converted = list(studies.STUDIES[name].convert({f"high_{code}.csv": text}))
    known_pairs = {(unit.data.game.key, pair.tobytes()) for unit in read_tidy(known) for pair in unit.data.pairs}
    assert converted
    for pair in converted:
        assert (pair.game.key, np.array(pair.actions).tobytes()) in known_pairs
