import json
import os
import signal
import subprocess
import time

import pytest

import gamut
from gamut.core.locking import sole_writer
from gamut.execution.workers import CallFailed
from gamut.suites import writing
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


def status_of(cli, line):
    status, _, _ = cli(line)
    return status


def notes_of(cli, line):
    _, _, notes = cli(line)
    return notes


def test_a_suite_is_written_verified_repaired_and_extended(cli, tmp_path):
    (tmp_path / "s.toml").write_text(SUITE, encoding="utf-8-sig")
    status, _, notes = cli("suite s.toml --out a --jobs 2")
    assert status == 0
    assert notes.startswith("15 games as GambitOutput: up to about")
    for entry in entries(tmp_path / "a"):
        game = gamut.read(tmp_path / "a" / entry["file"])
        assert game == gamut.from_args(entry["command"])
        assert game.seed == entry["seed"]
        assert gamut.classify(game) == entry["properties"]
        assert game.payoffs.min() == 0
    assert status_of(cli, "suite s.toml --out b --jobs 1") == 0
    assert files(tmp_path / "a") == files(tmp_path / "b")

    # Damage is found, and then repaired.
    (tmp_path / "a/2x3/RandomGame-0001.nfg").write_text("changed")
    (tmp_path / "a/own/Chicken-0002.nfg").unlink()
    status, faults, _ = cli("suite --verify --out a")
    assert (status, faults) == (1, "2x3/RandomGame-0001.nfg: changed\nown/Chicken-0002.nfg: missing\n")
    assert "Wrote 2 games" in notes_of(cli, "suite s.toml --out a")
    assert files(tmp_path / "a") == files(tmp_path / "b")

    # More instances extend the suite.
    assert "Wrote 5 games" in notes_of(cli, "suite s.toml --out a --instances 4")
    status, output, _ = cli("suite s.toml --out a --verify")
    assert (status, output) == (0, "All 20 games match the manifest.\n")

    # The folder takes no other suite, and no second writer.
    for flag in ("--seed 1", "--format gam"):
        assert "another seed" in notes_of(cli, f"suite s.toml --out a {flag}")
    for other in ("quick", "s.toml --instances 5"):
        assert status_of(cli, f"suite {other} --out a --verify") == 1
    (tmp_path / "a/suite.json").unlink()
    assert "another seed" in notes_of(cli, "suite s.toml --out a --seed 1")
    with sole_writer(tmp_path / "a"):
        assert "Another process" in notes_of(cli, "suite s.toml --out a")


def test_classifying_can_be_left_out_and_added_later(cli, tmp_path):
    (tmp_path / "s.toml").write_text(SUITE)
    cli("suite s.toml --out whole --instances 40 --jobs 1")
    assert "Wrote 200 games" in notes_of(cli, "suite s.toml --out a --instances 40 --no-classify")
    assert not any("properties" in entry for entry in entries(tmp_path / "a"))
    assert status_of(cli, "suite --verify --out a") == 0
    assert "Wrote 200 games" in notes_of(cli, "suite s.toml --out a --instances 40")
    assert "Wrote 0 games" in notes_of(cli, "suite s.toml --out a --instances 40 --no-classify")
    assert files(tmp_path / "a") == files(tmp_path / "whole")


def test_a_game_that_ends_its_worker_takes_no_other_with_it(tmp_path):
    class FragileWorker:
        def call(self, function, task):
            if 2 in task.entries:
                raise CallFailed("error", "killed")
            return function(task)

    suite = build_suite({"distributions": ["Chicken"], "instances": 20})
    (tmp_path / "own").mkdir()
    task = next(writing._tasks(tmp_path, suite, {}, jobs=1, classifies=False))
    failures = [result.failure for result in writing._job(task, FragileWorker())]
    assert failures == [None, None, "own/Chicken-0002.nfg: killed", None, None]


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_a_killed_suite_resumes(cli, tmp_path):
    manifest = tmp_path / "a" / "manifest.jsonl"
    with subprocess.Popen([*GAMUT, "suite", "quick", "--out", "a"], stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not (manifest.exists() and manifest.stat().st_size):
            time.sleep(0.005)
        process.send_signal(signal.SIGKILL)
    with manifest.open("a") as journal:
        journal.write('{"file": "cut sho')
    assert status_of(cli, "suite --verify --out a") == 1
    assert "there already" in notes_of(cli, "suite quick --out a")
    assert len(entries(tmp_path / "a")) == 60
    assert status_of(cli, "suite --verify --out a") == 0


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
    assert status == 1
    assert message in error


def test_the_built_in_suites():
    cells = {name: len(build_suite(definition).cells) for name, definition in built_in_suites().items()}
    assert cells == {
        "approximate": 17,
        "compact-large": 23,
        "compact-quick": 9,
        "ordinal-2x2": 144,
        "paper-18x2": 22,
        "paper-2x150": 25,
        "paper-2x300": 25,
        "paper-6x5": 22,
        "paper-learning": 13,
        "quick": 12,
    }


@pytest.mark.parametrize("format", ["json", "npz", "agg"])
def test_the_disk_estimate_is_right_for_compact_games(format, cli, tmp_path):
    games = '"PolymatrixGame-Road", "GraphicalGame-Road", "UniformLEG-RG", "CongestionGame"'
    (tmp_path / "s.toml").write_text(f'distributions = [{games}]\nsizes = ["3x3", "40x3"]\ninstances = 6')
    status, _, errors = cli(f"suite s.toml --out out --jobs 1 --format {format}")
    number, unit = errors.partition("up to about ")[2].split()[:2]
    written = sum(file.stat().st_size for file in (tmp_path / "out").glob("*/*"))
    assert status == 0
    assert float(number) * {"kB": 1e3, "MB": 1e6}[unit] == pytest.approx(written, rel=0.1)


def test_a_compact_suite_is_refused_in_a_format_that_needs_tables(cli):
    status, _, errors = cli("suite compact-quick --dry-run --format nfg")
    assert status == 1
    assert "JSON or .npz" in errors
