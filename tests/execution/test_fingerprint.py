"""A checksum changes with whatever the entrant uses, and with nothing else."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from gamut.execution.fingerprint.programs import program_checksum
from tests.execution.checksum_cases import WAYS, checksum, filled, with_unrelated_edits
from tests.support import ROOT

USES_A_WHOLE_MODULE = {"by name", "getattr", "globals()"}
FEELS_ANY_CALL = {"an earlier global draw"}


@pytest.mark.parametrize(("name", "way"), WAYS)
def test_an_edit_is_noticed_and_an_unrelated_one_is_not(name, way):
    original = checksum(filled(name), way)
    assert original.gaps == ()
    assert checksum(filled(name, edited=True), way).text != original.text
    unrelated = filled(name) if name in USES_A_WHOLE_MODULE | FEELS_ANY_CALL else with_unrelated_edits(filled(name))
    assert checksum(unrelated, way, cell="<cell 7>").text == original.text


@pytest.mark.slow
def test_other_processes_agree():
    def checksums(hash_seed):
        command = [sys.executable, "-m", "tests.execution.checksum_cases"]
        return json.loads(subprocess.check_output(command, cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": hash_seed}))

    assert checksums("1") == checksums("2")


@pytest.mark.parametrize("way", ["file", "notebook"])
def test_docstrings_layout_and_the_order_of_functions_do_not_count(way):
    first = "def f(x): return max(x, 1)\ndef solve(game):\n class A: pass\n return f(game)"
    second = "def solve(game):\n 'Doc.'\n class A:\n  'Doc.'\n return f(\ngame)\ndef f(x):\n return max(x,\n1)"
    assert checksum({"": first}, way).text == checksum({"": second}, way).text


@pytest.mark.parametrize(
    "second",
    ["second = make(2)", "second = functools.partial(first, k=LIMIT)", "@functools.cache\ndef second(game): return W"],
)
def test_a_second_solver_that_a_call_makes_does_not_count(second):
    text = (
        "import functools\nLIMIT = 3\nW = [1]\ndef make(k): return lambda game: k\n"
        "def first(game, k=1): return k * LIMIT\none = make(1)\ndef solve(game): return one(game), first(game), W\n"
    )
    assert checksum({"": text}, "file").text == checksum({"": text + second}, "file").text


def test_a_notebook_may_have_its_imports_in_another_cell():
    together = "import numpy as np\ndef solve(game): return np.argmin(game)"
    apart = "exec('import numpy as np')\ndef solve(game): return np.argmin(game)"
    assert checksum({"": together}, "notebook").text == checksum({"": apart}, "notebook").text


@pytest.mark.parametrize(
    "text",
    [
        "import functools\n@functools.lru_cache(5)\ndef solve(n): return n",
        "import numba\n@numba.njit\ndef solve(n): return n",
        "_CACHE = {}\ndef solve(n): return _CACHE.setdefault(n, n)",
        "def solve(n, memo={}): return memo.setdefault(n, n)",
        "import functools\nclass A:\n @functools.cached_property\n def k(self): return 1\n"
        " def __call__(self, n): return self.k\nsolve = A()",
    ],
)
def test_trying_a_solver_in_the_notebook_leaves_its_checksum(text):
    assert checksum({"": text}, "notebook").text == checksum({"": f"{text}\nsolve(3)"}, "notebook").text


@pytest.mark.parametrize(
    ("text", "gap"),
    [
        ("import importlib\ndef solve(game): importlib.import_module(game.title)", "computed name"),
        ("def solve(game): eval(game.title)", "evaluates"),
        ("def solve(game): import nowhere_to_be_found", "nowhere_to_be_found, which was not found"),
        ("import subprocess\ndef solve(game): subprocess.run(['./x'])", "programs that it starts"),
        ("import ctypes\ndef solve(game): ctypes.CDLL('./x.so')", "libraries"),
    ],
)
@pytest.mark.parametrize("way", ["file", "notebook"])
def test_what_cannot_be_followed_is_a_gap(text, gap, way):
    (found,) = checksum({"": text}, way).gaps
    assert gap in found


def test_a_cache_and_an_object_that_cannot_be_read_are_gaps():
    assert "taken for a cache" in checksum({"": "cache = {}\ndef solve(game): return cache"}, "notebook").gaps[0]
    lazy = "ROWS = (line for line in open(__file__))\ndef solve(game): return ROWS"
    assert checksum({"": lazy}, "file").gaps == ("an object of the type generator",)


def test_a_tensor_counts_by_its_numbers_and_not_by_its_pickle():
    text = (
        "import os\nclass Tensor:\n dtype = 'f'\n def __dlpack__(self): pass\n def tolist(self): return self.x\n"
        "T = Tensor()\nT.x, T.address = [%d], os.urandom(8)\ndef solve(game): return T"
    )
    one, again, two = (checksum({"": text % number}, "notebook").text for number in (1, 1, 2))
    assert one == again
    assert one != two


def test_it_knows_what_the_released_checksum_missed():
    assert checksum(filled("a helper"), "file").released_gaps == ()
    assert checksum(filled("an import"), "file").released_gaps == ("the module helper",)
    assert checksum(filled("a call that configures"), "file").released_gaps == ("some statements of its file",)
    assert checksum(filled("a name"), "notebook").released_gaps == ("all that it uses and holds",)


PROGRAMS = {
    "python -m mine": {"mine.py": "print(@@)"},
    "python -u -X utf8 -m pack": {"pack/__init__.py": "", "pack/__main__.py": "from . import a", "pack/a.py": "@@"},
    "python -m pack.a": {"pack/a.py": "import b", "b.py": "@@"},
    "python solver": {"solver": "print(@@)"},
    "python sub/run.py": {"sub/run.py": "def f():\n import near", "sub/near.py": "import far", "sub/far.py": "@@"},
    "./solver": {"solver": "#!/usr/bin/env python3\nimport near", "near.py": "@@"},
    "env A=1 sh solver": {"solver": "echo @@"},
    "sh run.sh": {"run.sh": 'exec python "$(dirname "$0")/inner.py"', "inner.py": "@@"},
    "sh wrap.sh": {"wrap.sh": "python3 -m mine", "mine.py": "@@"},
    "env --script=a.R": {"a.R": 'source("b.R")', "b.R": "@@"},
}


@pytest.mark.parametrize("command", PROGRAMS)
def test_a_program_is_known_by_its_scripts_wherever_they_are(command, tmp_path, monkeypatch):
    def checksum_in(folder, number):
        for name, text in {**PROGRAMS[command], "log.txt": folder}.items():
            file = tmp_path / folder / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text.replace("@@", number))
            file.chmod(0o755)
        monkeypatch.chdir(tmp_path / folder)
        return program_checksum([*command.split(), "log.txt"]).text

    assert checksum_in("first", "1") == checksum_in("moved", "1")
    assert checksum_in("first", "1") != checksum_in("edited", "2")


def test_a_program_that_is_not_here_is_a_gap(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "not on this machine" in program_checksum(["no-such-program"]).gaps[0]
    assert "not found" in program_checksum([sys.executable, "-m", "no_such_module"]).gaps[0]
    Path("run.py").write_text("import json, numpy")
    assert [Path(file.path).name for file in program_checksum([sys.executable, "run.py"]).watched] == ["run.py"]
