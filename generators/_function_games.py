"""What the games built from functions share."""

import functools
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Floats
from gamut.core.parameters import Name
from gamut.core.spelling import parameter
from gamut.functions import FUNCTIONS
from gamut.generation.declarations import Declaration, Function
from gamut.generation.parts import PartFactory
from gamut.generation.settings import Settings
from gamut.generation.tracking import Group

# Seeds pick from this list by position, so it cannot be the registry's, which may grow.
ALL_FUNCTIONS = (
    "ConcaveTableFunction",
    "DecreasingWrapper",
    "ExpFunction",
    "IncreasingPoly",
    "IncreasingTableFunction",
    "LogFunction",
    "PolyFunction",
    "TableFunction",
)


def _group_name(name: str) -> str:
    """The group that goes with a function's parameter: `cost_params` for `cost_func`."""
    if name == "func":
        return "func_params"
    return name.replace("func", "params")


def function_params(name: str, meaning: str) -> tuple[Name, Group]:
    """The parameter that names a function, and the group that holds its flags."""
    return Name(name, meaning), Group(_group_name(name), f"the flags of -{name}")


def draw_function(p: Settings, name: str, within: str | None = None) -> None:
    """Draw the parameter `name` from the set of functions `within`, or from all of GAMUT's functions."""
    candidates = FUNCTIONS.members(within) if within else ALL_FUNCTIONS
    p.draw(name, p.stream.pick, candidates)


class Configured(NamedTuple):
    """A function whose parameters are settled. Some games take its own draws only later."""

    declared: Declaration[Function]
    settings: Settings

    def generate(self) -> Function:
        return self.declared.build(self.settings)

    def __str__(self) -> str:
        return self.declared.brace_form(self.settings)


def configurer(p: Settings, name: str, within: str | None = None) -> Callable[[float, float], Configured]:
    """A callable that configures a new instance of the game's function `name` on the domain that it is given."""
    if within:
        FUNCTIONS.require_within(p[name], within, f"{parameter(name)} of {p.name}")
    return functools.partial(_configure, PartFactory(FUNCTIONS, p, name, _group_name(name)))


def _configure(factory: PartFactory[Declaration[Function]], low: float, high: float) -> Configured:
    domain = (float(low), float(high))
    return Configured(*factory.configure(domain))


def values_at(function: Function, points: Iterable[float]) -> Floats:
    return np.fromiter((function(float(x)) for x in points), dtype=np.float64)
