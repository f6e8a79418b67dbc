"""Writing a report: every figure as PDF and PNG, every table as LaTeX and CSV, and one page that holds them all."""

import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gamut.benchmarks.report.folder import ReportFolder
from gamut.benchmarks.report.page import PageFigure, PageSection
from gamut.benchmarks.report.tables import ReportTable, as_csv
from gamut.benchmarks.runs.store import Launch
from gamut.core.extras import require_installed
from gamut.core.files import output
from gamut.plotting.style import save_figure

COLUMN_WIDTH = 3.4
"""The width of one column of a two-column paper, in inches."""
_PIXELS_PER_INCH = 150


class Plot(NamedTuple):
    """A figure that is yet to be drawn. Its files are named after `name`, and its size is in inches."""

    name: str
    caption: str
    draw: Callable[[Axes], object]
    height: float = 2.6
    width: float = COLUMN_WIDTH


class Section(NamedTuple):
    """A part of a report. One with no items is left out."""

    heading: str
    items: Sequence[Plot | ReportTable]


def _figure(plot: Plot) -> Figure:
    figure = Figure(figsize=(plot.width, plot.height), layout="constrained")
    plot.draw(figure.add_subplot())
    return figure


def _save_plot(plot: Plot, folder: ReportFolder) -> PageFigure:
    pdf, png = folder.new_files(plot.name, ".pdf", ".png")
    save_figure(lambda: _figure(plot), pdf, png)
    return PageFigure(plot.caption, png.read_bytes(), pdf.name, round(plot.width * _PIXELS_PER_INCH))


def _save_table(table: ReportTable, folder: ReportFolder) -> None:
    from gamut.benchmarks.report.rendering import as_latex

    csv, tex = folder.new_files(table.name, ".csv", ".tex")
    with output(csv) as file:
        file.writelines(as_csv(table))
    with output(tex) as file:
        file.write(as_latex(table))


def _save_section(section: Section, folder: ReportFolder) -> PageSection:
    """Write each item's own files, and return the section as the page shows it."""
    shown: list[PageFigure | ReportTable] = []
    for item in section.items:
        if isinstance(item, Plot):
            shown.append(_save_plot(item, folder))
        else:
            _save_table(item, folder)
            shown.append(item)
    return PageSection(section.heading, shown)


def _settings_section(settings: Mapping[str, object]) -> PageSection:
    rows = [(name, str(value)) for name, value in settings.items()]
    return PageSection("Settings", [ReportTable(name="", caption="", columns=["Setting", "Value"], rows=rows)])


def _environment_section(launches: Sequence[Launch]) -> PageSection:
    """One table for each environment that the run was started in, with the date of its first use."""
    newest_first = reversed(launches)
    first_uses = {json.dumps(launch.environment): launch for launch in newest_first}
    tables = [
        ReportTable(
            name="",
            caption=f"From {launch.started} UTC",
            columns=["Part", "Value"],
            rows=list(launch.environment.items()),
        )
        for launch in reversed(first_uses.values())
    ]
    return PageSection("Environment", tables)


def write_report(
    folder: Path,
    title: str,
    notes: Sequence[str],
    sections: Sequence[Section],
    settings: Mapping[str, object],
    launches: Sequence[Launch],
) -> Path:
    """Write the report's files to `folder`, and return the page's path. `settings` and `launches` are the run's."""
    # Describing a report with `Plot` and `Section` does not need Jinja2, so it is imported only here.
    require_installed("A report", "jinja2")
    from gamut.benchmarks.report.rendering import as_html

    report_folder = ReportFolder(folder)
    shown = [_save_section(section, report_folder) for section in sections if section.items]
    shown += [_settings_section(settings), _environment_section(launches)]
    report_folder.remove_outdated()
    with output(report_folder.page) as file:
        file.write(as_html(title, notes, shown))
    return report_folder.page
