"""The arrays of one part of a data set, kept in step with what the manifest records of them."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gamut.datasets.array_files import ArrayFile, RowType
from gamut.datasets.manifest import SOLVED, Part

if TYPE_CHECKING:
    from numpy.typing import NDArray

Files = dict[str, ArrayFile]
"""By name. They all have a row for each of the same games."""


def checked_files(folder: Path, row_types: Mapping[str, RowType], rows: int, part: Part) -> Files | None:
    """The files of an earlier run, ready to grow. None if any of them is missing or changed."""
    files = {}
    for name, row_type in row_types.items():
        file = ArrayFile.checked(folder / name, row_type, rows, part.sha256.get(name))
        if file is None:
            return None
        file.trim()
        files[name] = file
    return files


def created_files(folder: Path, row_types: Mapping[str, RowType], part: Part) -> Files:
    files = {name: ArrayFile.created(folder / name, row_type) for name, row_type in row_types.items()}
    part.sha256 |= {name: file.checksum for name, file in files.items()}
    return files


def append_rows(files: Files, rows: Mapping[str, "NDArray[Any]"], part: Part) -> None:
    for name, file in files.items():
        file.append(rows[name])
        part.sha256[name] = file.checksum


def count_unsolved(files: Files) -> int:
    """False is stored as a zero byte."""
    return sum(piece.count(0) for piece in files[SOLVED].pieces())
