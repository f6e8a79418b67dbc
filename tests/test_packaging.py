"""What a built wheel holds, what the package exports, and running from a clone."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

import gamut
from tests.support import ROOT, SIBLINGS, source_files


@pytest.fixture
def clone(tmp_path, request):
    """A copy of the project. Without links it has text files in their place, as Git leaves on Windows."""
    folder = tmp_path / "clone"
    unwanted = shutil.ignore_patterns(".*", "build", "dist", "*.egg-info", "__pycache__", "tests", "docs")
    shutil.copytree(ROOT, folder, symlinks=True, ignore=unwanted)
    if request.param == "without links":
        for name in SIBLINGS:
            (folder / "gamut" / name).unlink()
            (folder / "gamut" / name).write_text(f"../{name}")
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("clone", ["with links", "without links"], indirect=True)
def test_the_wheel_holds_every_file_and_one_top_level_name(clone, tmp_path):
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, clone]
    done = subprocess.run(build, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    (wheel,) = tmp_path.glob("*.whl")
    held = [name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name]
    assert sorted(held) == sorted(source_files())


@pytest.mark.parametrize("clone", ["without links"], indirect=True)
def test_a_clone_runs_without_symbolic_links(clone):
    # With -S, an editable installation cannot stand in for the clone's folders.
    libraries = [path for path in sys.path if path.endswith("site-packages")]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(libraries)}
    for line in ("-g UniformLEG-SG -players 2 -actions 2 -random_params", "list", "suite quick --instances 1 --out s"):
        command = [sys.executable, "-S", "-m", "gamut", *line.split()]
        done = subprocess.run(command, cwd=clone, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr


def test_the_public_submodules_resolve_after_a_plain_import():
    program = """
import sys, gamut
from gamut import *
assert "matplotlib" not in sys.modules
print(gamut.plots.every_run.__name__, gamut.plugin.generator.__name__)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "every_run generator\n"


def test_only_the_public_names_are_listed():
    assert set(dir(gamut)) == {*gamut.__all__, "__version__"}
    assert not hasattr(gamut, "no_such_name")
