"""An entrant that is a program. It is run as `PROGRAM STEP FOLDER`, in a new folder each time; see docs/turing.md."""

import contextlib
import json
import math
import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal

from gamut.benchmarks.turing.data.games_file import GAMES_FILE, games_text
from gamut.benchmarks.turing.data.sheets import lines_of
from gamut.benchmarks.turing.data.tidy import PLAYS_FILE, play_lines, read_plays
from gamut.benchmarks.turing.datasets import Dataset, Shape, StageGame
from gamut.core.arrays import Ints
from gamut.core.errors import GamutError, require
from gamut.core.sheets import csv_lines
from gamut.execution.programs import RunningProgram

_MODEL_FILE = "model"


def _anonymous_ids(count: int) -> list[str]:
    return [f"d{number:06}" for number in range(1, count + 1)]


class Program:
    def __init__(self, words: Sequence[str]) -> None:
        self._words = words
        self._model: bytes | None = None

    def fit(self, seed: int, datasets: Sequence[Dataset], **columns: Sequence[int]) -> None:
        named = list(zip(_anonymous_ids(len(datasets)), datasets, strict=True))
        games = [dataset.game for dataset in datasets]
        with self._folder_after("fit", seed, games, {"train.csv": play_lines(named, **columns)}) as folder:
            if (folder / _MODEL_FILE).is_file():
                self._model = (folder / _MODEL_FILE).read_bytes()

    def play(self, seed: int, shapes: Sequence[Shape]) -> list[list[Ints]]:
        """The actions as [data set][pair]."""
        by_id = dict(zip(_anonymous_ids(len(shapes)), shapes, strict=True))
        games = {shape.game.name: shape.game for shape in shapes}
        rows = (
            (dataset_id, shape.game.name, pair, length)
            for dataset_id, shape in by_id.items()
            for pair, length in enumerate(shape.rounds.tolist(), start=1)
        )
        files = {"shapes.csv": csv_lines(["dataset_id", "game", "pair", "rounds"], rows)}
        with self._folder_after("play", seed, games.values(), files) as folder:
            units = read_plays(folder / PLAYS_FILE, games)
        asked = [(dataset_id, shape.game.name) for dataset_id, shape in by_id.items()]
        written = [(unit.id, unit.data.game.name) for unit in units]
        require(written == asked, "it wrote other data sets than shapes.csv's")
        return [unit.data.pairs for unit in units]

    def rate(self, seed: int, datasets: Sequence[Dataset]) -> list[float]:
        ids = _anonymous_ids(len(datasets))
        games = [dataset.game for dataset in datasets]
        files = {PLAYS_FILE: play_lines(list(zip(ids, datasets, strict=True)))}
        with self._folder_after("rate", seed, games, files) as folder:
            lines = list(lines_of(folder / "ratings.csv", {"dataset_id", "p_human"}.issubset, "dataset_id and p_human"))
        ratings = {line.cells["dataset_id"]: line.cells["p_human"] for line in lines}
        require(len(lines) == len(ids) and sorted(ratings) == ids, "it did not rate each data set exactly once")
        try:
            return [float(ratings[dataset_id]) for dataset_id in ids]
        except ValueError:
            return [math.nan] * len(ids)  # The check of every detector's ratings then says what they must be.

    @contextlib.contextmanager
    def _folder_after(
        self,
        step: Literal["fit", "play", "rate"],
        seed: int,
        games: Iterable[StageGame],
        files: Mapping[str, Iterable[bytes]],
    ) -> Iterator[Path]:
        """Run the step in a folder that has these files. The folder lasts for the block."""
        with tempfile.TemporaryDirectory(prefix="gamut-") as name:
            folder = Path(name)
            (folder / GAMES_FILE).write_bytes(games_text(games))
            (folder / "task.json").write_text(json.dumps({"seed": seed}))
            for file, lines in files.items():
                (folder / file).write_bytes(b"".join(lines))
            if self._model is not None:
                (folder / _MODEL_FILE).write_bytes(self._model)
            _run([*self._words, step, name])
            try:
                yield folder
            except GamutError as error:
                # The folder will be gone by the time that anybody reads this.
                raise GamutError(str(error).replace(name + os.sep, "its ")) from None


def _run(command: Sequence[str]) -> None:
    with RunningProgram(command) as program:
        status = program.wait()
    if status:
        raise program.failure(status)
