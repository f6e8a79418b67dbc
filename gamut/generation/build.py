"""One pass from a spec to a `Game`: configure the generator, draw the payoffs, and scale them."""

import functools
from collections.abc import Callable, Hashable
from typing import NamedTuple

import numpy as np

from gamut.core.errors import GamutError
from gamut.core.spelling import parameter, switch
from gamut.core.version import ORIGINAL_BANNER, OWN_BANNER
from gamut.games.contents import Contents
from gamut.games.game import Game, game_of
from gamut.games.models import Model, Table
from gamut.games.origin import Origin
from gamut.games.scaling import Scaling
from gamut.generation.arguments import Arguments
from gamut.generation.catalogue import Catalogue
from gamut.generation.configuration import ConfiguredGenerator, configure
from gamut.generation.flag_validation import warn_of_unused
from gamut.generation.selection import confirm_guarantees, threats_to_guarantees
from gamut.generation.settings import Replaceable
from gamut.generation.spec import GameSpec
from gamut.generation.tracking import as_keyword


class BuiltGame(NamedTuple):
    game: Game
    file_stem: str
    """What the file is named after, unless -f says otherwise."""
    warnings: list[str]
    corrections: list[str]
    """Those of the warnings that say why GAMUT 1.0.1 made another game."""


def build(
    spec: GameSpec, catalogue: Catalogue, check: Callable[[ConfiguredGenerator], object] | None = None
) -> BuiltGame:
    """`check` may refuse the game, for its size or its kind, before any of the work is done."""
    generator = configure(spec, catalogue)
    declaration, settings, selection, _ = generator
    if check:
        check(generator)

    with np.errstate(all="ignore"):
        model = draw_payoffs(generator)
    warn_of_ignored(spec, generator)

    title = declaration.title.format_map(settings)
    held = Contents(
        model,
        Scaling(multiplier=spec.multiplier),
        integer=bool(spec.multiplier),
        title=title.strip(),
        origin=functools.partial(_origin, spec, catalogue, generator, title),
        size_limit=spec.size_limit,
    )
    # A preset that was picked from a set may have used its own graph instead of the user's.
    if spec.node_names and settings.get("graph") == "ListedGraph":
        held.node_names = spec.node_names
    if spec.bounds:
        held.normalize(*spec.bounds)
    elif isinstance(model, Table):
        held.table()  # The numbers exist already, so a payoff that is not finite can be refused now.

    game = game_of(held)
    if threats := threats_to_guarantees(selection, generator.users_parameters, spec):
        confirm_guarantees(game, selection, threats, catalogue)
    return BuiltGame(game, selection.file_stem, settings.context.warnings, settings.context.corrections)


def draw_payoffs(generator: ConfiguredGenerator) -> Model:
    """Payoffs may overflow, so the caller turns NumPy's warnings off."""
    declaration, settings = generator.declaration, generator.settings
    model = declaration.build(settings)
    if not (isinstance(model, declaration.model) and model.actions == settings.actions):
        raise GamutError(
            f"The generator {declaration.name} must return a Table or a Formula of the size {settings.actions}."
        )
    return model


def warn_of_ignored(spec: GameSpec, generator: ConfiguredGenerator) -> None:
    """Once the payoffs are drawn, add a warning to the context for each argument that had no effect."""
    context = generator.settings.context
    warn_of_unused(context, generator.arguments)
    if spec.mentions("int_mult") and not spec.multiplier:
        context.warn(f"{parameter('int_mult')} is ignored without {switch('int_payoffs')}.")


class _Recipe(NamedTuple):
    """A spec, with what it was built from."""

    spec: GameSpec
    catalogue: Catalogue
    declarations: frozenset[Replaceable]

    def key(self) -> Hashable:
        return Arguments(self.spec.tokens).sorted_tokens(), self.declarations

    def remaker(self) -> Callable[[], Contents] | None:
        if any(declaration.replaced for declaration in self.declarations):
            return None
        return functools.partial(self.catalogue.remake, self.spec.command_line.tokens, self.spec.seed)


def _origin(spec: GameSpec, catalogue: Catalogue, generator: ConfiguredGenerator, title: str) -> Origin:
    settings = generator.settings
    params = {name: as_keyword(value) for name, value in settings.items() if value is not None}
    if "actions" in params:
        params["actions"] = settings.actions
    recipe = _Recipe(spec, catalogue, frozenset(settings.context.declarations))
    return Origin(generator.declaration.name, params, spec.seed, spec.tokens, _header(spec, generator, title), recipe)


def _header(spec: GameSpec, generator: ConfiguredGenerator, title: str) -> str:
    settings = generator.settings
    lines = [ORIGINAL_BANNER if settings.context.original else OWN_BANNER]
    if title:
        lines.append(title)
    lines += [
        "Game Parameter Values:",
        f"Random seed:\t{spec.seed}",
        f"Cmd Line:\t{' '.join(spec.command_line.tokens)}",
        f"Players:\t{len(settings.actions)}",
        f"Actions:\t{' '.join(map(str, settings.actions))}",
        "\n".join(generator.declaration.shown_values(settings)),
    ]
    trailer = settings.trailer() if settings.trailer else ""
    return "\n".join(lines) + trailer
