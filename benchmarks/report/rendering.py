"""Filling in the Jinja2 templates of a report's page and of its LaTeX tables.

Names and messages in a report come from users, so both kinds of template escape every value that they print.
"""

import base64
import html
from collections.abc import Sequence

import jinja2
from markupsafe import Markup

from gamut.benchmarks.report.page import PageSection
from gamut.benchmarks.report.tables import ReportTable, cell_text, numeric_columns
from gamut.outputters.latex import escaped


def _html_text(value: object) -> Markup:
    """Autoescaping has two other spellings for quotation marks. These keep a run's page the same in every version."""
    return value if isinstance(value, Markup) else Markup(html.escape(str(value)))


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _is_table(item: object) -> bool:
    return isinstance(item, ReportTable)


class _LatexComment(str):
    """Text that is safe after a percent sign, and so is not escaped."""


def _latex_comment(text: str) -> _LatexComment:
    """Only a line break can end a comment."""
    return _LatexComment(" ".join(text.split()))


def _latex_text(value: object) -> str:
    return value if isinstance(value, _LatexComment) else escaped(str(value))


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
_HTML.tests.update(table=_is_table)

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
_LATEX.filters.update(comment=_latex_comment, cell_text=cell_text, numeric_columns=numeric_columns)


def as_html(title: str, notes: Sequence[str], sections: Sequence[PageSection]) -> bytes:
    """Render a report's page.

    Parameters
    ----------
    title : str
        The page's title and first heading.
    notes : sequence of str
        What the reader should know first. Each note is highlighted under the title.
    sections : sequence of PageSection
        The rest of the page, in order.

    Returns
    -------
    bytes
        HTML in UTF-8, which refers to no other file.

    Examples
    --------
    >>> b"<h1>Q &amp; A</h1>" in as_html("Q & A", [], [])
    True
    """
    page = _HTML.get_template("page.html").render(title=title, notes=notes, sections=sections)
    return page.encode(errors="replace")


def as_latex(table: ReportTable) -> bytes:
    r"""Render a table for a paper.

    Parameters
    ----------
    table : ReportTable
        The table. Its caption becomes a comment.

    Returns
    -------
    bytes
        A tabular for the booktabs package, in UTF-8.

    Examples
    --------
    >>> print(as_latex(ReportTable("wins", "Games won.", ["Agent", "Wins (%)"], [["my_q", 75.0]])).decode(), end="")
    % Games won.
    \begin{tabular}{lr}
    \toprule
    Agent & Wins (\%) \\
    \midrule
    my\_q & 75 \\
    \bottomrule
    \end{tabular}
    """
    return _LATEX.get_template("table.tex").render(table=table).encode()
