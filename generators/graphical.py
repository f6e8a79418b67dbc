"""Graphical games."""

from gamut.games.structures import Graphical
from gamut.generation.settings import Settings
from gamut.generation.sizes import EQUAL_ACTIONS, PLAYERS
from gamut.generators import generator
from gamut.generators._graph_games import GRAPH_PARAMS, draw_graph, make_network


@generator("RandomGraphicalGame", "Random Graphical Game", PLAYERS, EQUAL_ACTIONS, *GRAPH_PARAMS, draw=draw_graph)
def random_graphical_game(p: Settings) -> Graphical:
    """Players are nodes, and each one's payoff is a random function of their own and their neighbours' actions.

    After Kearns, Littman and Singh (2001). The graph may be directed.
    """
    network = make_network(p, p["players"], "player", may_be_directed=True, numbers=lambda arcs: arcs)
    scopes = [len(neighbours) + 1 for neighbours in network.neighbours]
    p.context.reserve(sum(p.actions[0] ** scope for scope in scopes), "The players' local tables")
    # 1.0.1 draws a whole game among each neighbourhood, and keeps only the first player's payoffs.
    tables = [p.stream.uniforms(p.actions[0] ** scope, -100, 100, every=scope) for scope in scopes]
    return Graphical(p.actions, network, tables)
