"""GAMUT's game generators, without Java: `gamut.generate("CovariantGame", players=3, actions=4, r=0.9, seed=1)`.

The names here are the public interface. Each loads on first use, which keeps the command quick to start.
"""

import importlib
from typing import TYPE_CHECKING

from gamut.core.version import VERSION

if TYPE_CHECKING:
    from gamut.benchmarks.experiments import report as report
    from gamut.benchmarks.experiments import results as results
    from gamut.benchmarks.learning.benchmark import bench_learning as bench_learning
    from gamut.benchmarks.learning.benchmark import play as play
    from gamut.benchmarks.solvers.benchmark import bench_solvers as bench_solvers
    from gamut.benchmarks.solvers.solving import solve as solve
    from gamut.benchmarks.taikun.benchmark import taikun_env as taikun_env
    from gamut.benchmarks.taikun.benchmark import taikun_table as taikun_table
    from gamut.benchmarks.turing.benchmark import turing_tournament as turing_tournament
    from gamut.core.errors import GamutError as GamutError
    from gamut.core.errors import GamutWarning as GamutWarning
    from gamut.core.game import Game as Game
    from gamut.interop.gambit import from_gambit as from_gambit
    from gamut.interop.gambit import to_gambit as to_gambit
    from gamut.interop.matrices import to_nashpy as to_nashpy
    from gamut.interop.matrices import to_openspiel as to_openspiel
    from gamut.interop.matrices import to_quantecon as to_quantecon
    from gamut.interop.repeated import to_pettingzoo as to_pettingzoo
    from gamut.library.generating import from_args as from_args
    from gamut.library.generating import generate as generate
    from gamut.library.reading import read as read
    from gamut.library.sampling import sample as sample
    from gamut.library.writing import write as write
    from gamut.taxonomy.properties import classify as classify
    from gamut.taxonomy.relations import taxonomy_graph as taxonomy_graph

__version__ = VERSION

_HOMES = {
    "Game": "core.game",
    "GamutError": "core.errors",
    "GamutWarning": "core.errors",
    "from_args": "library.generating",
    "generate": "library.generating",
    "classify": "taxonomy.properties",
    "taxonomy_graph": "taxonomy.relations",
    "read": "library.reading",
    "sample": "library.sampling",
    "to_gambit": "interop.gambit",
    "from_gambit": "interop.gambit",
    "to_nashpy": "interop.matrices",
    "to_quantecon": "interop.matrices",
    "to_openspiel": "interop.matrices",
    "to_pettingzoo": "interop.repeated",
    "solve": "benchmarks.solvers.solving",
    "bench_solvers": "benchmarks.solvers.benchmark",
    "bench_learning": "benchmarks.learning.benchmark",
    "play": "benchmarks.learning.benchmark",
    "turing_tournament": "benchmarks.turing.benchmark",
    "taikun_table": "benchmarks.taikun.benchmark",
    "taikun_env": "benchmarks.taikun.benchmark",
    "results": "benchmarks.experiments",
    "report": "benchmarks.experiments",
    "write": "library.writing",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'gamut' has no attribute {name!r}")
    value = globals()[name] = getattr(importlib.import_module(f"gamut.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
