"""The built-in detectors. A module here is found without being listed.

Each rates every data set by itself alone, and changes nothing when it does, so many iterations can be rated at once.
"""

from collections.abc import Callable

from gamut.benchmarks.turing.emulators import Declared, Made
from gamut.core.parameters import Parameter
from gamut.core.registry import Registry

DETECTORS: Registry[Declared] = Registry("detector", __name__)


def detector(name: str, *params: Parameter) -> Callable[[Made], Made]:
    def declare(make: Made) -> Made:
        DETECTORS.add(name, Declared(make, params))
        return make

    return declare
