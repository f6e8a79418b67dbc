"""The flags -count and -dir."""

import re

import pytest

import gamut


def test_count_writes_the_sampled_games_and_each_header_remakes_one(cli, tmp_path):
    status, _, _ = cli("-g RandomGame -players 2 -actions 3 -count 3 -dir a/b -random_seed 5 -output GambitOutput")
    assert status == 0
    written = sorted((tmp_path / "a" / "b").iterdir())
    assert [file.name for file in written] == [f"RandomGame-000{index}.nfg" for index in range(3)]
    sampled = gamut.sample("RandomGame", 3, players=2, actions=3, seed=5)
    assert [gamut.read(file) for file in written] == list(sampled)

    _, _, notes = cli("-g RandomGame -players 2 -actions 3 -count 1 -dir a/b -output GambitOutput")
    assert "earlier batch" in notes

    _, second, _ = written
    header = re.search(r"Cmd Line:\t(?P<line>.*)", second.read_text())
    status, _, _ = cli(header["line"], "-f", "again")
    assert status == 0
    assert gamut.read("again") == gamut.read(second)


@pytest.mark.parametrize("flags", ["-count 0", "-dir x", "-count 2 -f x", "-count 2 -dir x -players 3"])
def test_bad_batches(flags, cli, tmp_path):
    status, _, _ = cli(f"-g Chicken {flags}")
    assert status == 1
    assert not list(tmp_path.iterdir())
