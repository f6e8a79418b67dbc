"""An .npy file that grows by rows. Its checksum covers the numbers alone, since the header changes as it grows."""

import hashlib
import io
import math
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from gamut.core.files import make_folder

if TYPE_CHECKING:
    from numpy.typing import NDArray

_BYTES_A_READ = 1 << 20


class RowType(NamedTuple):
    """What an array holds for one game."""

    dtype: str
    shape: tuple[int, ...] = ()

    @property
    def size_in_bytes(self) -> int:
        return np.dtype(self.dtype).itemsize * math.prod(self.shape)


class ArrayFile:
    """Get one from `created` or `checked`."""

    def __init__(self, path: Path, row_type: RowType, rows: int) -> None:
        self._path = path
        self._row_type = row_type
        self._rows = rows
        self._digest = hashlib.sha256()

    @classmethod
    def created(cls, path: Path, row_type: RowType) -> "ArrayFile":
        """An empty one. It replaces any earlier file, which stays whole for whoever has that mapped."""
        file = cls(path, row_type, rows=0)
        make_folder(path.parent)
        path.unlink(missing_ok=True)
        path.write_bytes(file._header())
        return file

    @classmethod
    def checked(cls, path: Path, row_type: RowType, rows: int, checksum: str | None) -> "ArrayFile | None":
        """The file's first rows, or None unless they have this checksum. It changes nothing on disk."""
        if not path.is_file():
            return None
        file = cls(path, row_type, rows)
        for piece in file.pieces():
            file._digest.update(piece)
        return file if file.checksum == checksum else None

    @property
    def checksum(self) -> str:
        return self._digest.hexdigest()

    def holds_nothing_else(self) -> bool:
        """Whether the file has the header for these rows, and ends with them."""
        header = self._header()
        with open(self._path, "rb") as file:
            return file.read(len(header)) == header and file.seek(0, io.SEEK_END) == self._end

    def read(self, start: int, stop: int) -> "NDArray[Any]":
        """These rows. They are read and not mapped, so that they count as memory only while they are used."""
        dtype, shape = self._row_type
        offset = len(self._header()) + start * self._row_type.size_in_bytes
        return np.fromfile(self._path, dtype, count=(stop - start) * math.prod(shape), offset=offset).reshape(
            -1, *shape
        )

    def pieces(self) -> Iterator[bytes]:
        """The bytes of all the rows, or as many as there are."""
        with open(self._path, "rb") as file:
            file.seek(len(self._header()))
            while piece := file.read(min(_BYTES_A_READ, self._end - file.tell())):
                yield piece

    def trim(self) -> None:
        """Make the file hold just these rows. A run that was stopped may have left a part of some more."""
        if not self.holds_nothing_else():
            with open(self._path, "r+b") as file:
                file.write(self._header())
                file.truncate(self._end)

    def append(self, rows: "NDArray[Any]") -> None:
        numbers = np.ascontiguousarray(rows, dtype=self._row_type.dtype).data
        with open(self._path, "r+b") as file:
            file.seek(self._end)
            file.write(numbers)
            self._digest.update(numbers)
            self._rows += len(rows)
            file.seek(0)
            file.write(self._header())

    @property
    def _end(self) -> int:
        return len(self._header()) + self._rows * self._row_type.size_in_bytes

    def _header(self) -> bytes:
        """NumPy pads it so that its length does not depend on the number of rows."""
        header = io.BytesIO()
        fields = {"descr": self._row_type.dtype, "fortran_order": False, "shape": (self._rows, *self._row_type.shape)}
        np.lib.format.write_array_header_1_0(header, fields)
        return header.getvalue()
