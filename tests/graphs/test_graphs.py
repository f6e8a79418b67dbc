import networkx as nx
import pytest

from gamut.graphs import GRAPHS
from tests.support import maker, scattered_seeds


def neighbour_lists(name, flags, seed=1):
    declared, p = maker(GRAPHS, name, flags, seed).configure()
    neighbours = declared.build(p)
    assert len(neighbours) == declared.nodes(p)
    assert sum(len(of_node) for of_node in neighbours) <= declared.arcs(p)
    return neighbours


def graph(name, flags, seed=1):
    return nx.DiGraph(dict(enumerate(neighbour_lists(name, flags, seed))))


@pytest.mark.parametrize(
    ("name", "flags", "expected"),
    [
        ("CompleteGraph", "-nodes 5", nx.complete_graph(5)),
        ("StarGraph", "-nodes 5", nx.star_graph(4)),
        ("RoadGraph", "-nodes 8", nx.ladder_graph(4)),
        ("RingGraph", "-inner_nodes 2 -outer_nodes 3", nx.barbell_graph(3, 0)),
        ("NDimensionalGrid", "-num_dimensions 2 -dim_size 4", nx.grid_graph([4, 4])),
        ("NDimensionalWrappedGrid", "-num_dimensions 2 -dim_size 4", nx.grid_graph([4, 4], periodic=True)),
        ("NAryTree", "-n 3 -depth 3", nx.balanced_tree(3, 2)),
        ("SmallWorldGraph", "-nodes 9 -K 2 -p 0", nx.circulant_graph(9, [1, 2])),
        ("ListedGraph", "-nodes 3 -pairs 2 1 0 1", nx.path_graph(3)),
    ],
)
def test_shapes(name, flags, expected):
    assert nx.is_isomorphic(graph(name, flags), expected.to_directed())


@pytest.mark.parametrize(
    ("name", "flags", "arcs"),
    [
        ("RandomGraph", "-nodes 6 -edges 7", 14),
        ("RandomGraph", "-nodes 6 -edges 25 -sym_edges 0", 25),
        ("SmallWorldGraph", "-nodes 10 -K 3 -p 0.7", 60),
        ("PLODGraph", "-nodes 8 -edges 9 -beta 9000", 18),
    ],
)
def test_random_graphs_have_their_edges_and_no_loops(name, flags, arcs):
    for seed in scattered_seeds(10):
        made = graph(name, flags, seed)
        assert made.number_of_edges() == arcs
        assert not nx.number_of_selfloops(made)


def test_preferential_attachment_keeps_its_order():
    expected = [[3, 6], [4], [3], [0, 2, 4, 5], [3, 1, 5, 6], [4, 3], [4, 0]]
    assert neighbour_lists("BAGraph", "-m0 3 -m 2 -t 4") == expected
