"""From a spec to its generator's settings: everything up to the game's own draws. It is quick, and gives the size."""

from typing import NamedTuple

from gamut.core.errors import GamutError
from gamut.core.spelling import parameter
from gamut.games.models.compact import CompactModel
from gamut.generation.arguments import Arguments
from gamut.generation.catalogue import Catalogue
from gamut.generation.declarations import GeneratorDeclaration
from gamut.generation.flag_validation import accept_own_size, refuse_unknown
from gamut.generation.selection import Selection, Selector
from gamut.generation.settings import BuildContext, Settings
from gamut.generation.sizes import requested_size
from gamut.generation.spec import GameSpec
from gamut.generation.stream import Stream
from gamut.generation.tracking import Group, TrackedArguments


class ConfiguredGenerator(NamedTuple):
    """A generator that is ready to draw its payoffs. `settings.actions` is the game's size."""

    declaration: GeneratorDeclaration
    settings: Settings
    selection: Selection
    arguments: TrackedArguments

    @property
    def users_parameters(self) -> set[str]:
        """The names of those that the user gave, and that had an effect."""
        return self.arguments.used.intersection(self.settings.given)


class _ReadArguments(NamedTuple):
    """What a spec's arguments mean to one generator or preset."""

    declaration: GeneratorDeclaration
    selection: Selection
    arguments: TrackedArguments
    given: dict[str, object]
    sizing: dict[str, object]


def configure(spec: GameSpec, catalogue: Catalogue) -> ConfiguredGenerator:
    configurer = Configurer(spec, catalogue)
    stream = Stream(spec.seed)
    return configurer.configure(configurer.selector.pick(stream), stream)


class Configurer:
    """Configures a spec's games for any seed, and reads its arguments only once for each generator that is picked.

    Warnings and a header's facts reach only the context of each generator's first game. So no `Game` may be built from
    a later one.
    """

    def __init__(self, spec: GameSpec, catalogue: Catalogue) -> None:
        self.selector = Selector(spec, catalogue)
        self._spec = spec
        self._catalogue = catalogue
        self._random_params = spec.random_params or bool(self.selector.verified_sets)
        self._already_read: dict[str, _ReadArguments] = {}

    def configure(self, picked: str, stream: Stream) -> ConfiguredGenerator:
        """`stream` is the one that `selector` picked from."""
        context = BuildContext(stream, self._random_params, self._spec.size_limit)
        if picked not in self._already_read:
            self._already_read[picked] = self._read_arguments(picked, context)
        declaration, selection, arguments, given, sizing = self._already_read[picked]

        settings = declaration.configure(context, given)
        is_drawn_as_sized = context.random_params and sizing.items() <= settings.items()
        if sizing and not is_drawn_as_sized:
            settings.update(sizing)
            context.original = False  # GAMUT 1.0.1 never derives a parameter from the size.
        settings.actions = declaration.size(settings)
        accept_own_size(declaration, settings, arguments, strict=selection.was_named)
        if self._spec.bounds and not issubclass(declaration.model, CompactModel):
            settings.reserve_table()
        return ConfiguredGenerator(declaration, settings, selection, arguments)

    def _read_arguments(self, picked: str, context: BuildContext) -> _ReadArguments:
        selection = self.selector.selection(picked, context)
        declaration = self._catalogue.games[picked]
        preset = self._catalogue.games.preset_tokens(picked)
        parameters = self._spec.parameters
        arguments = TrackedArguments(parameters)

        sizing: dict[str, object] = {}
        if selection.was_named:
            refuse_unknown(picked, declaration, preset, parameters)
            sizing = _sizing_parameters(declaration, preset, parameters)
        # Under -random_params they are drawn all the same, so that the later draws stay where they are.
        fallback = {} if context.random_params else sizing
        given = declaration.given_values(context, preset, arguments, selection.forced, fallback)
        if selection.was_named and preset:
            _extend_preset_groups(context, declaration, given, arguments)
        return _ReadArguments(declaration, selection, arguments, given, sizing)


def _sizing_parameters(
    declaration: GeneratorDeclaration, preset: tuple[str, ...], parameters: Arguments
) -> dict[str, object]:
    """The parameters that were not given and that follow from the requested size, as SGCGame's k does."""
    if not declaration.sized_by or "actions" not in parameters.by_name:
        return {}
    try:
        values = declaration.values_for(requested_size(parameters)) or {}
    except GamutError:
        return {}  # A later step refuses the size, in the generator's own terms.
    given = parameters.by_name.keys() | Arguments(preset).by_name.keys()
    return {name: value for name, value in values.items() if name in declaration.sized_by and name not in given}


def _extend_preset_groups(
    context: BuildContext, declaration: GeneratorDeclaration, given: dict[str, object], arguments: TrackedArguments
) -> None:
    """Where a named preset fixes a group, the user's group of that name adds the arguments that it lacks."""
    for name, param in declaration.params.items():
        presets = given.get(name)
        if not (isinstance(param, Group) and isinstance(presets, TrackedArguments)):
            continue
        if name not in arguments.values or name in arguments.used:
            continue
        fixed, users = presets.arguments, param.read(arguments.values[name]).arguments
        for flag in users.by_name:
            if flag in fixed.by_name:
                context.warn(f"{parameter(flag)} in {parameter(name)} is ignored: the preset sets it.")
        merged = TrackedArguments(Arguments.of({**fixed.by_name, **users.without(fixed.by_name).by_name}), name)
        merged.used.update(fixed.by_name)
        given[name] = merged
        arguments.values[name] = [merged]
        arguments.used.add(name)
