"""Numba's cache never gives old code, and is kept wherever a change does not reach. Every run is a new process."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import gamut
from gamut.execution.kernel_digest import kernel_digest
from tests.support import ROOT, source_files

pytest.importorskip("numba")

FAR = """
import enum
from typing import NamedTuple
import numpy as np
from gamut.execution.compiling import compiled, shared

CONSTANT = 1
ATTRIBUTE = 2
TABLE = np.full(5000, 3)
UNUSED = 0

class Colour(enum.IntEnum):
    RED = 4

class Pair(NamedTuple):
    first: int; second: int

@compiled
def callee(default=5):
    return default + defined_later()

@compiled
def defined_later():
    return 6

@shared
def plain():
    return 7
"""
NEAR = """
from far import callee, plain
from gamut.execution.compiling import inlined

@inlined
def middle():
    return callee() + plain()
"""
CALLER = """
import far
from far import CONSTANT, TABLE, Colour, Pair
from gamut.execution.compiling import compiled
from near import middle

@compiled
def total(pair: Pair):
    return CONSTANT + far.ATTRIBUTE + TABLE[2500] + Colour.RED.value + middle() + pair.first
"""
TOTAL = 1 + 2 + 3 + 4 + 5 + 6 + 7 + 8
CHANGES_THAT_ADD_TEN = {
    "a constant": ("CONSTANT = 1", "CONSTANT = 11"),
    "a module's attribute": ("ATTRIBUTE = 2", "ATTRIBUTE = 12"),
    "the middle of an array": ("UNUSED = 0", "UNUSED = 0; TABLE[2500] = 13"),
    "an enumeration": ("RED = 4", "RED = 14"),
    "a default": ("default=5", "default=15"),
    "a callee's callee": ("return 6", "return 16"),
    "a shared function": ("return 7", "return 17"),
    "the order of an argument's fields": ("first: int; second: int", "second: int; first: int"),
}
RUN = "from caller import *; print([total(Pair(8, 18)), len(total.stats.cache_hits)])"


def printed(code, folder, package=ROOT):
    environment = os.environ | {"PYTHONPATH": str(package), "PYTHONDONTWRITEBYTECODE": "1"}
    environment.pop("NUMBA_CACHE_DIR", None)
    return json.loads(subprocess.check_output([sys.executable, "-c", code], cwd=folder, env=environment))


def change(file, old, new):
    text = file.read_text()
    assert text.count(old) == 1
    file.write_text(text.replace(old, new))


@pytest.fixture
def folder(tmp_path):
    for name, source in {"far": FAR, "near": NEAR, "caller": CALLER}.items():
        (tmp_path / f"{name}.py").write_text(source)
    return tmp_path


def test_the_digest_follows_a_closure_and_the_settings():
    def adding(number):
        return lambda other: number + other

    assert kernel_digest(adding(1), {}) == kernel_digest(adding(1), {})
    assert kernel_digest(adding(1), {}) != kernel_digest(adding(1.0), {})
    assert kernel_digest(adding(1), {}) != kernel_digest(adding(1), {"fastmath": True})


@pytest.mark.slow
def test_each_change_in_another_file_gives_the_new_code(folder):
    assert printed(RUN, folder) == [TOTAL, 0]
    for count, (what, (old, new)) in enumerate(CHANGES_THAT_ADD_TEN.items(), start=1):
        change(folder / "far.py", old, new)
        assert printed(RUN, folder) == [TOTAL + 10 * count, 0], what


@pytest.mark.slow
def test_a_change_that_does_not_reach_a_kernel_keeps_its_cache(folder):
    assert printed(RUN, folder) == [TOTAL, 0]
    change(folder / "far.py", "UNUSED = 0", "# Every later line moves down.\nUNUSED = 1")
    assert printed(RUN, folder) == [TOTAL, 1]


@pytest.mark.slow
def test_a_cache_that_names_a_class_which_is_gone_is_not_opened(folder):
    assert printed(RUN, folder) == [TOTAL, 0]
    for name in ("far.py", "caller.py"):
        (folder / name).write_text((folder / name).read_text().replace("Pair", "Couple"))
    assert printed(RUN.replace("Pair", "Couple"), folder) == [TOTAL, 0]


ALL_DIGESTS = """
import importlib, json, pathlib, gamut
from gamut.execution.kernel_digest import kernel_digest
from gamut.learners.rules import LEARNERS

digests = {name: kernel_digest(learner.rule, None) for name, learner in LEARNERS.entries().items()}
package = pathlib.Path(gamut.__file__).parent
for file in [*package.glob("solvers/**/*.py"), *package.glob("learners/**/*.py"), *package.glob("benchmarks/**/*.py")]:
    if "execution.compiling" in file.read_text():
        name = ".".join(file.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__")
        for kernel in vars(importlib.import_module(name)).values():
            if hasattr(kernel, "py_func"):
                digests[f"{kernel.__module__.rpartition('.')[-1]}.{kernel.__name__}"] = kernel_digest(kernel, None)
print(json.dumps(digests))
"""


@pytest.fixture
def copy(tmp_path):
    """A folder with a copy of the package, laid out as pip installs it."""
    shutil.copytree(Path(gamut.__file__).parent, tmp_path / "gamut", ignore=shutil.ignore_patterns("__pycache__"))
    return tmp_path


@pytest.mark.slow
def test_a_change_to_the_linear_solver_reaches_only_the_kernels_that_call_it(copy):
    before = printed(ALL_DIGESTS, copy, package=copy)
    with (copy / "gamut/solvers/kernels/linear.py").open("a") as file:
        file.write("SINGULAR += 1\n")
    after = printed(ALL_DIGESTS, copy, package=copy)
    changed = {name for name in before if before[name] != after[name]}
    assert {"linear.solve_in_place", "global_newton.trace_path"} <= changed
    callers = {"global_newton", "first_paths", "support_enumeration"}
    assert {name.partition(".")[0] for name in changed} == {"linear", *callers}
    assert {"lemke_howson.follow_path", "learner._play_training_games", "_sampling.draw", "q"} <= set(before)


@pytest.mark.slow
def test_a_learner_runs_the_new_code_of_its_callee(copy):
    first_q_value = """
import numpy as np
from gamut.learners.built_in import compiled_update
from gamut.learners.rules import LEARNERS
from gamut.learners import state
slots = np.zeros((20, 1))
slots[state.REWARD] = 1
whole_step = np.zeros(state.PADDED_OPTIONS_LENGTH)
whole_step[[LEARNERS["q"].option_names.index(name) for name in ("alpha", "shrink")]] = 1
compiled_update(LEARNERS["q"])(slots, 2, 2, 0, 1, whole_step)
print(slots[state.memory_start(2), 0])
"""
    assert printed(first_q_value, copy, package=copy) == 1
    change(copy / "gamut/learners/state.py", "return POLICY + 2 * actions", "return POLICY + 2 * actions + 5")
    assert printed(first_q_value, copy, package=copy) == 1


def test_no_shared_function_returns_an_array():
    """Numba refuses a bare one, but not one in a tuple, which corrupts the heap."""
    returns = {
        f"{name}:{function.name}": ast.unparse(function.returns)
        for name, file in source_files().items()
        if name.endswith(".py")
        for function in ast.walk(ast.parse(file.read_text()))
        if isinstance(function, ast.FunctionDef) and "shared" in map(ast.unparse, function.decorator_list)
    }
    assert len(returns) > 50
    assert [name for name, kind in returns.items() if re.search("Floats|Ints|Bools|Words", kind)] == []
