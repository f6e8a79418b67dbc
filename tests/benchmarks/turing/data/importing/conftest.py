import json
from pathlib import Path

import pytest

from tests.benchmarks.turing.support import GAMES, summary


class Importer:
    """Imports the text of an export, with the Prisoner's Dilemma in games.json."""

    def __init__(self, cli):
        self._cli = cli
        self._runs = 0
        Path("games.json").write_text(json.dumps(GAMES))

    def _run(self, text, flags, file):
        self._runs += 1
        self.folder = Path(f"data{self._runs}")
        if text is not None:
            Path(file).write_text(text, encoding="utf-8")
        status, self.output, error = self._cli(f"turing import {file} --out {self.folder} {flags}")
        return status, error

    def run(self, text, flags, file="export.csv"):
        status, error = self._run(text, flags, file)
        assert status == 0, error

    def pairs(self, text, flags="", file="export.csv"):
        """Each session's pairs, as `CD DD` for the rounds (C, D) and (D, D)."""
        self.run(text, f"--action move --tables games.json {flags}", file)
        return {
            session: [" ".join("CD"[row] + "CD"[column] for row, column in pair) for pair in pairs]
            for session, pairs in summary(self.folder)
        }

    def error(self, text, flags="", file="export.csv"):
        status, error = self._run(text, f"--action move --tables games.json {flags}", file)
        assert status == 1
        assert not self.folder.exists()
        return error


@pytest.fixture
def importer(cli):
    return Importer(cli)
