"""Flags that nothing read: an error for a game that was named, a warning for one that was picked or in a group."""

from collections.abc import Iterable

from gamut.core.errors import GamutError, did_you_mean, listing
from gamut.generation.flags import Flags
from gamut.generation.kinds import ACTIONS, GAMES, PLAYERS
from gamut.generation.options import GLOBAL_FLAGS
from gamut.generation.settings import BuildContext, Settings

_OF_THE_SUBCOMMANDS = {"out": "-f or -dir", "format": "-output"}


def accept_own_size(p: Settings, flags: Flags, strict: bool) -> None:
    """Let -players and -actions through to a game that lacks them. If they disagree with it, refuse or warn."""
    players = len(p.actions)
    for param in (PLAYERS, ACTIONS):
        if param.name not in flags.values or param.name in p:
            continue
        flags.used.add(param.name)
        try:
            asked = param.read(flags.values[param.name])
        except GamutError:
            if strict:
                raise
            asked = ()
        if param is PLAYERS:
            agrees, own = asked == players, f"always has {players} players"
        else:
            agrees = p.actions in (asked, asked * players)
            own = f"has {' x '.join(map(str, p.actions))} actions{' with these parameters' if p else ''}"
        if not agrees:
            if strict:
                raise GamutError(f"{p.name} {own}. Make -{param.name} agree, or leave it out.")
            p.run.warn(f"{p.name} {own}, so -{param.name} is ignored.")


def refuse_unknown(name: str, flags: Flags) -> None:
    """For a generator or preset named in -g: refuse flags that it will not read."""
    if len(flags.used) == len(flags.values):
        return
    params, fixed = GAMES[name].params, Flags(GAMES.preset_tokens(name)).values
    for flag, values in fixed.items():
        if flag in flags.values and not (values and isinstance(values[0], Flags)):
            raise GamutError(f"{name} already fixes -{flag}. Leave it out, or use -g {GAMES[name].name}.")
    unknown = [flag for flag in flags.values if flag not in flags.used and flag not in (*params, "players", "actions")]
    if unknown:
        hint = _hint(unknown[0], [*params, *GLOBAL_FLAGS]) or f" 'gamut -helpgame {name}' lists its flags."
        raise GamutError(f"{name} does not take {listing((f'-{flag}' for flag in unknown), 'or')}.{hint}")


def _hint(flag: str, known: Iterable[str]) -> str:
    if " " in flag:
        return " Leave out the quotes: each word must be an argument of its own."
    if flag in _OF_THE_SUBCOMMANDS:
        return f" With -g, use {_OF_THE_SUBCOMMANDS[flag]}."
    return " Put a space, not =, before a value." if "=" in flag else did_you_mean(flag, known, "-")


def warn_of_unused(run: BuildContext, flags: Flags) -> None:
    """Once the game is made, warn of every flag that had no effect, at any depth."""
    owner = flags.name
    if not flags.readers:
        if flags.tokens:
            run.warn(f"-{owner} is ignored: this game made nothing that reads it.")
        return
    for flag, values in flags.values.items():
        if flag in flags.used:
            if values and isinstance(values[0], Flags):
                warn_of_unused(run, values[0])
            continue
        known = {name for names in flags.readers.values() for name in names}
        if flag in known:
            reason = "the game or its preset sets it."
        else:
            hint = _hint(flag, known if owner else [*known, *GLOBAL_FLAGS])
            reason = f"it is no flag of {listing(flags.readers, 'or')}.{hint}"
        run.warn(f"-{flag}{f' in -{owner}' if owner else ''} is ignored: {reason}")
