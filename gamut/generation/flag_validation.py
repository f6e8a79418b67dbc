"""Arguments that nothing read: an error for a game that was named, a warning for one that was picked or in a group."""

from collections.abc import Iterable, Sequence

from gamut.core import spelling
from gamut.core.errors import GamutError, did_you_mean, listing
from gamut.core.parameters import BadValue
from gamut.core.spelling import either, parameter
from gamut.generation.arguments import Arguments
from gamut.generation.declarations import GeneratorDeclaration
from gamut.generation.global_flags import BATCH_FLAGS, FILE_FLAGS, GLOBAL_FLAGS, HELP_FLAGS
from gamut.generation.settings import BuildContext, Settings
from gamut.generation.sizes import ACTIONS, PLAYERS, SIZE_PARAMETERS, shape_text
from gamut.generation.tracking import TrackedArguments

_FLAGS_OF_THE_SUBCOMMANDS = {"out": "-f or -dir", "format": "-output"}
"""What -g takes in their place."""


def accept_own_size(
    declaration: GeneratorDeclaration, settings: Settings, arguments: TrackedArguments, strict: bool
) -> None:
    """Let `players` and `actions` through to a game that lacks them. If they disagree with it, refuse or warn."""
    for name in SIZE_PARAMETERS:
        if name not in arguments.values or name in settings:
            continue
        arguments.used.add(name)
        try:
            agrees = _agrees(name, arguments.values[name], settings.actions)
        except BadValue:
            if strict:
                raise
            agrees = False
        if agrees:
            continue
        fact = f"{settings.name} {_own_size(name, settings)}"
        if not strict:
            settings.context.warn(f"{fact}, so {parameter(name)} is ignored.")
        elif name == ACTIONS.name and not set(declaration.sized_by) <= set(settings.given):
            sizing = listing(f"{parameter(flag)} ({declaration.params[flag].help})" for flag in declaration.sized_by)
            raise GamutError(f"{fact}, which were drawn. Its size follows from {sizing}. Set that, or ask for no size.")
        else:
            raise GamutError(f"{fact}. Make {parameter(name)} agree, or leave it out.")


def _agrees(name: str, values: Sequence[object], actions: tuple[int, ...]) -> bool:
    if name == PLAYERS.name:
        return PLAYERS.read(values) == len(actions)
    given = ACTIONS.read(values)
    return actions in (given, given * len(actions))


def _own_size(name: str, settings: Settings) -> str:
    if name == PLAYERS.name:
        return f"always has {len(settings.actions)} players"
    size = f"has {shape_text(settings.actions)} actions"
    return f"{size} with these parameters" if settings else size


def refuse_unknown(name: str, declaration: GeneratorDeclaration, preset: Sequence[str], arguments: Arguments) -> None:
    """For a generator or preset that was named: refuse arguments that it will not read."""
    given = arguments.by_name
    for flag, fixed in Arguments(preset).by_name.items():
        # The user's group may add to the preset's.
        if flag in given and all(isinstance(value, str) for value in fixed.values):
            generator = either(shell=f"-g {declaration.name}", python=declaration.name)
            raise GamutError(f"{name} already fixes {parameter(flag)}. Leave it out, or use {generator}.")

    unknown = [flag for flag in given if flag not in declaration.params and flag not in SIZE_PARAMETERS]
    if unknown:
        hint = _hint(unknown[0], [*declaration.params, *_global_flags()])
        hint = hint or f" 'gamut -helpgame {name}' lists its {either(shell='flags', python='parameters')}."
        raise GamutError(f"{name} does not take {listing(map(parameter, unknown), 'or')}.{hint}")


def _global_flags() -> list[str]:
    """Those that the front end in use takes."""
    if spelling.in_shell():
        return list(GLOBAL_FLAGS)
    shell_only = ("g", "random_seed", *FILE_FLAGS, *BATCH_FLAGS, *HELP_FLAGS)
    return ["seed", *(flag for flag in GLOBAL_FLAGS if flag not in shell_only)]


def _hint(flag: str, known: Iterable[str]) -> str:
    if " " in flag:
        return " Leave out the quotes: each word must be an argument of its own."
    if "=" in flag:
        return " Put a space, not =, before a value."
    if flag in _FLAGS_OF_THE_SUBCOMMANDS:
        return either(shell=f" With -g, use {_FLAGS_OF_THE_SUBCOMMANDS[flag]}.", python=" gamut.write writes files.")
    return did_you_mean(flag, known, parameter)


def warn_of_unused(context: BuildContext, arguments: TrackedArguments) -> None:
    """Once the game is made, warn of every argument that had no effect, at any depth."""
    group_name = arguments.group_name
    if group_name and not arguments.readers:
        if arguments.arguments.tokens:
            context.warn(f"{parameter(group_name)} is ignored: this game made nothing that reads it.")
        return
    for flag in arguments.values:
        if flag not in arguments.used:
            place = f" in {parameter(group_name)}" if group_name else ""
            context.warn(f"{parameter(flag)}{place} is ignored: {_why_unused(flag, arguments)}")
        elif group := arguments.group(flag):
            warn_of_unused(context, group)


def _why_unused(flag: str, arguments: TrackedArguments) -> str:
    known = [name for names in arguments.readers.values() for name in names]
    if flag in known:
        return "the game or its preset sets it."
    if not arguments.group_name:
        known += _global_flags()
    kind = either(shell="flag", python="parameter")
    return f"it is no {kind} of {listing(arguments.readers, 'or')}.{_hint(flag, known)}"
