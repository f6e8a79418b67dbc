"""The global flags: those that belong to a command line rather than to one generator."""

import math
from typing import Any

from gamut.core.limits import DEFAULT_SIZE_LIMIT
from gamut.core.parameters import Bool, Int, Name, Names, Parameter, Real
from gamut.generation.arguments import Arguments

GLOBAL_FLAGS: dict[str, Parameter] = {
    param.name: param
    for param in (
        Names("g", "a generator, preset or set; several names mean the games common to all"),
        Int("random_seed", 0, 2**63 - 1, "the seed; without it, one comes from the operating system"),
        Bool("random_params", "draw the parameters that are not given", default=False),
        Name("f", "the output file, or - for standard output; NAME.game unless given"),
        Int("count", 1, 10**9, "write this many games, each with a seed hashed from -random_seed"),
        Name("dir", "the folder for the games of -count"),
        Name("output", "the file's format", default="SimpleOutput"),
        Bool("normalize", "scale the payoffs to -min_payoff..-max_payoff", default=False),
        Real("min_payoff", -math.inf, math.inf, "the least payoff, with -normalize"),
        Real("max_payoff", -math.inf, math.inf, "the greatest payoff, with -normalize"),
        Bool("int_payoffs", "multiply the payoffs by -int_mult and round them", default=False),
        Int("int_mult", 1, 10**12, "the multiplier of -int_payoffs", default=10000),
        Int("size_limit", 1, 2**59, "the most numbers that a table may hold", default=DEFAULT_SIZE_LIMIT),
        Name("helpgame", "describe a generator, preset or set"),
        Name("helpgraph", "describe a graph or a set of graphs"),
        Name("helpfunc", "describe a function or a set of functions"),
    )
}
FILE_FLAGS = ("f", "output")
"""The flags that say where a game goes, not what it is."""
BATCH_FLAGS = ("count", "dir")
HELP_FLAGS = ("helpgame", "helpgraph", "helpfunc")

_DEFAULTS = {name: param.default for name, param in GLOBAL_FLAGS.items()}


def global_values(arguments: Arguments) -> dict[str, Any]:
    """The value of every global flag, given or by default."""
    values = dict(_DEFAULTS)
    for name, argument in arguments.by_name.items():
        if name in GLOBAL_FLAGS:
            values[name] = GLOBAL_FLAGS[name].read(argument.values)
    return values
