"""The help texts, derived from the declarations."""

import textwrap
from collections.abc import Iterable

from gamut.cli.commands import COMMANDS
from gamut.cli.console import warn
from gamut.core.errors import did_you_mean
from gamut.core.parameters import Parameter
from gamut.functions import FUNCTIONS
from gamut.generation.global_flags import GLOBAL_FLAGS
from gamut.generators import GAMES
from gamut.graphs import GRAPHS
from gamut.outputters import OUTPUTTERS

_WIDTH = 100


def columns(rows: Iterable[tuple[str, str]], indent: str = "  ") -> str:
    """Names on the left, and their wrapped texts on the right."""
    rows = list(rows)
    margin = len(indent) + max(len(name) for name, _ in rows) + 2
    return "\n".join(
        textwrap.fill(
            text or ".",
            _WIDTH,
            initial_indent=(indent + name).ljust(margin),
            subsequent_indent=" " * margin,
            break_on_hyphens=False,
        )
        for name, text in rows
    )


def _flag_rows(params: Iterable[Parameter], with_types: bool) -> str:
    rows = []
    for param in params:
        notes = [param.accepts] if with_types else []
        if param.default is not None and (with_types or param.default is not False):
            notes.append(f"default {param.text(param.default)}")
        elif with_types and param.optional:
            notes.append("optional")
        text = f"{param.help} ({'; '.join(notes)})" if notes else param.help
        rows.append((f"-{param.name}", text))
    return columns(rows)


def general() -> str:
    return f"""\
usage: gamut -g NAME [the game's flags] [global flags]
       gamut COMMAND ...

Makes a game and writes it to a file: the same game for the same seed as GAMUT 1.0.1.

examples:
  gamut -g PrisonersDilemma -players 2 -actions 2
  gamut -g CovariantGame -players 3 -actions 4 -r 0.9 -random_seed 7 -output GambitOutput -f g.nfg

global flags (one dash or two):
{_flag_rows(GLOBAL_FLAGS.values(), with_types=False)}

formats:
  {" ".join(OUTPUTTERS.entries())}

commands (each has a --help):
{columns((name, command.summary) for name, command in COMMANDS.items())}"""


def describe(flag: str, name: str) -> str:
    """What -helpgame, -helpgraph or -helpfunc prints."""
    registry = GAMES if flag == "helpgame" else GRAPHS if flag == "helpgraph" else FUNCTIONS
    if name not in registry:
        if hint := did_you_mean(name, registry.names()):
            warn(f"There is no {registry.kind} named {name!r}.{hint}")
        return "\n".join(["Known classes are: ", *sorted(registry.names())])
    if registry.is_set(name):
        return "\n".join([f"{name} consists of:", *registry.members(name)])
    declared = registry[name]
    parts = [declared.name, *(textwrap.fill(paragraph, _WIDTH) for paragraph in declared.doc.split("\n\n"))]
    parts.append(_flag_rows(declared.params.values(), with_types=True) if declared.params else "It has no parameters.")
    if flag == "helpgame" and any(name.endswith("params") for name in declared.params):
        parts.append("'gamut list' shows the graphs, functions and games; -helpgraph and -helpfunc show their flags.")
    if name != declared.name:
        parts.append(f"The preset {name} fixes: {' '.join(registry.preset_tokens(name)) or 'nothing'}")
    return "\n\n".join(parts)
