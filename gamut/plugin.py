"""What an outside package needs to declare its own generators, graphs and functions. See docs/extending.md."""

from gamut.core.parameters import Bool, Int, Real
from gamut.games.models import Formula, Table
from gamut.generation.kinds import ACTIONS, EQUAL_ACTIONS, PLAYERS, function, generator, graph
from gamut.generation.settings import Settings

__all__ = [
    "ACTIONS",
    "EQUAL_ACTIONS",
    "PLAYERS",
    "Bool",
    "Formula",
    "Int",
    "Real",
    "Settings",
    "Table",
    "function",
    "generator",
    "graph",
]
