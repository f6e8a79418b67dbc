"""The layers, and what a built wheel holds."""

import ast
import shutil
import subprocess
import sys
import zipfile

from tests.support import ROOT

LAYERS = [
    {"core"},
    {"graphs", "functions", "analysis"},
    {"generators", "outputters", "readers", "taxonomy"},
    {"library", "interop"},
    {"benchmarks"},
    {"cli", "__init__", "plugin", "plots"},
    {"__main__"},
]
HEIGHT = {part: height for height, parts in enumerate(LAYERS) for part in parts}
EXPERIMENTS = {"solvers", "learning", "turing", "taikun"}
SIBLINGS = ["generators", "graphs", "functions", "outputters", "taxonomy", "benchmarks"]


def source_files():
    """Each file of the package, by its path once installed."""
    files = {}
    for folder in ["gamut", *SIBLINGS]:
        for file in (ROOT / folder).rglob("*"):
            parts = file.relative_to(ROOT).parts
            if file.is_file() and "__pycache__" not in parts and not (folder == "gamut" and parts[1] in SIBLINGS):
                files["/".join(parts if folder == "gamut" else ("gamut", *parts))] = file
    return files


def imports(file):
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{file} has a relative import"
            yield node.module


def test_imports_point_down():
    checked = 0
    for name, file in source_files().items():
        if not name.endswith(".py") or "/templates/" in name:
            continue
        own = name.split("/")[1].removesuffix(".py")
        for module in imports(file):
            assert module != "gamut" and module.split(".")[0] not in SIBLINGS, f"{name} imports {module}"
            if module.startswith("gamut."):
                other = module.split(".")[1]
                assert other == own or HEIGHT[other] < HEIGHT[own], f"{name} imports {module}"
                checked += 1
                if own == other == "benchmarks" and (used := module.split(".")[2]) in EXPERIMENTS:
                    assert (user := name.split("/")[2]) == used or (user, used) == ("turing", "learning"), name
    assert checked > 100


def test_the_wheel_holds_every_file_and_one_top_level_name(tmp_path):
    clean = shutil.ignore_patterns(".*", "build", "dist", "*.egg-info", "__pycache__", "tests", "docs")
    shutil.copytree(ROOT, tmp_path / "source", symlinks=True, ignore=clean)
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, tmp_path / "source"]
    done = subprocess.run(build, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    (wheel,) = tmp_path.glob("*.whl")
    assert {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name} == set(source_files())
