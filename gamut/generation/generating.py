"""Making one game from Python."""

import warnings
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np

from gamut.core.errors import GamutError, GamutWarning, require
from gamut.core.seeds import fresh_seed
from gamut.games.game import Game, contents
from gamut.generation.build import make
from gamut.generation.flags import Flags
from gamut.generation.keywords import is_networkx_graph, listed_graph, tokens_for
from gamut.generation.options import BATCH_FLAGS, FILE_FLAGS, HELP_FLAGS, Options


def generate(
    name: str | Sequence[str] | None = None,
    *,
    seed: int | None = None,
    normalize: tuple[float, float] | bool | None = None,
    **params: Any,
) -> Game:
    """Make the game that `gamut -g NAME` makes with the same flags and seed.

    `name` is a generator, preset or set; a list of names means the games common to all. The keywords are the flags'
    names: a dict is a group (`graph_params={"K": 1}`), and `graph` may be a NetworkX graph. `normalize=(low, high)`
    scales the payoffs. Without a seed, one comes from the operating system and is kept in `game.seed`.
    """
    return game_from(*recipe_tokens(name, seed, normalize, params))


def from_args(args: Iterable[str] | str) -> Game:
    """Make the game of a GAMUT command line, given as its tokens or as a `game.command`. Writes nothing."""
    if isinstance(args, str):
        import shlex

        try:
            args = shlex.split(args)
        except ValueError as error:
            raise GamutError(f"The command cannot be split into words: {error}.") from None
    require(isinstance(args, Iterable), 'from_args takes a list of tokens, such as ["-g", "Chicken"].')
    tokens = [str(token) for token in args]
    return game_from(tokens[1:] if tokens[:1] == ["gamut"] else tokens)


def recipe_tokens(
    name: str | Sequence[str] | None, seed: int | None, normalize: object, params: dict[str, Any]
) -> tuple[list[str], list[Hashable] | None]:
    """The command line for `generate`'s arguments; and the node names of a NetworkX graph."""
    for flag in ("g", *FILE_FLAGS):
        if flag in params:
            raise GamutError(f"{flag}= has no meaning here. The name comes first, and gamut.write writes files.")
    require(seed is None or "random_seed" not in params, "seed and random_seed are the same thing. Give one.")
    keywords = {"g": name, **params}
    seed = keywords.pop("random_seed", seed)
    node_names = None
    if is_networkx_graph(params.get("graph")):
        require(not params.get("graph_params"), "A NetworkX graph takes no graph_params. Leave them out.")
        keywords["graph"] = "ListedGraph"
        keywords["graph_params"], node_names = listed_graph(params["graph"])
    if normalize is None or isinstance(normalize, int):
        keywords["normalize"] = normalize
    else:
        bounds = list(normalize) if isinstance(normalize, (tuple, list, np.ndarray)) else []
        require(len(bounds) == 2, "normalize takes two numbers: (low, high).")
        require(not params.keys() & {"min_payoff", "max_payoff"}, "Give normalize=(low, high) or the bounds, not both.")
        keywords |= {"normalize": True, "min_payoff": bounds[0], "max_payoff": bounds[1]}
    keywords["random_seed"] = fresh_seed() if seed is None else seed
    return tokens_for(keywords), node_names


def game_from(tokens: Sequence[str], node_names: Sequence[Hashable] | None = None) -> Game:
    """Make a game on behalf of a public function, whose caller gets the warnings."""
    options = Options(Flags(tokens))
    require(options.flags.used.isdisjoint(HELP_FLAGS), "The help flags make no game. Use them with the gamut command.")
    require(options.flags.used.isdisjoint(BATCH_FLAGS), "count and dir make many games. In Python, use gamut.sample.")
    made = make(options)
    for message in made.warnings:
        warnings.warn(message, GamutWarning, stacklevel=3)
    # A preset picked from a set may have used its own graph instead.
    if node_names and made.game.params.get("graph") == "ListedGraph":
        contents(made.game).node_names = node_names
    return made.game
