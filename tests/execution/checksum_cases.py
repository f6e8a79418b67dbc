"""Entrants in which `@@` stands for an edit. Run as a module, it prints each one's checksum before the edit."""

import json
import os
import sys
import tempfile
import textwrap
from pathlib import Path

from gamut.execution import user_code

IN_ONE_PIECE = {
    "a name": ("import numpy as np\ndef solve(game): return np.@@(game)", "argmin", "argmax"),
    "a method's name": ("def solve(game): return game.@@()", "argmin", "argmax"),
    "an imported name": ("from numpy import @@ as best\ndef solve(game): return best(game)", "argmin", "argmax"),
    "a keyword": ("def solve(game): return dict(@@=1)", "low", "high"),
    "nested code": ("def solve(game): return [(lambda: @@)() for _ in game]", "1", "2"),
    "a type": ("def solve(game): return @@", "1", "1.0"),
    "what is caught": ("def solve(game):\n try: game()\n except @@: return 1", "KeyError", "OSError"),
    "a set": ("NAMES = {'a', 'b', 'c', @@}\ndef solve(game): return NAMES, game in {'x', 'y', 'z'}", "'d'", "'e'"),
    "a helper": ("def help(): return @@\ndef other(): return help()\ndef solve(game): return other()", "1", "2"),
    "recursion": ("def odd(n): return solve(n - @@)\ndef solve(game): return odd(game)", "1", "2"),
    "a keyword default": ("def solve(game, *, k=@@): return k", "1", "2"),
    "a long array": (
        "import numpy as np\nW = np.zeros(9999)\nW[5000] = @@\ndef solve(game, w=W): return w",
        "1",
        "2",
    ),
    "a partial": (
        "import functools, numpy as np\ndef f(w, game): return w\nsolve = functools.partial(f, np.array([@@]))",
        "1",
        "2",
    ),
    "a class in a closure": (
        "def make(k):\n class Agent:\n  def act(self): return k\n return Agent\nsolve = make(@@)",
        "1",
        "2",
    ),
    "swapped closures": (
        "def make(k): return lambda: k\n@@ = make(1), make(2)\ndef solve(game): return a() - b()",
        "a, b",
        "b, a",
    ),
    "a base": ("class Base:\n def act(self): return @@\nclass solve(Base):\n def f(self): super().act()", "1", "2"),
    "a property": ("class solve:\n __slots__ = 'x',\n @property\n def policy(self): return @@", "1", "2"),
    "a static method": ("import abc\nclass solve(abc.ABC):\n @staticmethod\n def f(): return @@", "1", "2"),
    "a bound method": (
        "import dataclasses, numpy as np\n@dataclasses.dataclass\nclass Tuned:\n w: object\n k: int = 1\n"
        " def run(self, game): return self.w\nsolve = Tuned(np.eye(@@)).run",
        "2",
        "3",
    ),
    "an enum": ("import enum\nclass Mode(enum.Enum):\n A = @@\ndef solve(game): return Mode.A", "1", "2"),
    "a named tuple": (
        "import typing\nclass Pair(typing.NamedTuple):\n a: int\nP = Pair(@@)\ndef solve(game): return P",
        "1",
        "2",
    ),
    "a seed": ("import numpy as np\nRNG = np.random.default_rng(@@)\ndef solve(game): return RNG.random()", "1", "2"),
    "a decorator's argument": (
        "import functools\ndef repeat(n):\n def wrap(f):\n  @functools.wraps(f)\n  def g(x): return f(x) * n\n"
        "  return g\n return wrap\n@repeat(@@)\ndef solve(game): return 1",
        "1",
        "2",
    ),
    "a cached function": (
        "import functools\n@functools.cache\ndef fib(n): return fib(n - 1) if n else @@\nfib(3)\n"
        "def solve(game): return fib(2)",
        "1",
        "2",
    ),
    "a cached property": (
        "import functools\nclass solve:\n @functools.cached_property\n def k(self): return @@",
        "1",
        "2",
    ),
    "a registry": (
        "RULES = {}\ndef rule(f): RULES[f.__name__] = f\n@rule\ndef first(): return @@\n"
        "def solve(game): return RULES['first']()",
        "1",
        "2",
    ),
    "a call that configures": (
        "K = 0\ndef configure(k):\n global K\n K = k\nconfigure(@@)\ndef solve(game): return K",
        "1",
        "2",
    ),
    "a method whose result is kept": (
        "class Model:\n def fit(self, n): self.n = n\nmodel = Model()\nhistory = model.fit(@@)\n"
        "def solve(game): return model.n",
        "1",
        "2",
    ),
    "an argument that is changed": (
        "W = [0]\ndef train(w, n): w[0] = n\nloss = train(W, @@)\ndef solve(game): return W",
        "1",
        "2",
    ),
    "an earlier draw": (
        "import numpy as np\nrng = np.random.default_rng(0)\nA = rng.random(@@)\nB = rng.random()\n"
        "def solve(game): return B",
        "1",
        "2",
    ),
    "an earlier global draw": (
        "import numpy as np\nnp.random.seed(0)\nA = np.random.rand(@@)\nB = np.random.rand()\n"
        "def solve(game): return B",
        "1",
        "2",
    ),
    "a kept call that configures": (
        "K = 0\ndef configure(k):\n global K\n K = k\nok = configure(@@)\ndef solve(game): return K",
        "1",
        "2",
    ),
    "a call that configures a class": (
        "class Settings: k = 0\ndef configure(k): Settings.k = k\nok = configure(@@)\n"
        "def solve(game): return Settings.k",
        "1",
        "2",
    ),
    "another function's decorator": (
        "CONFIG = {}\ndef note(k):\n CONFIG['k'] = k\n return str\n@note(@@)\ndef other(): pass\n"
        "def solve(game): return CONFIG",
        "1",
        "2",
    ),
    "an alias": ("A = {}\ndef get(): return A\nb = get()\nb['k'] = @@\ndef solve(game): return A", "1", "2"),
    "a global generator": (
        "from random import choice\nfrom numpy.random import @@ as draw\ndef solve(game): return choice(draw(2))",
        "rand",
        "randn",
    ),
    "a library's namesake": (
        "from @@ import sqrt\ndef solve(game): return sqrt(game)",
        "numpy.ma",
        "numpy.lib.scimath",
    ),
    "a table": ("import pandas\nT = pandas.DataFrame({'a': ['x'], 'b': [@@]})\ndef solve(game): return T", "1", "2"),
    "a vectorised function": ("import numpy\n@numpy.vectorize\ndef f(x): return @@\ndef solve(game): f(1)", "1", "2"),
    "a context manager": (
        "import contextlib\n@contextlib.contextmanager\ndef f(): yield @@\ndef solve(game): f()",
        "1",
        "2",
    ),
    "a logger and a pattern": (
        "import logging, re\nLOG = logging.getLogger('x')\nP = re.compile('@@')\ndef solve(game): LOG.info(P)",
        "a",
        "b",
    ),
}
"""These count both in a file and in a notebook."""

