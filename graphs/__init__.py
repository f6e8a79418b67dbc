"""The graphs that games are built on. A module here is found without being listed."""

from collections.abc import Callable
from typing import TypeVar, Unpack

from gamut.core.errors import require
from gamut.core.parameters import Parameter
from gamut.core.registry import NamedSet, Registry
from gamut.generation.declarations import GraphDeclaration, GraphOptions, Neighbours
from gamut.generation.registration import check_declaration, register
from gamut.generation.settings import Settings

Build = TypeVar("Build", bound=Callable[[Settings], Neighbours])

_SETS = {"GraphWithNodeParam": NamedSet.of("CompleteGraph RandomGraph RoadGraph SmallWorldGraph StarGraph")}
GRAPHS: Registry[GraphDeclaration] = Registry("graph", __name__, sets=_SETS)


def graph(name: str, *params: Parameter, **options: Unpack[GraphOptions]) -> Callable[[Build], Build]:
    """Declare a graph. `GraphOptions` describes the options."""
    check_declaration(name, params, options, GraphOptions.__annotations__)
    require("arcs" in options, f"The graph {name} needs arcs=, a function that bounds its number of arcs.")

    def declare(build: Build) -> Build:
        register(GRAPHS, GraphDeclaration(name, build, params, options))
        return build

    return declare
