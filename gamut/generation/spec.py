"""`GameSpec`: the recipe of one game, read once from a command line or from Python's keywords."""

import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from gamut.core.errors import GamutError, require
from gamut.core.seeds import fresh_seed
from gamut.core.spelling import either, parameter, switch
from gamut.generation.arguments import Argument, Arguments
from gamut.generation.global_flags import BATCH_FLAGS, FILE_FLAGS, GLOBAL_FLAGS, global_values
from gamut.generation.keywords import arguments_from, as_listed_graph, is_networkx_graph


class GameSpec(NamedTuple):
    """Everything that decides a game. The same spec always gives the same game."""

    names: tuple[str, ...] | None
    """A generator, preset or set; or several, which stand for the games common to all."""
    parameters: Arguments
    """What was given for the generator itself."""
    seed: int
    random_params: bool
    """Whether to draw the parameters that are not given."""
    bounds: tuple[float, float] | None
    """The range to normalise the payoffs to."""
    multiplier: int | None
    """What to multiply the payoffs by, before rounding them to integers."""
    size_limit: int
    command_line: Arguments
    """All of this as it was typed, or as it would be. A header repeats it."""
    node_names: Sequence[Hashable] | None = None
    """The nodes of a NetworkX graph that was given, which no command line can name."""

    @classmethod
    def from_arguments(cls, command_line: Arguments) -> "GameSpec":
        values = global_values(command_line)
        return cls(
            names=values["g"],
            parameters=command_line.without(GLOBAL_FLAGS),
            seed=fresh_seed() if values["random_seed"] is None else values["random_seed"],
            random_params=values["random_params"],
            bounds=_bounds(values["normalize"], values["min_payoff"], values["max_payoff"]),
            multiplier=values["int_mult"] if values["int_payoffs"] else None,
            size_limit=values["size_limit"],
            command_line=command_line,
        )

    @classmethod
    def from_tokens(cls, tokens: Iterable[str]) -> "GameSpec":
        return cls.from_arguments(Arguments(tokens))

    @classmethod
    def from_keywords(cls, name: object, seed: object, normalize: object, params: Mapping[str, object]) -> "GameSpec":
        """From the arguments of `gamut.generate`."""
        for flag in ("g", *FILE_FLAGS):
            if flag in params:
                raise GamutError(f"{flag}= has no meaning here. The name comes first, and gamut.write writes files.")
        require(seed is None or "random_seed" not in params, "seed and random_seed are the same thing. Give one.")
        keywords = {"g": name, **params}
        seed = keywords.pop("random_seed", seed)

        graph, node_names = params.get("graph"), None
        if is_networkx_graph(graph):
            require(not params.get("graph_params"), "A NetworkX graph takes no graph_params. Leave them out.")
            keywords["graph"] = "ListedGraph"
            keywords["graph_params"], node_names = as_listed_graph(graph)

        keywords |= _normalizing_keywords(normalize, params)
        keywords["random_seed"] = fresh_seed() if seed is None else seed
        spec = cls.from_arguments(arguments_from(keywords))
        return spec if node_names is None else spec._replace(node_names=node_names)

    @property
    def tokens(self) -> tuple[str, ...]:
        """The command line that makes this game again, with its seed and with no word of where it goes."""
        return (*self.command_line.without((*FILE_FLAGS, "random_seed")).tokens, "-random_seed", str(self.seed))

    def with_seed(self, seed: int) -> "GameSpec":
        """The spec of one game of a batch."""
        by_name = dict(self.command_line.without((*BATCH_FLAGS, "random_seed")).by_name)
        by_name["random_seed"] = Argument((str(seed),), ("-random_seed", str(seed)))
        return self._replace(seed=seed, command_line=Arguments.of(by_name))

    def mentions(self, *flags: str) -> bool:
        """Whether any of these flags was given."""
        return not self.command_line.by_name.keys().isdisjoint(flags)


def _normalizing_keywords(normalize: object, params: Mapping[str, object]) -> dict[str, object]:
    if normalize is None or isinstance(normalize, int):
        return {"normalize": normalize}
    if not (isinstance(normalize, (tuple, list, np.ndarray)) and np.iterable(normalize) and len(normalize) == 2):
        raise GamutError("normalize takes two numbers: (low, high).")
    require(
        params.keys().isdisjoint(("min_payoff", "max_payoff")), "Give normalize=(low, high) or the bounds, not both."
    )
    low, high = normalize
    return {"normalize": True, "min_payoff": low, "max_payoff": high}


def _bounds(normalize: bool, low: float | None, high: float | None) -> tuple[float, float] | None:
    if not normalize and low is None and high is None:
        return None
    if normalize and low is not None and high is not None and low < high and math.isfinite(high - low):
        return low, high

    both = f"{parameter('min_payoff')} and {parameter('max_payoff')}"
    if not normalize:
        raise GamutError(f"{both} need {switch('normalize')}. Add it.")
    if low is None or high is None:
        shell = f"-normalize needs both {both}."
        raise GamutError(either(shell=shell, python="normalize= needs two bounds. Give normalize=(low, high)."))
    if low >= high:
        shell = "-min_payoff must be below -max_payoff."
        raise GamutError(either(shell=shell, python="In normalize=(low, high), low must be below high."))
    raise GamutError(f"{either(shell=both, python='The bounds of normalize=')} are too far apart. Narrow the range.")
