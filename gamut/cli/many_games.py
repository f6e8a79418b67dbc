"""`gamut -g NAME -count N -dir DIR`: many games of one distribution."""

import functools
import os
from pathlib import Path

from gamut.catalogue import CATALOGUE
from gamut.cli.console import said_if_interrupted, say, warn
from gamut.core.errors import GamutError, counted
from gamut.core.files import make_folder
from gamut.core.progress import progress_bar
from gamut.generation.build import build
from gamut.generation.sampling import Series
from gamut.generation.spec import GameSpec
from gamut.outputters import Outputter
from gamut.outputters.writing import check_writable, write
from gamut.suites.manifest import file_name

_FEWEST_TO_MEASURE = 100
"""Measuring makes a few games twice, which a small batch would notice."""


def write_many(base: GameSpec, count: int, folder: str, outputter: Outputter) -> None:
    series = Series(base)
    stem = "+".join(base.names or ["Game"])

    def path_of(index: int) -> str:
        return os.path.join(folder, file_name(stem, outputter.ending or ".game", index))

    if count >= _FEWEST_TO_MEASURE and not os.path.exists(path_of(count - 1)):
        _require_space(series, count, folder, outputter)
    replaces_a_batch = os.path.exists(path_of(0))
    warnings: list[str] = []
    with said_if_interrupted(f"{folder} holds only a part of the batch."), progress_bar(count, "games") as bar:
        for index in range(count):
            spec = series.spec(index)
            try:
                built = build(spec, CATALOGUE, functools.partial(check_writable, outputter))
                make_folder(folder)
                write(built.game, path_of(index), outputter.name)
            except GamutError as error:
                if index == 0:
                    raise
                failed = f"Game {index}, with seed {spec.seed}, failed; those before it are written."
                raise GamutError(f"{failed} {error}") from None
            warnings += [message for message in built.warnings if message not in warnings]
            bar.update()

    if os.path.exists(path_of(count)):
        warn(f"{folder} also holds games of an earlier batch, numbered from {count}. Remove them.")
    for message in warnings:
        warn(message)
    summary = f"Wrote {counted(count, 'game')} to {folder} ({outputter.name})"
    say(f"{summary}, over an earlier batch" if replaces_a_batch else summary)


def _require_space(series: Series, count: int, folder: str, outputter: Outputter) -> None:
    from gamut.suites.disk_space import least_bytes_a_file, require_space

    try:
        bytes_a_file = least_bytes_a_file(series, outputter)
    except GamutError:
        return  # Writing will stop at that game, and say why.
    require_space(Path(folder), count * bytes_a_file, "Use a smaller -count, or 'gamut dataset' for many small games.")
