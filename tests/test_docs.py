"""Every example in the README and the docs runs: each page's blocks in order, in one folder."""

import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(sh|python|\w+ file=\S+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
SETS_UP_OR_TESTS = re.compile(r"\b(pip install|pytest)\b")


def examples(page):
    return [(kind, code) for kind, code in BLOCK.findall(page.read_text()) if not SETS_UP_OR_TESTS.search(code)]


@pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    names = {}
    for kind, code in examples(page):
        if "file=" in kind:
            Path(kind.partition("=")[2]).write_text(code)
        elif kind == "python":
            exec(compile(code, page.name, "exec"), names)
        else:
            done = subprocess.run(["sh", "-e", "-c", code], capture_output=True, text=True)
            assert done.returncode == 0, f"{code}\n{done.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_catalogue_is_current():
    current = runpy.run_path(str(ROOT / "docs" / "make_catalogue.py"))["catalogue"]()
    assert (ROOT / "docs" / "catalogue.md").read_text() == current, "Run: python docs/make_catalogue.py"
