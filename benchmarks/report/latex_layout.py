"""Laying out a table so that it fits a paper's line, with no LaTeX package but booktabs.

A table that is too wide wraps its cells. If that is not enough, its first columns become subheadings, and at last it
is split into blocks of columns. One that is too long is split into pages. Widths are in units of one digit.
"""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gamut.benchmarks.report.latex_text import CellText
from gamut.benchmarks.report.tables import ReportTable, cell_text, numeric_columns

NARROW_LINE = 54
"""The narrowest common column has 219 points, and a digit has 4 in the template's smaller font."""
WIDE_LINE = 80
"""A page of one column has at least 340 points, and a digit has 4.25 in the template's larger font."""
_GAP = 1.5
"""Between two columns."""
_LINES_A_PAGE = 44
_WIDTH_FOR_NAMES = 13
_WIDTH_FOR_PROSE = 21
"""A column of text is not squeezed below these. It counts as prose if it needs over two lines of that width."""


class Tabular(NamedTuple):
    """One tabular environment. Its texts are LaTeX already."""

    preamble: str
    heading: str
    rows: Sequence[str]


class _Column(NamedTuple):
    heading: CellText
    cells: Sequence[CellText]
    is_numeric: bool
    least_width: float
    width_of_cells: float
    """That at which only the heading wraps."""

    @classmethod
    def of(cls, heading: CellText, cells: Sequence[CellText], is_numeric: bool) -> "_Column":
        least_width = max(max(text.widths) for text in [heading, *cells])
        width_of_cells = max([least_width, *(sum(text.widths) for text in cells)])
        if not is_numeric:
            comfortable = _WIDTH_FOR_NAMES if width_of_cells <= 2 * _WIDTH_FOR_PROSE else _WIDTH_FOR_PROSE
            least_width = max(least_width, min(width_of_cells, comfortable))
        return cls(heading, cells, is_numeric, least_width, width_of_cells)

    @property
    def whole_width(self) -> float:
        return max(self.width_of_cells, sum(self.heading.widths))


def _room(block: Sequence[_Column], line: float) -> float:
    return line - _GAP * (len(block) - 1)


def _filled_blocks(keys: list[_Column], others: Sequence[_Column], line: float) -> list[list[_Column]]:
    """Each starts with the key columns, and takes as many others as fit, but at least one."""
    blocks = [keys]
    for column in others:
        wider = [*blocks[-1], column]
        if blocks[-1] is keys or sum(own.least_width for own in wider) <= _room(wider, line):
            blocks[-1] = wider
        else:
            blocks.append([*keys, column])
    return blocks


def _even_blocks(keys: list[_Column], others: Sequence[_Column], line: int) -> list[list[_Column]]:
    """As few as fit the line, and of those the narrowest, so that the last is not left with one column."""
    fewest = len(_filled_blocks(keys, others, line))
    candidates = (_filled_blocks(keys, others, shorter) for shorter in range(1, line + 1))
    return next(blocks for blocks in candidates if len(blocks) == fewest)


def _widened(widths: Sequence[float], wanted: Sequence[float], room: float) -> list[float]:
    """The spare room is shared equally, but no column gets more than it wants."""
    widened = list(widths)
    by_need = sorted(range(len(widths)), key=lambda position: wanted[position] - widths[position])
    for served, position in enumerate(by_need):
        share = (room - sum(widened)) / (len(widths) - served)
        widened[position] = min(wanted[position], widths[position] + share)
    return widened


def _widths(block: Sequence[_Column], line: int) -> list[float]:
    """Cells are spared from wrapping before headings are."""
    widths, room = [column.least_width for column in block], _room(block, line)
    if sum(widths) > room:
        return [width * room / sum(widths) for width in widths]
    widths = _widened(widths, [column.width_of_cells for column in block], room)
    return _widened(widths, [column.whole_width for column in block], room)


