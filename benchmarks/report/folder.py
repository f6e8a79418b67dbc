"""The folder that a report is written to. It may also hold the user's own files, which are never touched."""

import contextlib
import itertools
import json
import re
import unicodedata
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

    def new_files(self, name: str, *endings: str) -> list[Path]:
        """One path for each ending, with a stem made from `name` that this report has not used yet."""
        words = re.sub(r"[\W_]+", "-", unicodedata.normalize("NFKC", name)).strip("-").casefold()
        stem = base = words.encode()[:_LONGEST_STEM].decode(errors="ignore")
        numbers = itertools.count(2)
        while any(stem + ending in self._names for ending in endings):
            stem = f"{base}-{next(numbers)}"
        names = [stem + ending for ending in endings]
        self._names += names
        return [self._path / name for name in names]

    def remove_outdated(self) -> None:
        """Delete what the last report wrote and this one did not, and nothing else."""
        # If the last report's list is missing or damaged, nothing is known to be outdated.
        with contextlib.suppress(OSError, ValueError, TypeError):
            earlier = json.loads(self._listing.read_bytes())
            for name in set(earlier) - set(self._names):
                (self._path / Path(name).name).unlink(missing_ok=True)
        with output(self._listing) as file:
            file.write(json.dumps(self._names).encode())
