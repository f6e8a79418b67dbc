"""Laying out a table so that it fits one column of a two-column paper, with no LaTeX package but booktabs.

Cells wrap. If that is not enough the table is split, across into blocks of columns and down into pages. Widths are
estimated, in units of one digit.
"""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gamut.analysis.estimates import Estimate
from gamut.benchmarks.report.tables import Cell, ReportTable, cell_text, numeric_columns
from gamut.outputters.latex import escaped

_LINE_WIDTH = 54
"""The narrowest common column has 219 points, and a digit has 4 in the template's smaller font."""
_GAP = 1.5
"""Between two columns."""
_LINES_A_PAGE = 42
_COMFORTABLE_TEXT_WIDTH = 13
_LONGEST_PIECE = 12
"""In characters."""

_BREAK_POINT = re.compile(r"(?<=[ :,/_+-])(?=[^ \d])|(?<= )|(?<=[a-z])(?=[A-Z][a-z])")
"""After a space, after punctuation that no number follows, and between the words of a name like RandomGame."""
_CHARACTER_WIDTHS = {
    **dict.fromkeys("0123456789", 1.0),
    **dict.fromkeys(" .,:;'!ijlf[]", 0.65),
    **dict.fromkeys("()rst-", 0.8),
    **dict.fromkeys("abcdeghknopquvxyz_/", 1.1),
    **dict.fromkeys("ABCDEFGHIJKLNOPQRSTUVXYZw=+<>", 1.55),
}
_WIDEST_CHARACTER = 2.0
_MINUS = "\N{MINUS SIGN}"


class _Text(NamedTuple):
    """A cell, in the pieces between which a line may break."""

    pieces: Sequence[str]

    @property
    def whole_width(self) -> float:
        return _width("".join(self.pieces))

    @property
    def least_width(self) -> float:
        return max(_width(piece.rstrip()) for piece in self.pieces)

    def lines_within(self, width: float) -> int:
        lines, used = 1, 0.0
        for piece in self.pieces:
            if used and used + _width(piece.rstrip()) > width:
                lines, used = lines + 1, 0.0
            used += _width(piece)
        return lines

    def latex(self, may_wrap: bool) -> str:
        written = []
        for piece in self.pieces:
            word = piece.rstrip()
            # Two hyphens in a row would be set as a dash.
            text = re.sub("-(?=-)", "-{}", escaped(word)).replace(_MINUS, "$-$")
            if may_wrap:
                written += [text.replace(" ", "~"), " " if word != piece else r"\allowbreak{}"]
            else:
                written += [text, " " if word != piece else "{}" if word.endswith("-") else ""]
        return "".join(written[:-1])


class _Column(NamedTuple):
    texts: Sequence[_Text]
    """The heading, and then the cells."""
    is_numeric: bool
    least_width: float
    whole_width: float

    @classmethod
    def of(cls, texts: Sequence[_Text], is_numeric: bool) -> "_Column":
        whole_width = max(text.whole_width for text in texts)
        least_width = max(text.least_width for text in texts)
        if not is_numeric:
            least_width = max(least_width, min(whole_width, _COMFORTABLE_TEXT_WIDTH))
        return cls(texts, is_numeric, least_width, whole_width)


class Tabular(NamedTuple):
    """One tabular environment. Its texts are LaTeX already."""

    preamble: str
    heading: Sequence[str]
    rows: Sequence[Sequence[str]]
    row_end: str


def _width(text: str) -> float:
    return sum(_CHARACTER_WIDTHS.get(character, _WIDEST_CHARACTER) for character in text)


def _text(cell: Cell, decimals: int | None) -> _Text:
    text = " ".join(cell_text(cell, decimals).split())
    if isinstance(cell, (Estimate, float, int)):
        return _Text(re.split(r"(?<= )(?=\[)", re.sub(r"-(?=\d)", _MINUS, text)))
    pieces: list[str] = []
    for word in filter(None, _BREAK_POINT.split(text)):
        is_too_long = _width(word) > _COMFORTABLE_TEXT_WIDTH + 3
        pieces += re.findall(rf".{{1,{_LONGEST_PIECE // 2}}} ?", word) if is_too_long else [word]
    return _Text(pieces or [""])


def _room(columns: Sequence[_Column]) -> float:
    return _LINE_WIDTH - _GAP * (len(columns) - 1)


def _blocks(columns: Sequence[_Column], key_columns: int) -> Iterator[list[_Column]]:
    """As few as possible, each starting with the key columns."""
    keys = list(columns[:key_columns])
    block = keys
    for column in columns[key_columns:]:
        wider = [*block, column]
        if block is not keys and sum(own.least_width for own in wider) > _room(wider):
            yield block
            wider = [*keys, column]
        block = wider
    yield block


def _widths(block: Sequence[_Column]) -> list[float]:
    """Spare room goes first to the columns that need least of it not to wrap."""
    widths = [column.least_width for column in block]
    spare = _room(block) - sum(widths)
    if spare < 0:
        return [width * _room(block) / sum(widths) for width in widths]
    by_need = sorted(range(len(block)), key=lambda position: block[position].whole_width - widths[position])
    for served, position in enumerate(by_need):
        given = min(block[position].whole_width - widths[position], spare / (len(block) - served))
        widths[position] += given
        spare -= given
    return widths


def _page_numbers(rows: Sequence[Sequence[_Text]], widths: Sequence[float]) -> Iterator[int]:
    page = used = 0
    for row in rows:
        lines = max(text.lines_within(width) for text, width in zip(row, widths, strict=True))
        if used and used + lines > _LINES_A_PAGE:
            page, used = page + 1, 0
        used += lines
        yield page


def _tabulars_of(block: Sequence[_Column]) -> Iterator[Tabular]:
    widths = _widths(block)
    wraps = sum(column.whole_width for column in block) > _room(block)
    if wraps:
        preamble = "".join(rf"p{{{width / _LINE_WIDTH:.3f}\linewidth}}" for width in widths)
        starts = [r"\raggedleft " if column.is_numeric else r"\raggedright " for column in block]
    else:
        preamble = "".join("r" if column.is_numeric else "l" for column in block)
        starts = [""] * len(block)

    def latex(row: Sequence[_Text]) -> list[str]:
        return [start + text.latex(wraps) for start, text in zip(starts, row, strict=True)]

    heading, *rows = zip(*(column.texts for column in block), strict=True)
    # \raggedleft gives \\ another meaning.
    row_end = r"\tabularnewline" if wraps else r"\\"
    pages = itertools.groupby(zip(_page_numbers(rows, widths), rows, strict=True), key=lambda numbered: numbered[0])
    for _, page in pages:
        yield Tabular(preamble, latex(heading), [latex(row) for _, row in page], row_end)


def tabulars(table: ReportTable) -> list[Tabular]:
    """The tabulars that show a table, in order.

    Examples
    --------
    >>> (only,) = tabulars(ReportTable("wins", "", ["Agent", "Score"], [["my_q", -0.5]]))
    >>> print(only.preamble, *only.rows[0])
    lr my\\_q $-$0.500
    """
    columns = []
    for position, is_numeric in enumerate(numeric_columns(table)):
        cells = [table.columns[position], *(row[position] for row in table.rows)]
        columns.append(_Column.of([_text(cell, table.decimals) for cell in cells], is_numeric))
    return [tabular for block in _blocks(columns, table.key_columns) for tabular in _tabulars_of(block)]
