"""An entrant that is a program. It is run as `PROGRAM STEP FOLDER`, in a new folder each time; see docs/turing.md."""

import json
import os
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from gamut.benchmarks.report.tables import csv_lines
from gamut.benchmarks.turing.data.games_file import GAMES_FILE, games_text
from gamut.benchmarks.turing.data.sheets import lines_of
from gamut.benchmarks.turing.data.tidy import PLAYS_FILE, play_lines, read_plays
from gamut.benchmarks.turing.datasets import Dataset, Shape, StageGame
from gamut.core.errors import GamutError, require
from gamut.execution.workers import how_it_ended

Result = TypeVar("Result")

_MODEL = "model"
_TAIL = 200


def _names(count: int) -> list[str]:
    return [f"d{index:06}" for index in range(1, count + 1)]


class Program:
    def __init__(self, words: Sequence[str]) -> None:
        self._words = words
        self._model: bytes | None = None

    def _run(
        self,
        step: str,
        seed: int,
        games: Iterable[StageGame],
        files: Mapping[str, Iterable[bytes]],
        read: Callable[[Path], Result],
    ) -> Result:
        with tempfile.TemporaryDirectory(prefix="gamut-") as name, tempfile.TemporaryFile() as complaints:
            given = {GAMES_FILE: [games_text(games)], "task.json": [json.dumps({"seed": seed}).encode()], **files}
            for file, pieces in (given | ({} if self._model is None else {_MODEL: [self._model]})).items():
                Path(name, file).write_bytes(b"".join(pieces))
            quiet = subprocess.DEVNULL
            status = subprocess.call([*self._words, step, name], stdin=quiet, stdout=quiet, stderr=complaints)
            if status:
                complaints.seek(max(complaints.seek(0, os.SEEK_END) - _TAIL, 0))
                said = " ".join(complaints.read().decode(errors="replace").split())
                raise GamutError(f"the program {how_it_ended(status)}" + f": {said}" * bool(said))
            try:
                return read(Path(name))
            except GamutError as error:
                raise GamutError(str(error).replace(name + os.sep, "its ")) from None

    def fit(self, seed: int, datasets: Sequence[Dataset], **columns: Sequence[int]) -> None:
        def model(folder: Path) -> bytes | None:
            return (folder / _MODEL).read_bytes() if (folder / _MODEL).is_file() else None

        lines = play_lines(list(zip(_names(len(datasets)), datasets, strict=True)), **columns)
        self._model = self._run("fit", seed, (each.game for each in datasets), {"train.csv": lines}, model)

    def play(self, seed: int, shapes: Sequence[Shape]) -> list[Any]:
        named = dict(zip(_names(len(shapes)), shapes, strict=True))
        games = {shape.game.name: shape.game for shape in shapes}
        rows = (
            (name, shape.game.name, pair, length)
            for name, shape in named.items()
            for pair, length in enumerate(shape.rounds.tolist(), start=1)
        )
        files = {"shapes.csv": csv_lines(["dataset_id", "game", "pair", "rounds"], rows)}
        units = self._run("play", seed, games.values(), files, lambda folder: read_plays(folder / PLAYS_FILE, games))
        asked = [(name, shape.game.name) for name, shape in named.items()]
        require(
            [(unit.id, unit.data.game.name) for unit in units] == asked, "it wrote other data sets than shapes.csv's"
        )
        return [unit.data.pairs for unit in units]

    def rate(self, seed: int, datasets: Sequence[Dataset]) -> list[float]:
        names = _names(len(datasets))

        def ratings(folder: Path) -> list[float]:
            lines = list(lines_of(folder / "ratings.csv", {"dataset_id", "p_human"}.issubset, "dataset_id and p_human"))
            found = {line.cells["dataset_id"]: line.cells["p_human"] for line in lines}
            require(len(lines) == len(names) and sorted(found) == names, "it did not rate each data set exactly once")
            try:
                return [float(found[name]) for name in names]
            except ValueError:
                return [np.nan] * len(names)

        lines = play_lines(list(zip(names, datasets, strict=True)))
        return self._run("rate", seed, (each.game for each in datasets), {PLAYS_FILE: lines}, ratings)
