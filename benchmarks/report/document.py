"""Writing a report: every figure as PDF and PNG, every table as LaTeX and CSV, and one page that holds them all."""

import base64
import contextlib
import html
import json
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gamut.benchmarks.report.tables import ReportTable, as_csv, as_latex, cell_text, is_numeric
from gamut.core.errors import require
from gamut.core.files import make_folder, output
from gamut.plotting.style import save_figure

COLUMN_WIDTH = 3.4
"""Inches: one column of a two-column paper."""
_INDEX = ".files.json"
_PIXELS_AN_INCH = 150
_STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; color: #1a1a1a; background: white; max-width: 1120px; margin: 2em auto;
       padding: 0 1em; }
figure { display: inline-block; vertical-align: top; margin: 0 2em 2em 0; max-width: 100%; }
img { width: 100%; }
figcaption, caption { color: #444; font-size: 13px; text-align: left; overflow-wrap: anywhere; }
.scroll { overflow-x: auto; margin-bottom: 1.5em; }
table { border-collapse: collapse; font-size: 13px; }
th, td { padding: 3px 10px; text-align: left; border-bottom: 1px solid #ddd; vertical-align: top; }
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
.note { background: #fdf0d5; padding: 0.5em 1em; }
"""


class Plot(NamedTuple):
    name: str
    caption: str
    draw: Callable[[Axes], object]
    height: float = 2.6
    width: float = COLUMN_WIDTH


class Section(NamedTuple):
    heading: str
    items: Sequence[Plot | ReportTable]


def _figure(plot: Plot) -> Figure:
    figure = Figure(figsize=(plot.width, plot.height), layout="constrained")
    plot.draw(figure.add_subplot())
    return figure


def _table_html(table: ReportTable) -> str:
    kinds = [' class="number"' * is_numeric(table, column) for column in range(len(table.columns))]

    def row_html(row: Sequence[Any], tag: str) -> str:
        cells = (f"<{tag}{kind}>{html.escape(cell_text(cell))}</{tag}>" for cell, kind in zip(row, kinds, strict=True))
        return f"<tr>{''.join(cells)}</tr>"

    rows = "\n".join([row_html(table.columns, "th"), *(row_html(row, "td") for row in table.rows)])
    return f'<div class="scroll"><table><caption>{html.escape(table.caption)}</caption>\n{rows}</table></div>'


class _Writer:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files: list[str] = []

    def _paths(self, name: str, *endings: str) -> list[Path]:
        stem = re.sub(r"[^A-Za-z0-9]+", "-", name).strip("-").lower()[:90]
        while stem + endings[0] in self.files:
            stem += "-2"
        self.files += [stem + ending for ending in endings]
        return [self.folder / (stem + ending) for ending in endings]

    def item(self, item: Plot | ReportTable) -> str:
        if isinstance(item, ReportTable):
            for path, pieces in zip(
                self._paths(item.name, ".csv", ".tex"), (as_csv(item), [as_latex(item)]), strict=True
            ):
                with output(path) as file:
                    file.writelines(pieces)
            return _table_html(item)
        pdf, png = self._paths(item.name, ".pdf", ".png")
        save_figure(lambda: _figure(item), pdf, png)
        caption, image = html.escape(item.caption), base64.b64encode(png.read_bytes()).decode()
        return (
            f'<figure style="width: {item.width * _PIXELS_AN_INCH:.0f}px">'
            f'<img alt="{caption}" src="data:image/png;base64,{image}">'
            f"<figcaption>{caption} ({pdf.name})</figcaption></figure>"
        )

    def remove_outdated(self) -> None:
        """Delete what the last report wrote and this one did not, and nothing else."""
        with contextlib.suppress(OSError, ValueError, TypeError):
            for name in set(json.loads((self.folder / _INDEX).read_bytes())) - set(self.files):
                (self.folder / Path(name).name).unlink(missing_ok=True)
        with output(self.folder / _INDEX) as file:
            file.write(json.dumps(self.files).encode())


def _provenance(settings: dict[str, Any], sessions: list[dict[str, Any]]) -> Iterator[str]:
    yield "<h2>Settings</h2>"
    yield _table_html(
        ReportTable("", "", ["Setting", "Value"], [(name, str(value)) for name, value in settings.items()])
    )
    yield "<h2>Environment</h2>"
    distinct = {json.dumps(session["environment"]): session for session in reversed(sessions)}
    for session in reversed(distinct.values()):
        rows = list(session["environment"].items())
        yield _table_html(ReportTable("", f"From {session['started']} UTC", ["Part", "Value"], rows))


def write_report(
    folder: Path,
    title: str,
    notes: Sequence[str],
    sections: Sequence[Section],
    settings: dict[str, Any],
    sessions: list[dict[str, Any]],
) -> Path:
    """Returns the page's path."""
    ours = (folder / _INDEX).exists() or not (folder / "index.html").exists()
    require(ours, f"{folder} has an index.html that is not a report's. Choose another folder with --out.")
    make_folder(folder)
    writer = _Writer(folder)
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{html.escape(title)}</title><style>{_STYLE}</style><h1>{html.escape(title)}</h1>",
        *(f'<p class="note">{html.escape(note)}</p>' for note in notes),
    ]
    for section in sections:
        if section.items:
            parts += [f"<h2>{html.escape(section.heading)}</h2>", *map(writer.item, section.items)]
    writer.remove_outdated()
    with output(folder / "index.html") as file:
        file.write("\n".join([*parts, *_provenance(settings, sessions), "</html>\n"]).encode(errors="replace"))
    return folder / "index.html"
