"""Polymatrix games."""

from collections.abc import Iterator

import numpy as np

from gamut.core.arrays import Floats
from gamut.core.errors import GamutError
from gamut.core.parameters import Bool, Name
from gamut.games.models import Formula, Grid
from gamut.generation.declarations import GeneratorDeclaration
from gamut.generation.flag_validation import accept_own_size
from gamut.generation.parts import PartFactory
from gamut.generation.settings import Settings
from gamut.generation.sizes import EQUAL_ACTIONS, PLAYERS
from gamut.generation.tracking import Group
from gamut.generators import GAMES, generator
from gamut.generators._graph_games import GRAPH_PARAMS, draw_graph, make_network
from gamut.taxonomy.verified import GUARANTEES


def _draw(p: Settings) -> None:
    draw_graph(p)
    p.draw("subgame", p.stream.pick, GAMES.members("GameWithActionParam"))


def _check(p: Settings) -> None:
    # Generators that 1.0.1 lacks are in none of its sets, so they are judged by the size that they come out with.
    name = p["subgame"]
    if GAMES.is_set(name) and name in GUARANTEES:
        raise GamutError(f"{name} works only in -g. Name one of its members as -subgame.")
    p.context.original &= GAMES.is_original(name)
    if p.context.random_params and GAMES.is_original(name) and (GAMES.is_set(name) or GAMES[name].original):
        GAMES.require_within(name, "GameWithActionParam", "With -random_params, -subgame")


def _subgame_matrices(p: Settings, maker: PartFactory[GeneratorDeclaration]) -> Floats:
    """A new subgame's two matrices, each indexed [first player's action, second player's]."""
    declared, sub = maker.configure()
    sub.actions = declared.size(sub)
    count = p.actions[0]
    if sub.actions != (count, count):
        size = " x ".join(map(str, sub.actions))
        p.require(False, f"a -subgame of {count} x {count} actions, but this {declared.name} has {size}")
    if p["subgame_params"]:
        accept_own_size(declared, sub, p["subgame_params"], strict=False)
    return declared.build(sub).table().reshape(count, count, 2).transpose()


@generator(
    "PolymatrixGame",
    "Polymatrix Game",
    PLAYERS,
    EQUAL_ACTIONS,
    *GRAPH_PARAMS,
    Name("subgame", "the two-player game on each edge, or a set of games"),
    Group("subgame_params", "the subgame's flags; its -players and -actions may be left out"),
    Bool("transpose_edges", "make each edge a true instance of the subgame", optional=True, original=False),
    draw=_draw,
    check=_check,
)
def polymatrix_game(p: Settings) -> Formula:
    """Players are nodes, and each gets the sum of a two-player game with each neighbour (Janovskaja 1968).

    As in 1.0.1, the higher-numbered player of an edge reads its matrix with the two actions swapped, so a zero-sum
    subgame does not stay zero-sum and a symmetric one pays both the same. -transpose_edges repairs that.
    """
    count = p.actions[0]
    network = make_network(p, p["players"], "player", may_be_directed=False, numbers=lambda arcs: arcs * count * count)
    size = {"players": 2, "actions": (count,)}
    maker = PartFactory(GAMES, p, "subgame", "subgame_params", size if p.context.random_params else None, size)
    matrices = {}
    for i, neighbours in enumerate(network.neighbours):
        for j in neighbours:
            if j >= i:
                matrices[i, j], second = _subgame_matrices(p, maker)
                matrices[j, i] = second.T if p["transpose_edges"] else second

    def payoffs(a: Grid) -> Iterator[Floats]:
        for i, neighbours in enumerate(network.neighbours):
            yield sum((matrices[i, j][a[i], a[j]] for j in neighbours), np.zeros(1))

    model = Formula(p.actions, payoffs)
    model.network = network
    return model
