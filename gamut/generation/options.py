"""The global flags: those that belong to a command line rather than to one generator."""

import math

from gamut.core.errors import require
from gamut.core.limits import DEFAULT_SIZE_LIMIT
from gamut.core.parameters import Bool, Int, Name, Names, Parameter, Real
from gamut.core.seeds import fresh_seed
from gamut.generation.flags import Flags

SEED = Int("random_seed", 0, 2**63 - 1, "the seed; without it, one comes from the operating system")
GLOBAL_FLAGS: dict[str, Parameter] = {
    param.name: param
    for param in (
        Names("g", "a generator, preset or set; several names mean the games common to all"),
        SEED,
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


class Options:
    """A command line with its global flags read. The rest of `flags` is left for the game."""

    def __init__(self, flags: Flags) -> None:
        self.flags = flags
        given = {name: GLOBAL_FLAGS[name].read(values) for name, values in flags.values.items() if name in GLOBAL_FLAGS}
        flags.used.update(given)
        values = _DEFAULTS | given
        self.names: list[str] | None = values["g"]
        self.seed: int = values["random_seed"] if "random_seed" in given else fresh_seed()
        self.random_params: bool = values["random_params"]
        self.file: str | None = values["f"]
        self.count: int | None = values["count"]
        self.folder: str | None = values["dir"]
        self.output: str = values["output"]
        self.size_limit: int = values["size_limit"]
        self.multiplier: int | None = values["int_mult"] if values["int_payoffs"] else None
        self.bounds: tuple[float, float] | None = None
        low, high = values["min_payoff"], values["max_payoff"]
        if values["normalize"]:
            require(low is not None and high is not None, "-normalize needs both -min_payoff and -max_payoff.")
            require(low < high, "-min_payoff must be below -max_payoff.")
            require(math.isfinite(high - low), "-min_payoff and -max_payoff are too far apart. Narrow the range.")
            self.bounds = (low, high)
        else:
            require(low is None and high is None, "-min_payoff and -max_payoff need -normalize. Add it.")
