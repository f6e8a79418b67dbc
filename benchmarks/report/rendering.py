"""Filling in the Jinja2 templates of a report's page and of its LaTeX tables.

Names and messages in a report come from users, so both kinds of template escape every value that they print.
"""

import base64
import html

import jinja2
from markupsafe import Markup

from gamut.analysis.estimates import Estimate
from gamut.benchmarks.report.latex_layout import NARROW_LINE, WIDE_LINE, layouts
from gamut.benchmarks.report.page import Page, PageTable
from gamut.benchmarks.report.tables import ReportTable, cell_text, numeric_columns
from gamut.core.text import printable
from gamut.outputters.latex import escaped


def _html_text(value: object) -> Markup:
    """Autoescaping has two other spellings for quotation marks. These keep a run's page the same in every version."""
    return value if isinstance(value, Markup) else Markup(html.escape(str(value)))


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


class _Verbatim(str):
    """Text that is LaTeX already, and so is not escaped."""


def _latex_comment(text: str) -> _Verbatim:
    """Only a line break can end a comment."""
    return _Verbatim(" ".join(printable(text).split()))


def _latex_text(value: object) -> str:
    return value if isinstance(value, _Verbatim) else escaped(str(value))


_HTML = jinja2.Environment(
    loader=jinja2.PackageLoader("gamut.benchmarks.report"),
    undefined=jinja2.StrictUndefined,
    autoescape=True,
    finalize=_html_text,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_HTML.filters.update(base64=_base64, cell_text=cell_text, numeric_columns=numeric_columns)
_HTML.tests.update(table=lambda item: isinstance(item, PageTable), estimate=lambda cell: isinstance(cell, Estimate))

_LATEX = jinja2.Environment(
    loader=jinja2.PackageLoader("gamut.benchmarks.report"),
    undefined=jinja2.StrictUndefined,
    finalize=_latex_text,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    block_start_string="<%",
    block_end_string="%>",
    variable_start_string="<<",
    variable_end_string=">>",
    comment_start_string="<#",
    comment_end_string="#>",
)
_LATEX.filters.update(comment=_latex_comment, verbatim=_Verbatim)


def as_html(page: Page) -> bytes:
    """A report's page in UTF-8, which can be read with no other file.

    Examples
    --------
    >>> b"<h1>Q &amp; A</h1>" in as_html(Page("Q & A", [], [], []))
    True
    """
    return _HTML.get_template("page.html").render(page=page).encode(errors="replace")


def as_latex(table: ReportTable) -> bytes:
    r"""A table for a paper, in UTF-8. Its caption becomes a comment.

    Examples
    --------
    >>> rb"my\_q & 75.0 \\" in as_latex(ReportTable("wins", "Games won.", ["Agent", "Wins (%)"], [["my_q", 75.0]]))
    True
    """
    by_line = layouts(table)
    template = _LATEX.get_template("table.tex")
    return template.render(caption=table.caption, narrow=by_line[NARROW_LINE], wide=by_line[WIDE_LINE]).encode()
