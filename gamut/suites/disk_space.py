"""How much disk a suite's or a batch's games will take."""

import functools
import math
import shutil
import statistics
from pathlib import Path

from gamut.catalogue import CATALOGUE
from gamut.core.errors import GamutError, require
from gamut.core.limits import bytes_text
from gamut.games.game import contents
from gamut.games.models import table_size
from gamut.generation.build import build
from gamut.generation.configuration import configure
from gamut.generation.sampling import Series
from gamut.generation.spec import GameSpec
from gamut.outputters import Outputter
from gamut.outputters.writing import check_writable
from gamut.suites.definition import Cell

_HEADER_BYTES = 450
_BLOCK_BYTES = 4096
_MOST_SAMPLES = 30
_MOST_BYTES_SAMPLED = 100e6
_SAMPLES_THAT_MAY_AGREE = 3
_AGREEMENT = 1.05


def require_space(folder: Path, needed_bytes: float, cure: str) -> None:
    """The folder need not exist yet."""
    existing = next(place for place in (folder, *folder.absolute().parents) if place.exists())
    free = shutil.disk_usage(existing).free
    needed = bytes_text(needed_bytes)
    require(needed_bytes <= free, f"The games need about {needed}, and {folder} has {bytes_text(free)} free. {cure}")


def least_bytes_a_file(series: Series, outputter: Outputter) -> int:
    """Sizes may be drawn, so this is the least that one of the first few games takes. A file takes whole blocks."""
    sizes = [_file_size(series.spec(index), outputter) for index in range(_SAMPLES_THAT_MAY_AGREE)]
    return math.ceil(min(sizes) / _BLOCK_BYTES) * _BLOCK_BYTES


def _file_size(spec: GameSpec, outputter: Outputter) -> int:
    game = build(spec, CATALOGUE, functools.partial(check_writable, outputter)).game
    return sum(map(len, outputter.write(contents(game))))


@functools.lru_cache(maxsize=1024)
def bytes_a_game(cell: Cell, instances: int, outputter: Outputter) -> float:
    """The mean size of the cell's files. It refuses a cell that the format cannot hold."""
    try:
        generator = configure(cell.series.spec(0), CATALOGUE)
        check_writable(outputter, generator)
        if issubclass(generator.declaration.model, outputter.compact_for):
            return statistics.fmean(_sampled_sizes(cell, instances, outputter))
    except GamutError as error:
        raise GamutError(f"{cell.distribution} at {cell.size}: {error}") from None
    return _HEADER_BYTES + table_size(cell.actions) * outputter.bytes_a_payoff


def _sampled_sizes(cell: Cell, instances: int, outputter: Outputter) -> list[int]:
    """A compact game's size follows from its graph, which may be drawn. So the first games are made, and measured."""
    sizes: list[int] = []
    refusals = []
    for index in range(min(instances, _MOST_SAMPLES)):
        try:
            sizes.append(_file_size(cell.series.spec(index), outputter))
        except GamutError as error:
            refusals.append(error)  # Writing the suite will report it, and go on.
            continue
        do_agree = len(sizes) >= _SAMPLES_THAT_MAY_AGREE and max(sizes) <= _AGREEMENT * min(sizes)
        if do_agree or sum(sizes) > _MOST_BYTES_SAMPLED:
            break
    if not sizes:
        raise refusals[0]
    return sizes
