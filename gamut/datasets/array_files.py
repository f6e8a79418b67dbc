"""An .npy file that grows by rows. Its checksum covers the numbers alone, since the header changes as it grows."""

import hashlib
import io
import math
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

_BYTES_A_READ = 1 << 21


class RowType(NamedTuple):
    """What an array holds for one game."""

    dtype: str
    shape: tuple[int, ...] = ()

    @property
    def size_in_bytes(self) -> int:
        return np.dtype(self.dtype).itemsize * math.prod(self.shape)


class ArrayFile:
    """It begins with no rows, whatever is on disk. `take_over` adopts those of an earlier run."""

    def __init__(self, path: Path, row_type: RowType) -> None:
        self.path = path
        self._row_type = row_type
        self._rows = 0
        self._digest = hashlib.sha256()

    @property
    def checksum(self) -> str:
        return self._digest.hexdigest()

    def take_over(self, rows: int, checksum: str) -> bool:
        """Read the file's first rows, and return whether they have this checksum."""
        self._rows = rows
        try:
            for piece in self.pieces():
                self._digest.update(piece)
        except FileNotFoundError:
            return False
        return self.checksum == checksum

    def holds_nothing_else(self) -> bool:
        """Whether the file has the header for these rows, and ends with them."""
        header = self._header()
        with open(self.path, "rb") as file:
            return file.read(len(header)) == header and file.seek(0, io.SEEK_END) == self._end

    def pieces(self) -> Iterator[bytes]:
        """The rows' bytes. They are read and not mapped, so that they never count as memory."""
        with open(self.path, "rb") as file:
            file.seek(len(self._header()))
            while piece := file.read(min(_BYTES_A_READ, self._end - file.tell())):
                yield piece

    def trim(self) -> None:
        """Make the file hold just these rows. A run that was stopped may have left a part of some more."""
        self.path.touch()
        if not self.holds_nothing_else():
            with open(self.path, "r+b") as file:
                file.write(self._header())
                file.truncate(self._end)

    def append(self, rows: "NDArray[Any]") -> None:
        numbers = np.ascontiguousarray(rows, dtype=self._row_type.dtype).data
        with open(self.path, "r+b") as file:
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
