"""The folder that a report is written to. It may also hold the user's own files, which are never touched."""

import contextlib
import itertools
import json
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from gamut.core.errors import require
from gamut.core.files import make_folder, output
from gamut.core.spelling import option

_LONGEST_STEM = 120
"""In bytes, by which file systems limit a name."""


class ReportFolder:
    """Names a report's files, and keeps a list of them so that the next report can remove the outdated ones.

    Parameters
    ----------
    path : Path
        The folder, which is made if need be.

    Attributes
    ----------
    page : Path
        Where the report's page goes.

    Raises
    ------
    GamutError
        If the folder has a page that no report wrote.

    Examples
    --------
    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as path:
    ...     [file.name for file in ReportFolder(Path(path)).new_files("Solved within, 2x3", ".pdf", ".png")]
    ['solved-within-2x3.pdf', 'solved-within-2x3.png']
    """

    def __init__(self, path: Path) -> None:
        self.page = path / "index.html"
        self._path = path
        self._listing = path / ".files.json"
        self._names: list[str] = []
        require(
            self._listing.exists() or not self.page.exists(),
            f"{path} has an index.html that is not a report's. Choose another folder with {option('out')}.",
        )
        make_folder(path)
        self._earlier = self._read_listing()

    def _read_listing(self) -> set[str]:
        """If the list is missing or damaged, no file is known to be a report's."""
        try:
            return {Path(name).name for name in json.loads(self._listing.read_bytes())}
        except (OSError, ValueError, TypeError):
            return set()

    def _write_listing(self, names: Iterable[str]) -> None:
        with output(self._listing) as file:
            file.write(json.dumps(list(names)).encode())

    def _is_taken(self, name: str) -> bool:
        is_the_users = name not in self._earlier and (self._path / name).exists()
        return is_the_users or name in self._names

    def new_files(self, name: str, *endings: str) -> list[Path]:
        """One path for each ending, with a stem made from `name` that neither this report nor the user has used."""
        words = re.sub(r"[\W_]+", "-", unicodedata.normalize("NFKC", name)).strip("-").casefold()
        stem = base = words.encode()[:_LONGEST_STEM].decode(errors="ignore")
        numbers = itertools.count(2)
        while any(self._is_taken(stem + ending) for ending in endings):
            stem = f"{base}-{next(numbers)}"
        names = [stem + ending for ending in endings]
        self._names += names
        if not self._earlier.issuperset(names):
            # Otherwise the files of a report that is interrupted would pass for the user's.
            self._write_listing(sorted(self._earlier.union(self._names)))
        return [self._path / name for name in names]

    def remove_outdated(self) -> None:
        """Delete what the last report wrote and this one did not, and nothing else."""
        for name in self._earlier.difference(self._names):
            with contextlib.suppress(OSError):
                (self._path / name).unlink()
        self._write_listing(self._names)
