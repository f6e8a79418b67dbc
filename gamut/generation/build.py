"""One pass from a command line to a `Game`: choose the generator, configure it, generate, scale."""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from gamut.core.errors import GamutError
from gamut.core.parameters import Group, number_or_text
from gamut.core.version import ORIGINAL_BANNER, OWN_BANNER
from gamut.games.game import Contents, Game, Origin, contents, game_of
from gamut.games.models import Table
from gamut.games.scaling import Scaling
from gamut.generation.flag_validation import accept_own_size, refuse_unknown, warn_of_unused
from gamut.generation.flags import Flags
from gamut.generation.kinds import GAMES, Generator
from gamut.generation.options import FILE_FLAGS, Options
from gamut.generation.selection import Choice, choose, confirm_guarantees
from gamut.generation.settings import BuildContext, Settings


class Made(NamedTuple):
    game: Game
    file_stem: str
    """What the file is named after, unless -f says otherwise."""
    warnings: list[str]


def configure(options: Options) -> tuple[Choice, Generator, Settings]:
    """Everything up to the game's own draws. It is quick, and settles the game's size."""
    flags = options.flags
    run = BuildContext(options.seed, options.random_params, options.size_limit)
    choice = choose(run, options)
    name, named = choice.name, choice.named
    declared, preset = GAMES[name], GAMES.preset_tokens(name)
    if named:
        refuse_unknown(name, flags)
    given = declared.given_values(run, preset, flags, choice.forced, {})
    if named and preset:
        _extend_preset_groups(run, declared, given, flags)
    p = declared.configure(run, given)
    p.actions = declared.size(p)
    accept_own_size(p, flags, strict=named)
    if options.bounds:
        p.reserve_table()
    return choice, declared, p


def make(options: Options, check: Callable[[Settings], object] | None = None) -> Made:
    """`check` may refuse the game, for its size or its kind, before any of the work is done."""
    choice, declared, p = configure(options)
    run, flags = p.run, options.flags
    if check:
        check(p)
    with np.errstate(all="ignore"):
        model = declared.build(p)
    if getattr(model, "actions", None) != p.actions:
        raise GamutError(f"The generator {declared.name} must return a Table or a Formula of the size {p.actions}.")
    warn_of_unused(run, flags)
    if "int_mult" in flags.values and not options.multiplier:
        run.warn("-int_mult is ignored without -int_payoffs.")

    title = declared.title.format_map(p)
    held = Contents(
        model,
        Scaling(multiplier=options.multiplier),
        integer=bool(options.multiplier),
        title=title.strip(),
        origin=functools.partial(_origin, declared, p, title, options),
        size_limit=options.size_limit,
    )
    if options.bounds:
        held.normalize(*options.bounds)
    elif isinstance(model, Table):
        held.table()
    game = game_of(held)
    if choice.guarantees:
        confirm_guarantees(choice, p, options, game)
    return Made(game, choice.file_stem, run.warnings)


def _extend_preset_groups(run: BuildContext, declared: Generator, given: dict[str, Any], flags: Flags) -> None:
    """Where a named preset fixes a group, the user's group of that name adds the flags that it lacks."""
    for name, param in declared.params.items():
        if isinstance(param, Group) and name in flags.values and name not in flags.used:
            fixed, own = given[name], param.read(flags.values[name])
            for flag in own.values.keys() & fixed.values.keys():
                run.warn(f"-{flag} in -{name} is ignored: the preset sets it.")
            merged = given[name] = Flags([*fixed.tokens, *own.tokens_without(fixed.values)], name)
            merged.used.update(fixed.values)
            flags.values[name] = [merged]
            flags.used.add(name)


def _origin(declared: Generator, p: Settings, title: str, options: Options) -> Origin:
    tokens = (*options.flags.tokens_without((*FILE_FLAGS, "random_seed")), "-random_seed", str(options.seed))
    header = [
        ORIGINAL_BANNER if p.run.original else OWN_BANNER,
        *filter(None, [title]),
        "Game Parameter Values:",
        f"Random seed:\t{options.seed}",
        f"Cmd Line:\t{' '.join(options.flags.tokens)}",
        f"Players:\t{len(p.actions)}",
        f"Actions:\t{' '.join(map(str, p.actions))}",
        "\n".join(declared.shown_values(p)) + (p.trailer() if p.trailer else ""),
    ]
    params = {name: plain_value(value) for name, value in p.items() if value is not None}
    if "actions" in params:
        params["actions"] = p.actions
    remake = functools.partial(_remake, options.flags.tokens, options.seed)
    return Origin(declared.name, params, options.seed, tokens, "\n".join(header), remake)


def _remake(typed: tuple[str, ...], seed: int) -> Contents:
    options = Options(Flags(typed))
    options.seed = seed
    return contents(make(options).game)


def plain_value(value: Any, unread_too: bool = False) -> Any:
    """A parameter's value as `generate` would take it. A group that nothing read may not parse, and stays text."""
    if isinstance(value, tuple):
        return tuple(value)
    if not isinstance(value, Flags):
        return value
    if not (value.readers or unread_too):
        return " ".join(value.tokens)
    plain = {}
    for name, values in value.values.items():
        items = [number_or_text(item) if isinstance(item, str) else plain_value(item, unread_too) for item in values]
        plain[name] = items[0] if len(items) == 1 else items or True
    return plain
