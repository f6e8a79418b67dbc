"""Writing a report: every figure as PDF and PNG, every table as LaTeX and CSV, and one page that holds them all."""

import unicodedata
import warnings
from pathlib import Path

from gamut.benchmarks.report.contents import Answer, Contents, Plot, Section
from gamut.benchmarks.report.folder import ReportFolder
from gamut.benchmarks.report.page import Page, PageAnswer, PageFigure, PageSection, PageTable
from gamut.benchmarks.report.tables import ReportTable, as_csv
from gamut.core.errors import GamutWarning, short_listing
from gamut.core.extras import require_installed
from gamut.core.files import output
from gamut.core.spelling import option
from gamut.plotting.sizing import fitted_figure
from gamut.plotting.style import save_figure, shared_style

_PIXELS_PER_INCH = 150


def _save_plot(plot: Plot, folder: ReportFolder) -> PageFigure:
    with shared_style():
        figure = fitted_figure(plot.draw, plot.height, plot.least_width)
    pdf, png = folder.new_files(plot.name, ".pdf", ".png")
    save_figure(lambda: figure, pdf, png)
    width = round(figure.get_figwidth() * _PIXELS_PER_INCH)
    return PageFigure(plot.caption, plot.terms, png.read_bytes(), width, {"PDF": pdf.name, "PNG": png.name})


def _save_table(table: ReportTable, folder: ReportFolder) -> PageTable:
    from gamut.benchmarks.report.rendering import as_latex

    csv, tex = folder.new_files(table.name, ".csv", ".tex")
    with output(csv) as file:
        file.writelines(as_csv(table))
    shown = table.shown()
    with output(tex) as file:
        file.write(as_latex(shown))
    _warn_of_other_alphabets(shown)
    return PageTable(shown, {"LaTeX": tex.name, "CSV": csv.name})


def _warn_of_other_alphabets(table: ReportTable) -> None:
    texts = {cell for row in [table.columns, *table.rows] for cell in row if isinstance(cell, str)}
    letters = {letter for text in texts if not text.isascii() for letter in text if letter.isalpha()}
    alphabets = {unicodedata.name(letter, "other").split()[0] for letter in letters} - {"LATIN"}
    if alphabets:
        message = (
            f"The LaTeX tables have {short_listing(sorted(alphabets))} characters, which pdflatex does not set. "
            f"Use xelatex or lualatex with a font that has them, or give other names with {option('rename')}."
        )
        warnings.warn(message, GamutWarning, stacklevel=1)


def _save_answer(answer: Answer, folder: ReportFolder) -> PageAnswer:
    return PageAnswer(answer.sentences, _save_table(answer.table, folder) if answer.table else None)


def _save_section(section: Section, folder: ReportFolder) -> PageSection:
    items = [
        _save_plot(item, folder) if isinstance(item, Plot) else _save_table(item, folder) for item in section.items
    ]
    return PageSection(section.heading, section.paragraphs, items)


def write_report(folder: Path, title: str, contents: Contents) -> Path:
    """Write the report's files to `folder`, and return the page's path."""
    # Describing a report's contents does not need Jinja2, so it is imported only here.
    require_installed("A report", "jinja2")
    from gamut.benchmarks.report.rendering import as_html

    report_folder = ReportFolder(folder)
    # Many figures and tables give the same warning, which should be said once, and on the page too.
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", GamutWarning)
        answers = [_save_answer(answer, report_folder) for answer in contents.answers]
        filled = [section for section in contents.sections if section.items or section.paragraphs]
        sections = [_save_section(section, report_folder) for section in filled]
    distinct = {str(warning.message): warning.category for warning in caught}
    notes = [*contents.notes, *(message for message, category in distinct.items() if category is GamutWarning)]

    report_folder.remove_outdated()
    with output(report_folder.page) as file:
        file.write(as_html(Page(title, answers, notes, sections)))
    for message, category in distinct.items():
        warnings.warn(message, category, stacklevel=1)
    return report_folder.page