WITH_NUMBA = {
    "a kernel": ("import numba\n@numba.njit\ndef k(x): return x + @@\ndef solve(game): return k(1)", "1", "2"),
    "its flags": ("import numba\n@numba.njit(fastmath=@@)\ndef solve(x): return x", "True", "False"),
    "a signature": ("import numba\n@numba.vectorize(['@@(f4)'])\ndef solve(x): return x", "f4", "f8"),
    "a ufunc": ("import numba\n@numba.vectorize\ndef k(x): return x + @@\ndef solve(game): return k(1)", "1", "2"),
}

HELPER = "def unused(): pass\ndef step(): return @@"
WITH_MODULES = {
    "an import": {"": "import helper\ndef solve(game): return helper.step()", "helper.py": HELPER},
    "from, as": {"": "from helper import step as s\ndef solve(game): return s()", "helper.py": HELPER},
    "a star": {"": "from helper import *\ndef solve(game): return step()", "helper.py": HELPER},
    "in a function": {"": "def solve(game):\n import helper\n return helper.step()", "helper.py": HELPER},
    "from, in a method": {"": "class solve:\n def f(self):\n  from helper import step\n  step()", "helper.py": HELPER},
    "by name": {"": "import importlib\ndef solve(game): importlib.import_module('helper')", "helper.py": HELPER},
    "getattr": {"": "import helper\ndef solve(game): return getattr(helper, game)", "helper.py": HELPER},
    "a package": {
        "": "import pack\ndef solve(game): return pack.run()",
        "pack/__init__.py": "from .outer import run",
        "pack/outer.py": "def run():\n from . import inner\n return inner.step()",
        "pack/inner.py": HELPER,
    },
    "a namespace": {"": "import space.a.b\ndef solve(game): return space.a.b.step()", "space/a/b.py": HELPER},
    "a circle": {
        "": "import one\ndef solve(game): return one.f()",
        "one.py": "import two\ndef f(): return two.g()",
        "two.py": "import one\ndef g(): return one.f() + @@",
    },
}
"""The edit is from 1 to 2. The entrant's own text has the key ""."""

