"""The vertices of a polytope, or of one of its faces, by pivoting in integers.

Ties are broken lexicographically. That perturbs the polytope into one whose every vertex has a single basis, and each
true vertex is the limit of at least one of those. So a degenerate game needs nothing more.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from gamut.analysis.bimatrix.walk import Spend, breadth_first
from gamut.core.arrays import Objects

_COST_OF_A_PIVOT = 20_000
_COST_OF_AN_ENTRY = 500


class Vertex(NamedTuple):
    """The weights and the slacks are numerators."""

    weights: tuple[int, ...]
    slacks: tuple[int, ...]
    denominator: int


class _Tableau:
    """A row for each basic variable, and a column for each nonbasic one. Every entry is over the `determinant`.

    An extra last column has the basic variables' values.
    """

    def __init__(self, matrix: Objects, spend: Spend) -> None:
        self._actions, constraints = matrix.shape
        self._spend = spend
        self.entries = np.column_stack([matrix.T, np.ones(constraints, dtype=object)])
        self.determinant = 1
        self.basis = 0
        self.nonbasic = list(range(self._actions))
        self.basic = list(range(self._actions, self._actions + constraints))
        self._slack_labels = self.basic.copy()

    def pivot(self, row: int, column: int) -> None:
        """The division leaves no remainder, since every entry is a minor of the matrix."""
        self._spend(_COST_OF_A_PIVOT + _COST_OF_AN_ENTRY * self.entries.size)
        pivot_row, pivot_column = self.entries[row], self.entries[:, column]
        pivot = pivot_row[column]
        entries = (self.entries * pivot - np.multiply.outer(pivot_column, pivot_row)) // self.determinant
        entries[row] = pivot_row
        entries[:, column] = -pivot_column
        entries[row, column] = self.determinant
        self.entries = entries if pivot > 0 else -entries
        self.determinant = abs(pivot)
        self.basis = self.basis_after(row, column)
        self.basic[row], self.nonbasic[column] = self.nonbasic[column], self.basic[row]

    def basis_after(self, row: int, column: int) -> int:
        return self.basis ^ (1 << self.basic[row]) ^ (1 << self.nonbasic[column])

    def move_to(self, basis: int) -> None:
        """The bases on the way need not be feasible."""
        for column, entering in enumerate(self.nonbasic):
            differences = self.basis ^ basis
            if differences >> entering & 1:
                rows = [row for row, label in enumerate(self.basic) if differences >> label & 1]
                self.pivot(self.usable_row(rows, column), column)

    def usable_row(self, rows: list[int], column: int) -> int:
        """The first of these that a pivot can use."""
        return next(row for row in rows if self.entries[row, column] != 0)

    def leaving_row(self, column: int) -> int:
        """The lexicographic minimum ratio test."""
        rates = self.entries[:, column].tolist()
        rows = [row for row, rate in enumerate(rates) if rate > 0]
        for values in self._values_and_their_perturbations():
            rows = _least_ratios(rows, values, rates)
            if len(rows) == 1:
                break
        return rows[0]

    def _values_and_their_perturbations(self) -> Iterator[list[int]]:
        """The basic variables' values, and then how each constraint's bound moves them."""
        yield self.entries[:, -1].tolist()
        for label in self._slack_labels:
            if label in self.nonbasic:
                yield self.entries[:, self.nonbasic.index(label)].tolist()
            else:
                yield [int(basic == label) for basic in self.basic]

    def minimize(self, labels: Collection[int]) -> set[int] | None:
        """Bring these variables to 0, by the simplex method. Returns the labels that must then stay nonbasic.

        None means that they cannot all be 0 at once.
        """
        while True:
            rows = [row for row, label in enumerate(self.basic) if label in labels]
            *falls, total = self.entries[rows].sum(axis=0).tolist()
            costs = [
                (self.determinant if label in labels else 0) - fall
                for label, fall in zip(self.nonbasic, falls, strict=True)
            ]
            if min(costs) >= 0:
                break
            column = costs.index(min(costs))
            self.pivot(self.leaving_row(column), column)
        if total > 0:
            return None
        return {label for label, cost in zip(self.nonbasic, costs, strict=True) if cost > 0}

    def vertex(self) -> Vertex:
        values = [0] * (len(self.basic) + len(self.nonbasic))
        for label, value in zip(self.basic, self.entries[:, -1].tolist(), strict=True):
            values[label] = value
        return Vertex(tuple(values[: self._actions]), tuple(values[self._actions :]), self.determinant)


def _least_ratios(rows: list[int], values: list[int], rates: list[int]) -> list[int]:
    least = rows[:1]
    for row in rows[1:]:
        difference = values[row] * rates[least[0]] - values[least[0]] * rates[row]
        if difference < 0:
            least = [row]
        elif difference == 0:
            least.append(row)
    return least


def tight_point(matrix: Objects, spend: Spend) -> Vertex:
    """The weights at which no constraint has any slack. There must be exactly one such point."""
    tableau = _Tableau(matrix, spend)
    for column in range(len(matrix)):
        slack_rows = [row for row, label in enumerate(tableau.basic) if label >= len(matrix)]
        tableau.pivot(tableau.usable_row(slack_rows, column), column)
    return tableau.vertex()


def exact_vertices(matrix: Objects, spend: Spend, responses: Collection[int] = ()) -> Iterator[Vertex]:
    """Each vertex once, but for the origin. With `responses`, only those to which all these actions are best ones."""
    tableau = _Tableau(matrix, spend)
    staying_nonbasic = tableau.minimize({len(matrix) + response for response in responses})
    if staying_nonbasic is None:
        return

    def visit(bases: Objects) -> tuple[Vertex, Objects]:
        tableau.move_to(bases.item())
        edges = [column for column, label in enumerate(tableau.nonbasic) if label not in staying_nonbasic]
        neighbours = [tableau.basis_after(tableau.leaving_row(column), column) for column in edges]
        return tableau.vertex(), np.array(neighbours, dtype=object)

    if staying_nonbasic.issuperset(tableau.nonbasic):  # As nearly always, the face is one point.
        yield tableau.vertex()
        return
    seen = set()
    for vertex in breadth_first(np.array([tableau.basis], dtype=object), visit, batch_size=1):
        zeros = bytes(value == 0 for value in vertex.weights + vertex.slacks)
        if any(vertex.weights) and zeros not in seen:
            seen.add(zeros)
            yield vertex
