"""No row is stored under the checksum of other code than made it, whenever the code is edited."""

import importlib
import os
import re
import sys
import warnings
from pathlib import Path

import pytest

import gamut
from gamut.execution.entrants import by_label, require_unchanged
from gamut.execution.user_code import load, unload
from gamut.solvers.entrant import solver_for

SAYS_HELPER = "def solve(game):\n    import helper\n    raise ValueError(helper.WORD)\n"
GAMES = {"games": "RandomGame", "size": "2x2", "jobs": 1, "out": "run"}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    Path("mine.py").write_text(SAYS_HELPER)
    Path("helper.py").write_text("WORD = 'old'")
    yield tmp_path
    unload()
    for name in ("mine", "helper"):
        sys.modules.pop(name, None)


def listed(given):
    (entrant,) = by_label(given, "solver").values()
    return solver_for(entrant)


def word_of(entrant):
    with pytest.raises(ValueError, match=r"^(old|new)$") as raised:
        load(entrant.code)(None)
    return str(raised.value)


@pytest.mark.slow
def test_a_notebook_s_edit_is_refused(folder):
    def typed(name):
        names = {"__name__": "__main__"}
        exec(f"import numpy as np\ndef solve(game): return [np.eye(2)[np.{name}(game.payoffs[0, 0])]] * 2", names)
        return names["solve"]

    gamut.bench_solvers(typed("argmin"), instances=1, **GAMES)
    with pytest.raises(gamut.GamutError, match="which has changed since"):
        gamut.bench_solvers(typed("argmax"), instances=2, **GAMES)
    assert len(gamut.bench_solvers(typed("argmin"), instances=2, **GAMES)) == 2


@pytest.mark.slow
@pytest.mark.parametrize("change", ["mine.ETA = 3", "mine.W[1] = 3", "mine.Settings.k = 3", "mine.OPTIONS['a'] = [3]"])
def test_a_value_that_workers_will_not_see_gets_a_warning(change, folder):
    Path("mine.py").write_text(
        "import logging, numpy as np\nETA, W, OPTIONS = 1, np.zeros(2), {'a': [1]}\nclass Settings: k = 1\n"
        "UNUSED, _cache, RNG, LOG = 1, {}, np.random.default_rng(), logging.getLogger()\n"
        "def solve(game): return ETA, W, OPTIONS, Settings.k, _cache.setdefault(1), RNG.random(), LOG"
    )
    mine = importlib.import_module("mine")
    mine.solve(None)
    with warnings.catch_warnings(action="error"):
        listed(mine.solve)
    exec(change)
    name = re.match(r"mine\.\w+", change)[0]
    with pytest.warns(gamut.GamutWarning, match=rf"this process's value of {name}\. "):
        listed(mine.solve)


@pytest.mark.slow
def test_a_file_that_is_read_on_import_may_not_change_during_the_run(folder):
    Path("weights.txt").write_text("1")
    Path("mine.py").write_text(
        "import numpy as np, scipy\nW = np.loadtxt('weights.txt')\ndef solve(game): np.savetxt('weights.txt', [W + 1])"
    )
    assert [Path(file.path).name for file in listed("mine:solve").code.checksum.watched] == ["weights.txt"]
    with pytest.raises(gamut.GamutError, match=r"weights\.txt, which mine:solve uses, has changed during the run"):
        gamut.bench_solvers("mine:solve", instances=2, **GAMES)


@pytest.mark.slow
def test_a_worker_that_restarts_runs_the_code_with_which_the_run_began(folder):
    edits_and_dies = "if os.path.exists('first'):\n        os.remove('first')\n        os._exit(edit())\n    import"
    edit = "import os, pathlib\ndef edit():\n    return pathlib.Path('helper.py').write_text('WORD = \"new\"')\n"
    Path("mine.py").write_text(edit + SAYS_HELPER.replace("import", edits_and_dies))
    Path("first").touch()
    rows = gamut.bench_solvers("mine:solve", instances=3, **GAMES)
    assert "new" in Path("helper.py").read_text()
    assert rows["detail"].tolist()[1:] == ["ValueError: old"] * 2
    with pytest.raises(gamut.GamutError, match="which has changed since"):
        gamut.bench_solvers("mine:solve", instances=4, **GAMES)


@pytest.mark.slow
def test_a_module_that_was_edited_after_its_import_runs_and_counts_as_it_is_on_the_disk(folder):
    mine, helper = importlib.import_module("mine"), importlib.import_module("helper")
    before = listed(mine.solve)
    stamp = os.stat("helper.py")
    Path("helper.py").write_text("WORD = 'new'")
    os.utime("helper.py", ns=(stamp.st_atime_ns, stamp.st_mtime_ns))  # Its .pyc file now looks current.
    with pytest.warns(gamut.GamutWarning, match="helper.WORD"):
        after = listed(mine.solve)

    assert after.code.checksum.text != before.code.checksum.text
    assert after.code.checksum.text == listed("mine:solve").code.checksum.text
    assert [word_of(entrant) for entrant in (after, before, after)] == ["new", "old", "new"]
    unload()
    assert sys.modules["helper"] is helper


def test_a_snapshot_needs_no_files(folder):
    Path("space/pack").mkdir(parents=True)
    Path("space/pack/__init__.py").write_text("from .inner import solve")
    Path("space/pack/inner.py").write_text(SAYS_HELPER)
    entrant = listed("space.pack:solve")
    for name in ("space", "helper.py"):
        os.rename(name, f"{name}.gone")
    assert word_of(entrant) == "old"


def test_the_entrant_s_own_package_counts_though_it_is_installed(folder, monkeypatch):
    package = folder / "site-packages" / "installed"
    package.mkdir(parents=True)
    monkeypatch.syspath_prepend(package.parent)
    (package / "__init__.py").write_text("from .inner import solve")
    checksums = set()
    for number in (1, 2):
        (package / "inner.py").write_text(f"def solve(game): return {number}")
        checksums.add(listed("installed:solve").code.checksum.text)
    assert len(checksums) == 2


def test_one_game_takes_no_checksum(folder):
    assert solver_for("mine:solve").code.checksum is None
    assert solver_for(lambda game: None).code.checksum is None


def test_a_script_may_be_touched_during_a_run_but_not_edited(folder):
    entrant = listed(f"cmd:{Path(sys.executable).as_posix()} mine.py")
    Path("helper.py").write_text("WORD = 'old'")
    require_unchanged("mine", entrant, local=True)
    Path("helper.py").write_text("WORD = 'newer'")
    with pytest.raises(gamut.GamutError, match=r"helper\.py, which mine uses, has changed during the run"):
        require_unchanged("mine", entrant, local=True)

    Path("helper.py").unlink()
    require_unchanged("mine", entrant, local=False)
    with pytest.raises(gamut.GamutError, match="has changed"):
        require_unchanged("mine", entrant, local=True)
