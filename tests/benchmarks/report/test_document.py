"""Writing a report: its templates, and its folder."""

import html
import re
import subprocess
import sys
import urllib.parse

import jinja2
import pytest

from gamut.analysis.estimates import Estimate
from gamut.benchmarks.report import rendering
from gamut.benchmarks.report.contents import Answer, Contents, Plot, Section
from gamut.benchmarks.report.document import write_report
from gamut.benchmarks.report.tables import PValue, ReportTable, Share, as_csv, cell_text
from gamut.core.errors import GamutError, GamutWarning
from gamut.core.spelling import for_shell

ODD = """<b a="1" b='2'>{{ 7 * 7 }} & more"""


def write(folder, *items):
    return write_report(folder, "Title", Contents([Answer(["An answer."])], [], [Section("Heading", items)]))


def small_table(name):
    return ReportTable(name, "A caption.", ["Column"], [[1]])


def test_every_text_on_the_page_is_escaped(tmp_path, unsaved_figures):
    plot = Plot(ODD, ODD, draw=lambda axes: None, terms={ODD: ODD})
    table = ReportTable(ODD, ODD, [ODD], [[ODD]], terms={ODD: ODD})
    contents = Contents([Answer([ODD], table)], [ODD], [Section(ODD, [plot], [ODD])])
    page = write_report(tmp_path, ODD, contents).read_text()
    assert "<b " not in page
    # The title twice, the answer, five in its table, a note, the heading twice, a paragraph, and four in the figure.
    assert page.count(html.escape(ODD)) == 2 + 1 + 5 + 1 + 2 + 1 + 4


@pytest.mark.parametrize(
    ("cell", "decimals", "text"),
    [
        (-0.0001, 2, "0.00"),
        (0.00001234, None, "0.0000123"),
        (999.7, None, "1000"),
        (Estimate(0.5, -0.25, 1.0), 2, "0.50 [-0.25, 1.00]"),
        (Share(999, 1000), None, "999 (>99%)"),
        (Share(1, 1000), None, "1 (<1%)"),
        (Share(1, 4), None, "1 (25%)"),
        (PValue(0.0004), 1, "<0.001"),
        (PValue(0.0412), 1, "0.041"),
    ],
)
def test_rounding_never_misleads(cell, decimals, text):
    assert cell_text(cell, decimals) == text


def test_a_gap_keeps_the_later_fields_of_a_csv_line_under_their_headings():
    rows = [[None, Share(1, 4), "a"], [Estimate(2, 1, 3), None, "b"]]
    lines = b"".join(as_csv(ReportTable("name", "", ["X", "Y", "Z"], rows))).decode().splitlines()
    assert lines == ["X,X low,X high,Y,Y (%),Z", ",,,1,25.0,a", "2,1,3,,,b"]


def test_other_alphabets_keep_their_file_names_and_get_one_warning(tmp_path):
    tables = [ReportTable(name, "", ["Solver"], [["Лемке"]]) for name in ("of Лемке", "of 求解器", "of " + "器" * 200)]
    with pytest.warns(GamutWarning, match="CYRILLIC characters, which pdflatex") as caught:
        page = write(tmp_path, *tables).read_text()
    assert len(caught) == 1
    assert "which pdflatex" in page
    assert {"of-лемке", "of-求解器"} < {file.stem for file in tmp_path.glob("*.tex")}
    links = re.findall(r'href="([^#][^"]*)"', page)
    assert [(tmp_path / urllib.parse.unquote(link)).exists() for link in links] == [True] * 6


@pytest.mark.parametrize(
    ("environment", "source", "escaped"),
    [(rendering._HTML, "{{ name }}", "a &amp; b"), (rendering._LATEX, "<< name >>", r"a \& b")],
)
def test_a_new_template_escapes_unasked_and_refuses_an_unknown_name(environment, source, escaped):
    template = environment.from_string(source)
    assert template.render(name="a & b") == escaped
    with pytest.raises(jinja2.UndefinedError):
        template.render()


def test_only_writing_a_report_needs_jinja2(tmp_path, monkeypatch):
    imports = "import gamut.benchmarks.reporting, gamut.benchmarks.solvers.report, gamut.plots"
    subprocess.run([sys.executable, "-c", f"{imports}; import sys; assert 'jinja2' not in sys.modules"], check=True)
    monkeypatch.setitem(sys.modules, "jinja2", None)
    with pytest.raises(GamutError, match=r"A report needs jinja2.*\[bench\]"):
        write(tmp_path / "report")
    assert not (tmp_path / "report").exists()


def test_a_new_report_removes_only_the_last_ones_files(tmp_path):
    write(tmp_path, small_table("old"))
    (tmp_path / "mine.csv").touch()
    write(tmp_path, small_table("new"), small_table("New!"))
    assert sorted(file.name for file in tmp_path.glob("*.csv")) == ["mine.csv", "new-2.csv", "new.csv"]


def test_another_page_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(GamutError, match="another folder with out="):
        write(tmp_path)
    with for_shell(), pytest.raises(GamutError, match="another folder with --out"):
        write(tmp_path)
    assert (tmp_path / "index.html").read_text() == "mine"
