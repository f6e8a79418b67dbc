"""The functions that games take their costs and demands from. A module here is found without being listed."""

from collections.abc import Callable
from typing import TypeVar, Unpack

from gamut.core.parameters import Parameter
from gamut.core.registry import NamedSet, Registry
from gamut.generation.declarations import Declaration, DeclarationOptions, Function
from gamut.generation.registration import check_declaration, register
from gamut.generation.settings import Settings

Build = TypeVar("Build", bound=Callable[[Settings], Function])

_SETS = {
    "ConcaveFunction": NamedSet.of("ConcaveTableFunction LogFunction"),
    "DecreasingFunction": NamedSet.of("DecreasingWrapper"),
    "IncreasingFunction": NamedSet.of("ExpFunction IncreasingPoly IncreasingTableFunction LogFunction"),
    "SlowlyIncreasingFunction": NamedSet.of("IncreasingPoly LogFunction"),
}
FUNCTIONS: Registry[Declaration[Function]] = Registry("function", __name__, sets=_SETS)


def function(name: str, *params: Parameter, **options: Unpack[DeclarationOptions]) -> Callable[[Build], Build]:
    """Declare a function of one real number. `DeclarationOptions` describes the options."""
    check_declaration(name, params, options, DeclarationOptions.__annotations__)

    def declare(build: Build) -> Build:
        register(FUNCTIONS, Declaration(name, build, params, options))
        return build

    return declare
