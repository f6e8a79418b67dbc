"""The interfaces of users' emulators and detectors."""

import runpy
import subprocess
import sys

from gamut.benchmarks.turing.protocols import Detector, Emulator
from tests.benchmarks.turing import turing_entrants
from tests.support import ROOT


def test_the_examples_follow_their_own_protocol_only():
    emulator = runpy.run_path(str(ROOT / "examples" / "emulator_class.py"))["Habit"]()
    detector = runpy.run_path(str(ROOT / "examples" / "detector_class.py"))["Regularity"]()
    assert isinstance(emulator, Emulator)
    assert not isinstance(emulator, Detector)
    assert isinstance(detector, Detector)
    assert not isinstance(detector, Emulator)


def test_fitting_is_optional():
    assert isinstance(turing_entrants.Coin(), Emulator)
    assert isinstance(turing_entrants.Half(), Detector)


def test_importing_them_loads_no_optional_package():
    code = "import sys, gamut.benchmarks.turing.protocols; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert set(done.stdout.split()).isdisjoint({"numba", "pandas", "sklearn", "pooch", "jinja2", "matplotlib"})
