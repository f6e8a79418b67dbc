"""Modules that have moved, and that released pickles still name. Only pickle should import them."""

import importlib
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "gamut.core.game": {"Game": "gamut.games.game", "Contents": "gamut.games.game", "Origin": "gamut.games.game"},
    "gamut.core.labels": {"Labels": "gamut.games.labels"},
    "gamut.core.making": {"_remake": "gamut.catalogue:remake"},
    "gamut.core.models": {"Table": "gamut.games.models", "Network": "gamut.games.models"},
    "gamut.core.scaling": {"Scaling": "gamut.games.scaling"},
    "gamut.readers.action_graph_model": dict.fromkeys(
        ("ActionGraph", "Node", "Rule", "Scope"), "gamut.games.action_graph"
    ),
    "gamut.benchmarks.solvers.steps": {"Solution": "gamut.solvers.solution"},
    "gamut.benchmarks.learning.matches": {"Seat": "gamut.learners.agent"},
    "gamut.benchmarks.learning.benchmark": {"History": "gamut.learners.playing"},
}
"""For each old module, the module that now has each of its names."""


class Finder:
    """An import hook that makes a moved module when it is asked for."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Python's own kind of module will do."""

    def exec_module(self, module: ModuleType) -> None:
        for name, home in MOVED[module.__name__].items():
            home, _, new_name = home.partition(":")
            setattr(module, name, getattr(importlib.import_module(home), new_name or name))
