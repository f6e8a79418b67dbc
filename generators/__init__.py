"""The game generators. A module here is found without being listed, unless its name starts with an underscore."""

import functools
from collections.abc import Callable
from typing import TypeVar, Unpack

from gamut.core.arrays import Floats
from gamut.core.parameters import Parameter
from gamut.core.registry import Registry
from gamut.games.models import Formula, Model, Table
from gamut.generation.declarations import GeneratorDeclaration, GeneratorOptions
from gamut.generation.registration import check_declaration, register
from gamut.generation.settings import Settings
from gamut.generators._tables import formula_tables
from gamut.taxonomy.presets import PRESETS
from gamut.taxonomy.sets import ORIGINAL_SETS
from gamut.taxonomy.verified import VERIFIED_SETS

Build = TypeVar("Build", bound=Callable[[Settings], Model])
Vectorized = TypeVar("Vectorized", bound=Callable[[Settings], Floats | Formula])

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
) -> Callable[[Vectorized], Vectorized]:
    """Declare a generator whose one definition makes a single game, or many at once.

    It returns a `Formula`, or the payoffs as an array of any shape in a table's order. For many games, `p.stream` is
    `Streams`. Then that array, like every draw and every drawn parameter, ends in `p.stream.game_axis`. So neither the
    function nor its `draw` and `check` may branch on a draw, and no draw may decide the size.
    """

    def declare(definition: Vectorized) -> Vectorized:
        @functools.wraps(definition)
        def build(p: Settings) -> Model:
            payoffs = definition(p)
            return payoffs if isinstance(payoffs, Formula) else Table(p.actions, payoffs)

        def draw_tables(p: Settings) -> Floats:
            payoffs = definition(p)
            return formula_tables(p, payoffs) if isinstance(payoffs, Formula) else payoffs

        declaration = GeneratorDeclaration(name, build, params, title, options)
        declaration.draw_tables = draw_tables
        register(GAMES, declaration)
        return definition

    return declare
