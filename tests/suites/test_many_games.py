import json
import os
import signal
import subprocess
import time

import numpy as np
import pytest

import gamut
from gamut.core.locking import sole_writer
from gamut.suites.definition import build_suite, built_in_suites
from tests.support import GAMUT

SUITE = """
instances = 3
sizes = ["2x3", "3x2,3,2"]
distributions = ["RandomGame", { name = "../r=.5", game = "CovariantGame", r = 0.5 }, { game = "Chicken", sizes = [] }]
"""


def entries(folder):
    return [json.loads(line) for line in (folder / "manifest.jsonl").read_text().splitlines()]


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_sampled_games_are_independent_and_stand_alone():
    games = list(gamut.sample("RandomGame", 300, players=2, actions=2, seed=1))
    first = np.array([game.payoffs[0, 0, 0] for game in games])
    assert 52 < first.std() < 63 and abs(np.corrcoef(first[1:], first[:-1])[0, 1]) < 0.2
    assert max(game.seed for game in games) < 2**48
    assert np.array_equal(gamut.from_args(games[7].command).payoffs, games[7].payoffs)


def test_what_a_sampled_seed_depends_on():
    def seed(name="CovariantGame", **keywords):
        return next(gamut.sample(name, 10**12, **{"players": 2, "actions": 2, "r": 1, "seed": 1} | keywords)).seed

    assert seed() == seed(actions=[2, 2], r=1.0, normalize=(0, 1), int_payoffs=True)
    assert len({seed(), seed(seed=2), seed(r=0.5), seed(actions=3), seed("RandomGame", r=None)}) == 5


def test_a_bad_sample_is_refused_at_once():
    for count, keywords in ((-1, {}), (2.5, {}), (1, {"players": 3})):
        with pytest.raises(gamut.GamutError):
            gamut.sample("Chicken", count, **keywords)


def test_count_writes_the_sampled_games_and_each_header_remakes_one(cli, tmp_path):
    assert cli("-g RandomGame -players 2 -actions 3 -count 3 -dir a/b -random_seed 5 -output GambitOutput")[0] == 0
    written = sorted((tmp_path / "a" / "b").iterdir())
    assert [file.name for file in written] == [f"RandomGame-000{index}.nfg" for index in range(3)]
    assert list(map(gamut.read, written)) == list(gamut.sample("RandomGame", 3, players=2, actions=3, seed=5))
    assert "earlier batch" in cli("-g RandomGame -players 2 -actions 3 -count 1 -dir a/b -output GambitOutput")[2]
    line = written[1].read_text().split("Cmd Line:\t")[1].split("\n")[0]
    assert cli(line, "-f", "again")[0] == 0 and gamut.read("again") == gamut.read(written[1])


@pytest.mark.parametrize("flags", ["-count 0", "-dir x", "-count 2 -f x", "-count 2 -dir x -players 3"])
def test_bad_batches(flags, cli, tmp_path):
    assert cli(f"-g Chicken {flags}")[0] == 1 and not list(tmp_path.iterdir())


def test_a_suite_is_written_verified_repaired_and_extended(cli, tmp_path):
    (tmp_path / "s.toml").write_text(SUITE, encoding="utf-8-sig")
    status, _, notes = cli("suite s.toml --out a --jobs 2")
    assert status == 0 and notes.startswith("15 games as GambitOutput: up to about")
    for entry in entries(tmp_path / "a"):
        game = gamut.read(tmp_path / "a" / entry["file"])
        assert game == gamut.from_args(entry["command"]) and game.seed == entry["seed"]
        assert gamut.classify(game) == entry["properties"] and game.payoffs.min() == 0
    assert cli("suite s.toml --out b --jobs 1")[0] == 0 and files(tmp_path / "a") == files(tmp_path / "b")

    (tmp_path / "a/2x3/RandomGame-0001.nfg").write_text("changed")
    (tmp_path / "a/own/Chicken-0002.nfg").unlink()
    status, faults, _ = cli("suite --verify --out a")
    assert (status, faults) == (1, "2x3/RandomGame-0001.nfg: changed\nown/Chicken-0002.nfg: missing\n")
    assert "Wrote 2 games" in cli("suite s.toml --out a")[2] and files(tmp_path / "a") == files(tmp_path / "b")
    assert "Wrote 5 games" in cli("suite s.toml --out a --instances 4")[2]
    assert cli("suite s.toml --out a --verify")[:2] == (0, "All 20 games match the manifest.\n")
    assert all("another seed" in cli(f"suite s.toml --out a {flag}")[2] for flag in ("--seed 1", "--format gam"))
    assert all(cli(f"suite {other} --out a --verify")[0] == 1 for other in ("quick", "s.toml --instances 5"))
    (tmp_path / "a/suite.json").unlink()
    assert "another seed" in cli("suite s.toml --out a --seed 1")[2]
    with sole_writer(tmp_path / "a"):
        assert "Another process" in cli("suite s.toml --out a")[2]


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_a_killed_suite_resumes(cli, tmp_path):
    manifest = tmp_path / "a" / "manifest.jsonl"
    with subprocess.Popen([*GAMUT, "suite", "quick", "--out", "a"], stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not (manifest.exists() and manifest.stat().st_size):
            time.sleep(0.005)
        process.send_signal(signal.SIGKILL)
    with manifest.open("a") as journal:
        journal.write('{"file": "cut sho')
    assert cli("suite --verify --out a")[0] == 1
    assert "there already" in cli("suite quick --out a")[2]
    assert len(entries(tmp_path / "a")) == 60 and cli("suite --verify --out a")[0] == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "needs a list of distributions"),
        ("distributions = [", "not valid TOML"),
        ('distributions = ["Chicken"]\ninstance = 3', "Did you mean instances"),
        ('distributions = ["Chicken"]\ninstances = 0', "instances must be"),
        ('distributions = ["Chicken"]\nsizes = ["3x2"]', "Chicken at 3x2: Chicken always has 2 players"),
        ('distributions = ["Chicken"]\nsizes = [2]', "PLAYERSxACTIONS"),
        ('distributions = ["Chicken", "Chicken"]', "twice"),
        ("distributions = [3]", "A distribution is a name"),
        ('distributions = ["RandomGame"]\nsizes = ["40x2"]', "would hold"),
        ('distributions = ["RandomGame"]\nsizes = ["18x2"]\ninstances = 999999999', "free"),
    ],
)
def test_bad_suites(text, message, cli, tmp_path):
    (tmp_path / "s.toml").write_text(text)
    status, _, error = cli("suite s.toml --out a")
    assert status == 1 and message in error


def test_the_built_in_suites():
    cells = {name: len(build_suite(definition).cells) for name, definition in built_in_suites().items()}
    assert cells == {
        "paper-18x2": 22,
        "paper-2x150": 25,
        "paper-2x300": 25,
        "paper-6x5": 22,
        "paper-learning": 13,
        "quick": 12,
    }