IN_FILES_ONLY = {
    "a patch": {
        "": "import helper, patch\ndef solve(game): return helper.K",
        "helper.py": "K = 0",
        "patch.py": "import helper\nhelper.K = @@",
    },
    "a data file": {
        "": "import pathlib, numpy as np\nW = np.loadtxt(pathlib.Path(__file__).parent / 'w.txt')\n"
        "def solve(game): return W",
        "w.txt": "@@",
    },
    "chance and the clock": {
        "": "import os, time, numpy as np\nRNG = np.random.default_rng()\nT = time.time(), os.getpid(), __file__\n"
        "ORDER = list({'a', 'b', 'c'})\ndef solve(game, t=T): return RNG, ORDER, @@",
    },
    "globals()": {"": "def step(): return @@\ndef solve(game): return globals()[game]"},
}

CASES = {
    **{name: ({"": text}, before, after) for name, (text, before, after) in (IN_ONE_PIECE | WITH_NUMBA).items()},
    **{name: (files, "1", "2") for name, files in (WITH_MODULES | IN_FILES_ONLY).items()},
}
WAYS = [(name, way) for name in CASES for way in ("file", "notebook") if way == "file" or name not in IN_FILES_ONLY]

SECOND_SOLVER = """
import fractions
from collections import deque
LIMIT = 3
def second(game, k=LIMIT):
    return fractions.Fraction(len(deque()))
if __name__ == "__other__":
    print(second(None))
"""


def filled(name, edited=False):
    files, before, after = CASES[name]
    return {file: text.replace("@@", after if edited else before) for file, text in files.items()}


def with_unrelated_edits(files):
    """Comments, other line numbers, and a second solver in every module."""
    modules = {file: text for file, text in files.items() if not file.endswith(".txt")}
    return files | {file: f"# A comment.\n\n{text}  # Another.\n{SECOND_SOLVER}" for file, text in modules.items()}


def checksum(files, way, cell="<cell 1>"):
    """As a worker takes it, in a new folder, but in this process."""
    home = os.getcwd()
    with tempfile.TemporaryDirectory() as folder:
        for file, text in files.items():
            path = Path(folder, file or "mine.py")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(textwrap.dedent(text))
        os.chdir(folder)
        sys.path.insert(0, folder)
        try:
            if way == "file":
                return user_code._locate("mine", "solve", 1, with_checksum=True).code.checksum
            return user_code._with_checksum(_from_a_notebook(files[""], cell, folder)).checksum
        finally:
            user_code.unload()
            sys.path.remove(folder)
            os.chdir(home)


def _from_a_notebook(text, cell, folder):
    before = set(sys.modules)
    names = {"__name__": "__main__"}
    exec(compile(text, cell, "exec"), names)
    code = user_code.given_code(names["solve"], "solver", with_checksum=False)
    for name in set(sys.modules) - before:
        if name.partition(".")[0] + ".py" in os.listdir(folder) or name.partition(".")[0] in os.listdir(folder):
            del sys.modules[name]
    return code


if __name__ == "__main__":
    print(json.dumps({f"{name}, {way}": checksum(filled(name), way).text for name, way in WAYS}))
