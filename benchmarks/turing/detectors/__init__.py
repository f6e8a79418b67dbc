"""The built-in detectors. A module in this folder is found without being listed.

A built-in detector's rating of a data set depends on no other data set, and rating changes nothing in the detector.
So many iterations can be rated at once.
"""

from collections.abc import Callable
from typing import TypeVar

from gamut.benchmarks.turing.detectors._calibrated import Calibrated
from gamut.benchmarks.turing.emulators import Declared
from gamut.core.parameters import Parameter
from gamut.core.registry import Registry

DetectorFactory = TypeVar("DetectorFactory", bound=Callable[..., Calibrated])

DETECTORS: Registry[Declared[Calibrated]] = Registry("detector", __name__)


def detector(name: str, *params: Parameter) -> Callable[[DetectorFactory], DetectorFactory]:
    """Register the decorated class or function as the detector of that name, with these options."""

    def declare(make: DetectorFactory) -> DetectorFactory:
        DETECTORS.add(name, Declared(make, params))
        return make

    return declare
