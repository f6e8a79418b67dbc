"""The game generators. A module here is found without being listed, unless its name starts with an underscore."""

import functools
from collections.abc import Callable
from typing import TypeVar, Unpack

from gamut.core.arrays import Floats
from gamut.core.parameters import Parameter
from gamut.core.registry import Registry
from gamut.games.models import Model, Table
from gamut.generation.declarations import GeneratorDeclaration, GeneratorOptions
from gamut.generation.registration import check_declaration, register
from gamut.generation.settings import Settings
from gamut.taxonomy.presets import PRESETS
from gamut.taxonomy.sets import ORIGINAL_SETS
from gamut.taxonomy.verified import VERIFIED_SETS

Build = TypeVar("Build", bound=Callable[[Settings], Model])
DrawTables = Callable[[Settings], Floats]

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


def vectorized_generator(
    name: str, title: str, *params: Parameter, **options: Unpack[GeneratorOptions]
) -> Callable[[DrawTables], DrawTables]:
    """Declare a generator whose one definition makes a single game, or many at once.

    It returns the payoffs as an array of any shape, in a table's order. For many games, `p.stream` is `Streams`. Then
    that array, like every draw and every drawn parameter, ends in `p.stream.game_axis`. So neither the function nor its
    `draw` and `check` may branch on a draw, and no draw may decide the size.
    """

    def declare(draw_tables: DrawTables) -> DrawTables:
        @functools.wraps(draw_tables)
        def build(p: Settings) -> Table:
            return Table(p.actions, draw_tables(p))

        declaration = GeneratorDeclaration(name, build, params, title, options)
        declaration.draw_tables = draw_tables
        register(GAMES, declaration)
        return draw_tables

    return declare
