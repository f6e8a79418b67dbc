"""The messages of the generators, graphs and functions name keywords in Python, and flags in a shell."""

import re

import networkx as nx
import pytest

import gamut
from gamut import GamutError, GamutWarning
from gamut.core.spelling import for_shell

FLAG = re.compile(r"(^|[ (\[])--?[a-zA-Z]")
KEYWORD = re.compile(r"\w=")


def on_graph(graph, players=3, **graph_params):
    return "RandomGraphicalGame", {"players": players, "actions": 2, "graph": graph, "graph_params": graph_params}


def with_cost(function, **function_params):
    keywords = {"actions": 2, "low_act": 1, "c_func": function, "c_params": function_params, "b_func": "ExpFunction"}
    return "ArmsRace", keywords


def game(name, **keywords):
    return name, keywords


LOCAL_EFFECT = {"players": 2, "actions": 3, "func": "ExpFunction"}
ERRORS = [
    (
        game("AllPayAuction", players=3, actions=2, values=[1, 2]),
        "needs values= to hold one number for everybody, or one for each of the 3 players.",
    ),
    (
        game("TournamentGame", nodes=2, subset_size=3),
        "needs subset_size= to be at most the number of nodes, 2, not 3.",
    ),
    (game("UnitVectorGame", actions=1, avoid_pure_nash=True), "needs actions= to be 2 or more"),
    (game("NPlayerChicken", players=3, cutoff=4), "needs cutoff= to be at most the number of players, 3, not 4."),
    (
        game("NPlayerPrisonersDilemma", players=2, function_X=1, function_Y=1, function_Z=9),
        "Change function_X=, function_Y= or function_Z=.",
    ),
    (game("RandomNoPureNashGame", players=2, actions=[1, 5]), "two or more actions. Raise actions=."),
    (game("CovariantGame", players=3, actions=2, r=-1), "needs r= to be at least -0.5 with 3 players, not -1.0."),
    (
        game("LocationGame", actions=2, a=3, b=4, l=5, c=1, price_low=1),
        "needs l= (5.0) to be above 0, and at least the sum of a= (3.0) and b= (4.0).",
    ),
    (
        game("PublicGoodsGame", players=2, actions=2, multiplier=2),
        "needs multiplier= to be above 1 and below the number of players, 2, not 2.0.",
    ),
    (game("GreedyGame", set_size=2, max_r=3), "needs max_r= (3) to be at most set_size= (2)."),
    (game("SimpleInspectionGame", set_size=2, max_r=1, max_b=3), "needs max_b= (3) to be at most set_size= (2)."),
    (
        game("WarOfAttrition", actions=2, valuation_low=20, valuation_high=10, decrement_low=1, decrement_high=2),
        "decrement_high= (2.0), valuation_low= (20.0) and valuation_high= (10.0).",
    ),
    (game("MinimumEffortGame", players=2, actions=2, a=0, b=1, c=2), "needs c= (2.0) to be below b= (1.0)."),
    (
        game("CournotDuopoly", actions=2, cost_func1="TableFunction", random_params=True),
        "cost_func1= of CournotDuopoly must lie within IncreasingFunction",
    ),
    (
        game("RandomLEG", **LOCAL_EFFECT, graph="RingGraph", random_params=True),
        "With random_params=True, graph= must lie within GraphWithNodeParam",
    ),
    (game("RandomLEG", **LOCAL_EFFECT, graph=nx.path_graph(4)), "has 4. Change the graph or actions=."),
    (
        game("RandomLEG", **LOCAL_EFFECT, graph=nx.path_graph(3, nx.DiGraph)),
        'or put "sym_edges": True in graph_params={...}.',
    ),
    (on_graph("StarGraph", nodes=4), "has 4. Change the graph or players=."),
    (on_graph("CompleteGraph", reflex_ok=True), "without loops. Leave out reflex_ok=."),
    (on_graph("RandomGraph", edges=4), "needs edges= to be at most 3 on 3 nodes, not 4."),
    (on_graph("SmallWorldGraph", players=5), "needs K= to be at most 1 on 5 nodes, not 2. Try K=1."),
    (on_graph("BAGraph", m0=1, m=2, t=2), "needs m= (2) to be at most m0= (1)."),
    (on_graph("ListedGraph", pairs=[0, 1, 2]), "needs pairs= to hold an even count of numbers"),
    (on_graph("ListedGraph", pairs=[0, 3]), "needs pairs= to hold node numbers below 3."),
    (on_graph("ListedGraph", pairs=[1, 1]), "Remove the loop from pairs=."),
    (with_cost("DecreasingWrapper", base_func="PolyFunction"), "base_func= must lie within IncreasingFunction"),
    (with_cost("DecreasingWrapper", base_func="ConcaveFunction"), "base_func= must lie within IncreasingFunction"),
    (with_cost("PolyFunction", coefs=[1] * 12), "needs coefs= to hold at most 11 numbers."),
    (with_cost("PolyFunction", coefs=[1, 2], degree=2), "than the degree, 2. Change them, or leave out degree=."),
    (with_cost("IncreasingPoly", coefs=[0, -1]), "but this one does at x = 1. Change coefs=."),
    (with_cost("TableFunction", min=2, max=1), "needs min= (2.0) to be below max= (1.0)."),
]


def refusal(request):
    name, keywords = request
    with pytest.raises(GamutError) as caught:
        gamut.generate(name, seed=1, **keywords)
    return caught.value


@pytest.mark.parametrize(("request_for_game", "expected"), ERRORS, ids=[expected for _, expected in ERRORS])
def test_errors_name_keywords_in_python(request_for_game, expected):
    message = str(refusal(request_for_game))
    assert expected in message
    assert not FLAG.search(message)


@pytest.mark.parametrize("request_for_game", [request for request, _ in ERRORS])
def test_errors_name_flags_in_a_shell(request_for_game):
    with for_shell():
        message = str(refusal(request_for_game))
    assert FLAG.search(message)
    assert not KEYWORD.search(message)


@pytest.mark.parametrize(("in_shell", "cure"), [(False, "Raise beta= for more."), (True, "Raise -beta for more.")])
def test_the_warning_of_a_graph_that_stops_short(in_shell, cure):
    name, keywords = on_graph("PLODGraph", players=6, edges=15)
    with for_shell(in_shell), pytest.warns(GamutWarning, match=re.escape(cure)) as caught:
        gamut.generate(name, seed=1, **keywords)
    assert bool(FLAG.search(str(caught.pop().message))) == in_shell
