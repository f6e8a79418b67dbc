"""Modules that have moved, and that released pickles still name. Only pickle should import them."""

import importlib
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType

_STAND_INS = "gamut.games.released_pickles"

MOVED = {
    "gamut.core.game": {"Game": "gamut.games.game", "Contents": _STAND_INS, "Origin": _STAND_INS},
    "gamut.core.labels": {"Labels": _STAND_INS},
    "gamut.core.making": {"_remake": "gamut.catalogue:remake"},
    "gamut.core.models": {"Table": _STAND_INS, "Network": _STAND_INS},
    "gamut.core.scaling": {"Scaling": _STAND_INS},
    "gamut.readers.action_graph_model": {
        "ActionGraph": _STAND_INS,
        "Node": _STAND_INS,
        "Rule": _STAND_INS,
        "Scope": _STAND_INS,
    },
    "gamut.benchmarks.solvers.steps": {"Solution": "gamut.solvers.solution"},
    "gamut.benchmarks.learning.matches": {"Seat": "gamut.learners.agent"},
    "gamut.benchmarks.learning.benchmark": {"History": "gamut.learners.playing"},
}
"""For each old module, the module that now has each of its names. A new name follows a colon."""


class Finder:
    """An import hook that makes a moved module when it is asked for."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in MOVED:
            return None
        # Inheriting from importlib.abc.Loader would satisfy the type checker, but its import slows the command's start.
        return ModuleSpec(name, self)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Python's own kind of module will do."""

    def exec_module(self, module: ModuleType) -> None:
        for old_name, place in MOVED[module.__name__].items():
            new_module, _, new_name = place.partition(":")
            setattr(module, old_name, getattr(importlib.import_module(new_module), new_name or old_name))
