"""Stored runs hold the checksums of users' code, so these values of an earlier release must never change."""

import pytest

from gamut.execution.fingerprint.released import program_fingerprint
from gamut.execution.user_code import named_code

SOURCE = """
import functools
import os.path

LIMIT = 3
SETTINGS = {}
SETTINGS.update(limit=LIMIT)
SETTINGS["separator"] = os.path.sep


def helper(game):
    return SETTINGS


def solve(game, steps=10):
    return helper(game)


def make(steps):
    def closure(game):
        return steps

    return closure


class Agent:
    def __init__(self, rate=0.5):
        self.rate = rate

    def __call__(self, game):
        return LIMIT

    @staticmethod
    def method(game):
        return None


partial = functools.partial(solve, steps=20)
made = make(5)
instance = Agent(0.25)
anonymous = lambda game: LIMIT
"""
RELEASED = {
    "solve": "sha256 84059344c12efa13",
    "partial": "sha256 d3b70567657e5771",
    "made": "sha256 d3899c79d1975e86",
    "Agent": "sha256 2ee473a3c63e98de",
    "Agent.method": "sha256 256f3b29995729cb",
    "instance": "sha256 2667f62453ec61ea",
    "anonymous": "sha256 4f191ee9b0962136",
}


def checksum_in(folder, source, name):
    file = folder / "mine.py"
    file.write_text(source)
    return named_code(str(file), name, "solver", with_checksum=True).code.checksum.released


@pytest.mark.parametrize("name", RELEASED)
def test_code_keeps_its_released_checksum(tmp_path, name):
    assert checksum_in(tmp_path, SOURCE, name) == RELEASED[name]


def test_comments_and_unrelated_code_do_not_count(tmp_path):
    edited = f"# A comment.\n{SOURCE}\ndef another_solver(game):\n    return None\n"
    assert checksum_in(tmp_path, edited, "solve") == RELEASED["solve"]


def test_a_constant_behind_a_helper_counts(tmp_path):
    edited = SOURCE.replace("LIMIT = 3", "LIMIT = 4")
    assert checksum_in(tmp_path, edited, "solve") != RELEASED["solve"]


def test_a_program_keeps_its_released_checksum(tmp_path):
    script = tmp_path / "solver.R"
    script.write_bytes(b"print(1)")
    output = tmp_path / "output.txt"
    output.write_bytes(b"This is no script.")
    assert program_fingerprint(["no-such-program", str(script), str(output)]) == "sha256 d287bb7f9d15abdc"
    assert program_fingerprint(["no-such-program"]) == "no source"
