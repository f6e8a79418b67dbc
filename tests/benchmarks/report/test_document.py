"""Writing a report: its templates, and its folder."""

import html
import subprocess
import sys

import jinja2
import pytest

from gamut.analysis.estimates import Estimate
from gamut.benchmarks.report import rendering
from gamut.benchmarks.report.document import Plot, Section, write_report
from gamut.benchmarks.report.tables import ReportTable
from gamut.benchmarks.runs.store import Launch
from gamut.core.errors import GamutError
from gamut.core.spelling import for_shell

ODD = """<b a="1" b='2'>{{ 7 * 7 }} & more"""


def write(folder, *items):
    return write_report(folder, "Title", [], [Section("Heading", items)], {}, [])


def small_table(name):
    return ReportTable(name, "A caption.", ["Column"], [[1]])


def test_every_text_on_the_page_is_escaped(tmp_path, unsaved_figures):
    items = [Plot(ODD, ODD, draw=lambda axes: None), ReportTable(ODD, ODD, [ODD], [[ODD]])]
    launch = Launch(started=ODD, environment={ODD: ODD}, planned=0, finished=True)
    page = write_report(tmp_path, ODD, [ODD], [Section(ODD, items)], {ODD: ODD}, [launch]).read_text()
    assert "<b " not in page
    # The title twice, a note, a heading, the figure's caption twice, three in the table, a setting and a launch.
    assert page.count(html.escape(ODD)) == 2 + 1 + 1 + 2 + 3 + 2 + 3


def test_every_text_in_a_latex_table_is_escaped():
    rows = [["(a) & b", Estimate(1.0, 0.5, 2.0)], ["<< 1 >>\n\\x", None]]
    table = ReportTable("name", "50% of a_b\n\\end{document}", ["a_b", "100%"], rows)
    assert rendering.as_latex(table).decode().splitlines() == [
        r"% 50% of a_b \end{document}",
        r"\begin{tabular}{lr}",
        r"\toprule",
        r"a\_b & 100\% \\",
        r"\midrule",
        r"{}(a) \& b & 1 {[}0.5, 2] \\",
        r"\textless{}\textless{} 1 \textgreater{}\textgreater{} \textbackslash{}x & - \\",
        r"\bottomrule",
        r"\end{tabular}",
    ]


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
    imports = "import gamut.benchmarks.experiments, gamut.benchmarks.solvers.report, gamut.plots"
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
