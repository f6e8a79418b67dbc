"""The vertices of one player's polytope that may be part of an equilibrium. Quick proofs rule out nearly all others."""

import itertools
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from gamut.analysis.bimatrix.exact import Vertex, exact_vertices
from gamut.analysis.bimatrix.floating import proved_impossible, proved_vertices
from gamut.analysis.bimatrix.rational import Polytope
from gamut.analysis.bimatrix.walk import BITS_OF_AN_INTEGER, Labels, Spend, label_bits
from gamut.core.arrays import Floats, Ints

Candidate = tuple[Ints, Ints]
"""A vertex's support, and its best responses."""

_FLOATING_VERTICES_A_BATCH = 1000
_EXACT_VERTICES_A_BATCH = 32


def floating_candidates(own: Polytope, opponents: Polytope, spend: Spend) -> Iterator[Candidate]:
    """By the quick walk, which may raise `Doubt` at any point."""
    undominated = _dominance_filter(opponents.floats)
    for labels in _joined(map(undominated, proved_vertices(own.floats, spend))):
        yield from _possibly_partnered(labels, opponents)


def exact_candidates(own: Polytope, opponents: Polytope, spend: Spend) -> Iterator[Candidate]:
    undominated = _dominance_filter(opponents.floats)
    for labels in _in_batches(exact_vertices(own.integers, spend)):
        yield from _possibly_partnered(undominated(labels), opponents)


def _dominance_filter(own_payoffs: Floats) -> Callable[[Labels], Labels]:
    """A function that drops each vertex that plays an action which another beats against all its best responses.

    The payoffs are indexed [the opponent's action, own action]. Rounding never makes a payoff beat a greater one.
    """
    if len(own_payoffs) > BITS_OF_AN_INTEGER:
        return lambda labels: labels
    bits = label_bits(len(own_payoffs))
    bits = bits.astype(np.min_scalar_type(bits.sum()))
    # For an action and a rival of it: the opponent's actions against which it does at least as well.
    holds_out_against = (own_payoffs.T[:, np.newaxis] >= own_payoffs.T) @ bits

    def undominated(labels: Labels) -> Labels:
        holds_out = (holds_out_against[..., np.newaxis] & (bits @ labels.responses)).all(axis=1)
        return labels.only((holds_out | ~labels.supports).all(axis=0))

    return undominated


def _possibly_partnered(labels: Labels, opponents: Polytope) -> Iterator[Candidate]:
    partners = Labels(supports=labels.responses, responses=labels.supports)
    for vertex in np.flatnonzero(~proved_impossible(opponents.floats, partners)):
        yield np.flatnonzero(labels.supports[:, vertex]), np.flatnonzero(labels.responses[:, vertex])


def _joined(batches: Iterable[Labels]) -> Iterator[Labels]:
    """Fewer and larger ones, since a small batch takes NumPy almost as long as a large one."""
    waiting = None
    for batch in batches:
        waiting = batch if waiting is None else waiting.concatenated(batch)
        if waiting.vertex_count >= _FLOATING_VERTICES_A_BATCH:
            yield waiting
            waiting = None
    if waiting is not None:
        yield waiting


def _in_batches(vertices: Iterator[Vertex]) -> Iterator[Labels]:
    while batch := list(itertools.islice(vertices, _EXACT_VERTICES_A_BATCH)):
        supports = [[weight > 0 for weight in vertex.weights] for vertex in batch]
        responses = [[slack == 0 for slack in vertex.slacks] for vertex in batch]
        yield Labels(np.transpose(supports), np.transpose(responses))
