"""Whatever floating point claims to have proved of a polytope is true in integers."""

import numpy as np
import pytest

from gamut.analysis.bimatrix.exact import exact_vertices
from gamut.analysis.bimatrix.floating import Doubt, proved_impossible, proved_vertices
from gamut.analysis.bimatrix.rational import Polytope, as_integers
from gamut.analysis.bimatrix.walk import Labels


def free(operations):
    pass


def nearly_tied(noise, count=60):
    rng = np.random.default_rng(0)
    for _ in range(count):
        yield Polytope.of(as_integers(rng.integers(3, size=(4, 5)) + noise * rng.random((4, 5))))


def exact_labels(polytope):
    return sorted(
        (*(weight > 0 for weight in vertex.weights), *(slack == 0 for slack in vertex.slacks))
        for vertex in exact_vertices(polytope.integers, free)
    )


def test_a_proved_walk_has_exactly_the_vertices():
    proved = doubted = 0
    for noise in 10.0 ** np.arange(-16, 1):
        for polytope in nearly_tied(noise, count=30):
            try:
                batches = list(proved_vertices(polytope.floats, free))
            except Doubt:
                doubted += 1
                continue
            proved += 1
            assert sorted(tuple(own) for batch in batches for own in np.vstack(batch).T) == exact_labels(polytope)
    assert proved > 100
    assert doubted > 100


@pytest.mark.parametrize("noise", [0, 1e-16, 1e-14, 1e-12, 1e-9, 1e-6])
def test_what_is_proved_impossible_is_so(noise):
    rng = np.random.default_rng(1)
    ruled_out = 0
    for polytope in nearly_tied(noise):
        sizes = rng.integers(1, 5, size=20)
        labels = Labels(*(rng.random((actions, 20)).argsort(axis=0) < sizes for actions in (4, 5)))
        for basis in np.flatnonzero(proved_impossible(polytope.floats, labels)):
            responses = np.flatnonzero(labels.responses[:, basis]).tolist()
            assert not list(exact_vertices(polytope.integers[labels.supports[:, basis]], free, responses))
            ruled_out += 1
    assert ruled_out > 300


def test_a_random_polytope_needs_no_integers():
    polytope = Polytope.of(as_integers(np.random.default_rng(0).random((13, 13))))
    assert sum(batch.vertex_count for batch in proved_vertices(polytope.floats, free)) > 2000
