"""A report's tables in LaTeX, and its page in a browser."""

import os
import re
import shutil
import subprocess

import pytest

import gamut
from gamut.analysis.estimates import Estimate
from gamut.benchmarks.report.rendering import as_latex
from gamut.benchmarks.report.tables import ReportTable
from tests.benchmarks.report.support import learning_rows, solver_rows
from tests.promises.test_promises import STORED

NAMES = ["lemke-howson:restart=20", "cmd:./my_solver --fast {nfg}", "W" * 40, r"(a) & \fi 100% [x]", "*Ünï~^#$"]
ENTRANTS = {name: 1 + number / 20 for number, name in enumerate([*NAMES, *(f"solver {n}" for n in range(7))])}
DISTRIBUTIONS = [f"RandomGraphicalGame-SmallWorld r=0.{number}" for number in range(25)]
PHONE_WIDTH = 360


def test_every_text_in_a_latex_table_is_escaped():
    rows = [["(a) & b--c", Estimate(1.0, -0.5, 2.0)], ["<< 1 >>\n\\x", None]]
    lines = as_latex(ReportTable("name", "50% of a_b\n\\end{document}", ["a_b", "100%"], rows)).decode().splitlines()
    assert lines[0] == r"% 50% of a_b \end{document}"
    assert lines[lines.index(r"\toprule") + 1 : lines.index(r"\bottomrule")] == [
        r"a\_b & 100\% \\",
        r"\midrule",
        r"{}(a) \& b-{}-c & 1.00 {[}$-$0.500, 2.00] \\",
        r"\textless{}\textless{} 1 \textgreater{}\textgreater{} \textbackslash{}x & - \\",
    ]


def test_a_table_that_is_split_loses_no_cell():
    columns = ["Group", "Name", *(f"Column {number}" for number in range(20))]
    rows = [[f"g{row // 7}", f"n{row}", *range(100_000 + 20 * row, 100_020 + 20 * row)] for row in range(100)]
    for layout in as_latex(ReportTable("name", "", columns, rows, key_columns=2)).decode().split(r"\else"):
        assert sorted(map(int, re.findall(r"\b1\d{5}\b", layout))) == list(range(100_000, 102_000))


@pytest.fixture
def crowded_reports(undrawn_figures, tmp_path):
    sources = [solver_rows(ENTRANTS, 2, DISTRIBUTIONS), learning_rows(ENTRANTS, 2, DISTRIBUTIONS[:3])]
    sources += [STORED / kind for kind in ("solvers", "learning", "turing", "taikun")]
    return [gamut.report(source, tmp_path / f"report{number}") for number, source in enumerate(sources)]


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_tables_fit_one_column_and_two(crowded_reports, tmp_path):
    tables = [file for page in crowded_reports for file in page.parent.glob("*.tex")]
    assert len(tables) > 30
    inputs = "\n".join(rf"\input{{{file.relative_to(tmp_path).as_posix()}}}" for file in tables)
    for columns in ("onecolumn", "twocolumn"):
        start = rf"\documentclass[{columns}]{{article}}\usepackage{{booktabs}}\begin{{document}}"
        (tmp_path / "paper.tex").write_text(f"{start}\n{inputs}\n\\end{{document}}")
        command = ["pdflatex", "-interaction=nonstopmode", "paper.tex"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
        assert done.returncode == 0, done.stdout
        assert re.findall("Overfull.*", done.stdout) == []


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
def test_no_page_is_wider_than_a_phone(crowded_reports, tmp_path):
    frames = "".join(f'<iframe width="{PHONE_WIDTH}" src="{page.as_uri()}"></iframe>' for page in crowded_reports)
    widths = "[...document.querySelectorAll('iframe')].map(frame => frame.contentDocument.documentElement.scrollWidth)"
    (tmp_path / "phones.html").write_text(f'<body onload="document.title = {widths}">{frames}')
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-sync"
    command = ["chromium", *flags.split(), "--disable-component-update", f"--user-data-dir={tmp_path / 'profile'}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--no-sandbox")
    command += ["--allow-file-access-from-files", "--dump-dom", (tmp_path / "phones.html").as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    measured = [int(width) for width in re.search("<title>(.*)</title>", dom)[1].split(",")]
    assert len(measured) == len(crowded_reports)
    assert max(measured) <= PHONE_WIDTH
