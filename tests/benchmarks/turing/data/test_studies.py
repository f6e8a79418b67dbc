"""Downloading and converting the published studies, always from a local mirror."""

import functools
import hashlib
import http.server
import json
import threading

import numpy as np
import pytest

from gamut.benchmarks.turing.data import studies
from gamut.benchmarks.turing.data.tidy import read_tidy
from tests.benchmarks.turing.support import from_environment, summary


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """Serves a folder on loopback in place of the studies' host."""
    servers = []

    class Quiet(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *arguments):
            pass

    def serve(folder):
        servers.append(http.server.HTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=folder)))
        threading.Thread(target=servers[-1].serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("GAMUT_DATA_MIRROR", f"http://127.0.0.1:{servers[-1].server_port}")

    monkeypatch.setenv("GAMUT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()


def test_a_study_is_downloaded_checked_and_credited(mirror, tmp_path, monkeypatch, cli):
    raw = b"session,round,player,opponent,action_player,action_opponent\nm,1,a,b,C,D\nm,1,b,a,D,C\n"
    pinned = {"path": "A & B/fix.csv", "sha256": hashlib.sha256(raw).hexdigest(), "bytes": str(len(raw))}
    monkeypatch.setattr(studies, "pinned_files", lambda name: [pinned])
    served = tmp_path / "site" / studies.STUDIES["montero2022"].source / pinned["path"]
    cached = tmp_path / "cache" / "turing" / "raw" / "montero2022" / pinned["path"]
    served.parent.mkdir(parents=True)
    mirror(tmp_path / "site")
    status, _, error = cli("turing fetch montero2022")
    assert status == 1 and f"save it as {cached}" in error and "A%20%26%20B/fix.csv" in error
    served.write_bytes(raw.replace(b"C,D", b"D,D"))
    assert "wrong sha256" in cli("turing fetch montero2022")[2] and not cached.exists()
    served.write_bytes(raw)
    status, output, _ = cli("turing fetch montero2022")
    assert status == 0 and "Montero-Porras" in output and "Licence: none stated" in output
    served.unlink()
    assert summary(studies.fetch("montero2022", again=True)) == [("montero-s01", [[[0, 1]]])]


@pytest.mark.parametrize("name", studies.STUDIES)
def test_the_real_raw_files_give_every_known_line(name, mirror):
    known = from_environment("GAMUT_HUMAN", "a folder of the studies in the tidy form") / name
    mirror(from_environment("GAMUT_HUMAN_RAW", "a folder of the studies' raw files, as owner/repository/commit/path"))
    folder, expected = studies.fetch(name), (known / "plays.csv").read_text().splitlines()
    names = {line.partition(",")[0] for line in expected}
    assert [
        line for line in (folder / "plays.csv").read_text().splitlines() if line.partition(",")[0] in names
    ] == expected
    assert json.loads((folder / "games.json").read_text()) == json.loads((known / "games.json").read_text())


@pytest.mark.parametrize("name", studies.STUDIES)
def test_real_raw_samples_give_known_pairs(name):
    known = from_environment("GAMUT_HUMAN", "a folder of the studies in the tidy form") / name
    text = next(known.glob("raw-sample.*")).read_text()
    code = text.splitlines()[1].split(",")[11] if name == "friedman2022" else ""
    pairs = {(unit.data.game.key, pair.tobytes()) for unit in read_tidy(known) for pair in unit.data.pairs}
    found = list(studies.STUDIES[name].convert({f"high_{code}.csv": text}))
    assert found and all((game.key, np.array(actions).tobytes()) in pairs for _, game, actions in found)
