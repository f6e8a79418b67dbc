"""A small and a large game of each payoff model."""

import itertools

import numpy as np

import gamut
from gamut.games.game import contents, detached
from tests.support import make

SMALL = {
    "table": "RandomGame -players 3 -actions 2 1 4",
    "formula": "TravelersDilemma -players 3 -actions 4 -reward 3",
    "polymatrix": "PolymatrixGame -players 4 -actions 3 -graph StarGraph -subgame RandomGame",
    "polymatrix with loops": "PolymatrixGame -players 3 -actions 3 -subgame RandomGame -graph RingGraph"
    " -graph_params [ -inner_nodes 3 -outer_nodes 1 ]",
    "graphical": "RandomGraphicalGame -players 4 -actions 2 -graph RandomGraph -graph_params [ -edges 4 -sym_edges 0 ]",
    "graphical with loops": "RandomGraphicalGame -players 3 -actions 3 -graph RingGraph"
    " -graph_params [ -inner_nodes 3 -outer_nodes 1 ]",
    "local effect": "RandomLEG -players 3 -actions 4 -random_params",
    "local effect with loops": "BidirectionalLEG -players 3 -actions 3 -func TableFunction -graph RingGraph"
    " -graph_params [ -inner_nodes 1 -outer_nodes 3 ]",
    "congestion": "CongestionGame -players 3 -facilities 3 -sym_funcs 0 -random_params",
    "symmetric congestion": "CongestionGame -players 4 -facilities 2 -sym_funcs 1 -random_params",
}
LARGE = {
    "formula": "MajorityVoting -players 50 -actions 3",
    "polymatrix": "PolymatrixGame -players 50 -actions 3 -graph StarGraph -subgame RandomGame",
    "graphical": "GraphicalGame-Road -players 50 -actions 2 -random_params",
    "local effect": "UniformLEG -players 50 -actions 3 -graph StarGraph -random_params",
    "congestion": "CongestionGame -players 50 -facilities 2 -sym_funcs 1 -random_params",
}
SCALINGS = ["", "-int_payoffs", "-normalize -min_payoff 0 -max_payoff 1"]
WRITTEN_COMPACTLY = ["graphical", "local effect", "congestion"]
COMPACT = [kind for kind in SMALL if kind not in ("table", "formula")]
LARGE_COMPACT = [kind for kind in LARGE if kind != "formula"]


def small(kind, more="", seed=1):
    return make(f"-g {SMALL[kind]} {more}", seed)


def large(kind, more="", seed=1):
    return make(f"-g {LARGE[kind]} {more}", seed)


def through_agg(game, folder):
    """The game as an action graph."""
    gamut.write(game, folder / "game.agg")
    return gamut.read(folder / "game.agg")


def model_of(game):
    return contents(game).model


def all_profiles(actions):
    return list(itertools.product(*map(range, actions)))


def some_profiles(actions):
    return np.random.default_rng(0).integers(actions, size=(5, len(actions))).tolist()


def without_table(game):
    """The same game, treated as if its table were large."""
    twin = detached(game)
    contents(twin).stays_compact = True
    return twin


def mixed_profile(actions, seed=0):
    rng = np.random.default_rng(seed)
    return [rng.dirichlet(np.ones(count)) for count in actions]
