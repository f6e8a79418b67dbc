"""The game generators. A module here is found without being listed, unless its name starts with an underscore."""

from collections.abc import Callable
from typing import TypeVar, Unpack

from gamut.core.parameters import Parameter
from gamut.core.registry import Registry
from gamut.games.models import Model
from gamut.generation.declarations import GeneratorDeclaration, GeneratorOptions
from gamut.generation.registration import check_declaration, register
from gamut.generation.settings import Settings
from gamut.taxonomy.presets import PRESETS
from gamut.taxonomy.sets import ORIGINAL_SETS
from gamut.taxonomy.verified import VERIFIED_SETS

Build = TypeVar("Build", bound=Callable[[Settings], Model])

GAMES: Registry[GeneratorDeclaration] = Registry("game", __name__, PRESETS, ORIGINAL_SETS | VERIFIED_SETS)


def generator(
    name: str, title: str, *params: Parameter, **options: Unpack[GeneratorOptions]
) -> Callable[[Build], Build]:
    """Declare a game generator. `GeneratorOptions` describes the options."""
    check_declaration(name, params, options, GeneratorOptions.__annotations__)

    def declare(build: Build) -> Build:
        register(GAMES, GeneratorDeclaration(name, build, params, title, options))
        return build

    return declare