class _Block:
    """Some columns that are set side by side. `subheadings` has one for each row, or none at all."""

    def __init__(self, columns: Sequence[_Column], subheadings: Sequence[CellText], line: int) -> None:
        self._columns = columns
        self._subheadings = subheadings
        self._line = line
        self._widths = _widths(columns, line)
        self._wraps = bool(subheadings) or sum(column.whole_width for column in columns) > _room(columns, line)

    def _paragraph(self, width: float) -> str:
        return rf"p{{{width / self._line:.3f}\linewidth}}"

    def _preamble(self) -> str:
        if self._wraps:
            return "".join(map(self._paragraph, self._widths))
        return "".join("r" if column.is_numeric else "l" for column in self._columns)

    def _row(self, cells: Sequence[CellText]) -> str:
        if not self._wraps:
            # Without the braces, an opening parenthesis would be read as an argument of the rule before it.
            row = " & ".join(cell.on_one_line() for cell in cells) + r" \\"
            return "{}" + row if row.startswith("(") else row
        sides = [r"\raggedleft" if column.is_numeric else r"\raggedright" for column in self._columns]
        row = " & ".join(f"{side} {cell.wrapping()}" for side, cell in zip(sides, cells, strict=True))
        return row + r" \tabularnewline"  # Those two commands give \\ another meaning.

    def _subheading(self, text: CellText) -> str:
        preamble = "@{}" + self._paragraph(sum(self._widths)) + "@{}"
        return rf"\multicolumn{{{len(self._columns)}}}{{{preamble}}}{{\raggedright\itshape {text.wrapping()}}} \\"

    def tabulars(self) -> Iterator[Tabular]:
        """One for each page."""
        pages: list[list[str]] = [[]]
        lines, subheading = 0, None
        rows = zip(*(column.cells for column in self._columns), strict=True)
        for cells, own_subheading in itertools.zip_longest(rows, self._subheadings):
            height = max(cell.lines_within(width) for cell, width in zip(cells, self._widths, strict=True))
            if lines and lines + height > _LINES_A_PAGE:
                pages.append([])
                lines, subheading = 0, None
            if own_subheading != subheading:
                subheading = own_subheading
                pages[-1].append(self._subheading(subheading))
                lines += subheading.lines_within(sum(self._widths))
            pages[-1].append(self._row(cells))
            lines += height
        heading = self._row([column.heading for column in self._columns])
        return (Tabular(self._preamble(), heading, page) for page in pages)


def _subheadings(table: ReportTable) -> list[CellText]:
    """For each row, its key columns but the last."""
    positions = range(table.key_columns - 1)
    return [
        CellText.of("; ".join(f"{table.columns[position]}: {cell_text(row[position])}" for position in positions))
        for row in table.rows
    ]


def layouts(table: ReportTable) -> dict[int, list[Tabular]]:
    r"""The tabulars that show a table, on a `NARROW_LINE` and on a `WIDE_LINE`.

    Examples
    --------
    >>> (only,) = layouts(ReportTable("wins", "", ["Agent", "Score"], [["my_q", -0.5]]))[NARROW_LINE]
    >>> print(only.preamble, *only.rows)
    lr my\_q & $-$0.500 \\
    """
    columns = []
    for position, is_numeric in enumerate(numeric_columns(table)):
        cells = [CellText.of(row[position], table.decimals) for row in table.rows]
        columns.append(_Column.of(CellText.of(table.columns[position]), cells, is_numeric))
    keys, others = columns[: table.key_columns], columns[table.key_columns :]

    found = {}
    for line in (NARROW_LINE, WIDE_LINE):
        blocks, subheadings = _even_blocks(keys, others, line), []
        with_subheadings = _even_blocks(keys[-1:], others, line)
        if len(with_subheadings) < len(blocks):
            blocks, subheadings = with_subheadings, _subheadings(table)
        found[line] = [tabular for block in blocks for tabular in _Block(block, subheadings, line).tabulars()]
    return found
