"""Splitting typed text into cells, by the separator under which most of it becomes payoffs."""

import io
import itertools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gamut.core.errors import require
from gamut.core.sheets import MOST_CELLS, SEPARATORS, Row, text_rows
from gamut.readers.payoff_tables.cells import is_number, is_pair

SPACE = " "
_SAMPLE_CHARACTERS = 50_000
_DIGITS = re.compile("[0-9]+")
_UNCLOSED_BRACKET = re.compile(r"[(\[][-+.,;/\d\s\N{MINUS SIGN}eE]{0,200}")
_NOT_A_ROW = re.compile(r"[-=|:+ ]*[-=]{3}[-=|:+ ]*|sep=.")
"""A ruled line, as in Markdown, or the line by which Excel is told the separator."""


class _Score(NamedTuple):
    """How many groups of digits lie in the payoffs that end the rows."""

    in_long_rows: int
    in_single_cells: int
    """These count only for a table of one column. Otherwise a title's last word, or an unsplit `4,0;0,3`, would."""


_NO_PAYOFFS = _Score(0, 0)


class Grid(NamedTuple):
    """The rows that are not blank, without empty cells at their ends, or empty columns on the left."""

    rows: list[Row]
    separator: str | None
    """None for a workbook's sheet."""

    @classmethod
    def of(cls, rows: Iterable[Row], separator: str | None) -> "Grid":
        filled_rows = [row for row in rows if any(row.cells)]
        margin = min((first_filled(row) for row in filled_rows), default=0)
        for row in filled_rows:
            del row.cells[:margin]
            while not row.cells[-1]:
                row.cells.pop()
        return cls(filled_rows, separator)

    def place(self, row: Row) -> str:
        return f"Line {row.number}" if self.separator else f"Row {row.number}"


def first_filled(row: Row) -> int:
    return next(column for column, cell in enumerate(row.cells) if cell)


def likely_separators(text: str) -> list[str]:
    """There are several if they do equally well, as for `3;0,0;5`, and none if the text has no payoffs."""
    sample = text[:_SAMPLE_CHARACTERS]
    scores = {separator: _score(sample, separator) for separator in SEPARATORS if separator in sample}
    best = max(scores.values(), default=_NO_PAYOFFS)
    # Spaces also stand within cells, so they separate only if nothing else does as well.
    if _score(sample, SPACE) > best:
        return [SPACE]
    return [separator for separator, score in scores.items() if score == best > _NO_PAYOFFS]


def _score(sample: str, separator: str) -> _Score:
    in_long_rows = in_single_cells = 0
    for row in Grid.of(_rows(sample, separator), separator).rows:
        numbers, pairs = (list(itertools.takewhile(test, reversed(row.cells))) for test in (is_number, is_pair))
        payoffs = max(numbers, pairs, key=len)
        digit_groups = sum(len(_DIGITS.findall(cell)) for cell in payoffs)
        if len(payoffs) > 1:
            in_long_rows += digit_groups
        else:
            in_single_cells += digit_groups
    return _Score(in_long_rows, 0 if in_long_rows else in_single_cells)


def split(text: str, separator: str) -> Grid:
    require(
        text.count(separator) + text.count("\n") <= MOST_CELLS,
        f"A typed table may have {MOST_CELLS:,} cells. Write so large a game as .nfg or .npz.",
    )
    return Grid.of(_rows(text, separator), separator)


def _rows(text: str, separator: str) -> Iterator[Row]:
    if separator == SPACE:
        text = text.replace("\t", SPACE).replace("\N{NO-BREAK SPACE}", SPACE)
    for number, cells in text_rows(io.StringIO(text), separator):
        if not _NOT_A_ROW.fullmatch(separator.join(cells).strip()):
            yield Row(number, _rejoined(cells, separator))


def _rejoined(pieces: list[str], separator: str) -> list[str]:
    """Mend the pairs that were typed without quotes: `(3, 0)`, and between spaces `3, 0` too."""
    cells: list[str] = []
    for piece in pieces:
        previous = cells[-1] if cells else ""
        ends_a_first_payoff = separator == SPACE and previous.endswith((",", ";")) and is_number(previous[:-1])
        if ends_a_first_payoff:
            cells[-1] += SPACE + piece
        elif _UNCLOSED_BRACKET.fullmatch(previous):
            cells[-1] += separator + piece
        else:
            cells.append(piece)
    return cells
