"""The tableau of complementary pivoting, with lexicographic tie-breaking. Lemke-Howson and Howson share it.

A label names a variable. The origin is the basis that a path starts from, and its variables' columns hold the inverse
of any later basis.
"""

from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Bools, Floats, Ints
from gamut.execution.compiling import compiled, reassociated, shared

# How a path can end.
FOUND = 0
CAPPED = 1
STUCK = 2

NOWHERE = -1
_LEAST_PIVOT = 1e-9
_LEAST_REBUILDING_PIVOT = 1e-14
_RATIO_TIE = 1e-12
_LEXICOGRAPHIC_TIE = 1e-10


class Tableau(NamedTuple):
    """A polyhedron at one vertex, with a row for each basic variable and a column for each nonbasic one.

    This condensed form holds half the numbers of the usual tableau, which also carries the basis's unit vectors.
    """

    first_nonbasic: int
    """The label of the first column at the origin."""
    first_basic: int
    """The label of the first row at the origin."""
    columns: Floats
    """Indexed [column, row]. An extra last column is the right-hand side: the values of the basic variables."""
    basis: Ints
    """The label of each row's basic variable."""
    row_of: Ints
    """Each label's row, or NOWHERE if it is nonbasic."""
    column_of: Ints
    """Each label's column, or NOWHERE if it is basic."""


@compiled
def new_tableau(columns: int, rows: int, first_nonbasic: int, first_basic: int) -> Tableau:
    """Nothing is filled in."""
    return Tableau(
        first_nonbasic,
        first_basic,
        columns=np.empty((columns + 1, rows)),
        basis=np.empty(rows, dtype=np.int64),
        row_of=np.empty(columns + rows, dtype=np.int64),
        column_of=np.empty(columns + rows, dtype=np.int64),
    )


@shared
def reset_labels(tableau: Tableau) -> None:
    """Go back to the origin's basis. The caller writes the columns."""
    for column in range(len(tableau.columns) - 1):
        tableau.row_of[tableau.first_nonbasic + column] = NOWHERE
        tableau.column_of[tableau.first_nonbasic + column] = column
    for row in range(len(tableau.basis)):
        label = tableau.first_basic + row
        tableau.basis[row] = label
        tableau.row_of[label] = row
        tableau.column_of[label] = NOWHERE


@reassociated
def _eliminate(columns: Floats, pivot_column: int, pivot_row: int) -> None:
    """The arithmetic of a pivot. The leaving variable takes over the entering variable's column."""
    # The compiler can tell that a copy overlaps no other column, and so it can use vector instructions.
    entering = columns[pivot_column].copy()
    inverse = 1.0 / entering[pivot_row]
    for column in range(len(columns)):
        factor = columns[column, pivot_row] * inverse
        if factor != 0.0:
            for row in range(len(entering)):
                columns[column, row] -= factor * entering[row]
            columns[column, pivot_row] = factor
    for row in range(len(entering)):
        columns[pivot_column, row] = -entering[row] * inverse
    columns[pivot_column, pivot_row] = inverse


@compiled
def pivot(tableau: Tableau, entering: int, row: int) -> int:
    """Bring a label into the basis at the given row, and return the label that leaves."""
    leaving: int = tableau.basis[row]
    column = tableau.column_of[entering]
    _eliminate(tableau.columns, column, row)
    tableau.basis[row] = entering
    tableau.row_of[entering] = row
    tableau.column_of[entering] = NOWHERE
    tableau.row_of[leaving] = NOWHERE
    tableau.column_of[leaving] = column
    return leaving


@shared
def _minimum_ratio_test(entering: Floats, right_hand_side: Floats, tied_rows: Ints) -> int:
    """List the rows whose variables reach zero first as the entering variable grows. Returns how many there are."""
    least_ratio = np.inf
    for row in range(len(entering)):
        if entering[row] > _LEAST_PIVOT and right_hand_side[row] < least_ratio * entering[row]:
            least_ratio = right_hand_side[row] / entering[row]
    ties = 0
    for row in range(len(entering)):
        if entering[row] > _LEAST_PIVOT and right_hand_side[row] - least_ratio * entering[row] <= _RATIO_TIE:
            tied_rows[ties] = row
            ties += 1
    return ties


@shared
def _break_ties(tableau: Tableau, entering: Floats, label: int, tied_rows: Ints, ties: int) -> int:
    """Keep those of the tied rows that have the least ratio in one label's column. Returns how many are left."""
    column = tableau.column_of[label]
    kept = 0
    if column == NOWHERE:
        # A basic label's column is a unit vector, so only its own row loses the tie.
        for row in tied_rows[:ties]:
            if row != tableau.row_of[label]:
                tied_rows[kept] = row
                kept += 1
        return kept

    least_ratio = np.inf
    for row in tied_rows[:ties]:
        least_ratio = min(least_ratio, tableau.columns[column, row] / entering[row])
    for row in tied_rows[:ties]:
        if tableau.columns[column, row] / entering[row] - least_ratio <= _LEXICOGRAPHIC_TIE * (1 + abs(least_ratio)):
            tied_rows[kept] = row
            kept += 1
    return kept


@shared
def leaving_row(tableau: Tableau, entering: Floats, tied_rows: Ints) -> int:
    """The lexicographic minimum ratio test. Returns NOWHERE if no row qualifies. `tied_rows` is scratch space.

    `entering` is the entering variable's column. Ties go on to the columns of the basis's inverse, one at a time.
    """
    ties = _minimum_ratio_test(entering, tableau.columns[-1], tied_rows)
    for label in range(tableau.first_basic, tableau.first_basic + len(entering)):
        if ties <= 1:
            break
        ties = _break_ties(tableau, entering, label, tied_rows, ties)
    return tied_rows[0] if ties else NOWHERE


@shared
def _largest_pivot_row(tableau: Tableau, entering: int, must_stay: Bools) -> int:
    """The row with the largest pivot among those whose labels may leave the basis, or NOWHERE if all are too small."""
    best_row = NOWHERE
    largest_pivot = _LEAST_REBUILDING_PIVOT
    for row in range(len(tableau.basis)):
        size = abs(tableau.columns[tableau.column_of[entering], row])
        if not must_stay[tableau.basis[row]] and size > largest_pivot:
            best_row = row
            largest_pivot = size
    return best_row


@shared
def is_lexicographically_negative(tableau: Tableau, row: int) -> bool:
    """Whether the row's variable is negative or, if it is 0, is so under the perturbation that breaks ties."""
    if abs(tableau.columns[-1, row]) > _RATIO_TIE:
        return bool(tableau.columns[-1, row] < 0)
    for label in range(tableau.first_basic, tableau.first_basic + len(tableau.basis)):
        column = tableau.column_of[label]
        if tableau.row_of[label] == row:
            return False
        if column != NOWHERE and abs(tableau.columns[column, row]) > _LEXICOGRAPHIC_TIE:
            return bool(tableau.columns[column, row] < 0)
    return False


@compiled
def basic_labels(tableau: Tableau) -> Bools:
    is_basic = np.empty(len(tableau.row_of), dtype=np.bool_)
    for label in range(len(is_basic)):
        is_basic[label] = tableau.row_of[label] != NOWHERE
    return is_basic


@compiled
def pivot_back(tableau: Tableau, was_basic: Bools) -> bool:
    """From the origin, reach an earlier basis by the largest pivots, which clears the rounding that it had gathered.

    Returns False if the basis turns out to be singular.
    """
    for label in range(tableau.first_nonbasic, tableau.first_nonbasic + len(tableau.columns) - 1):
        if was_basic[label]:
            row = _largest_pivot_row(tableau, label, was_basic)
            if row == NOWHERE:
                return False
            pivot(tableau, label, row)
    return True


@shared
def label_hash(label: int) -> np.uint64:
    """64 well-mixed bits. A basis is known by the exclusive or of its labels' bits."""
    word = np.uint64(label + 1) * np.uint64(0x9E3779B97F4A7C15)
    return (word ^ (word >> np.uint64(29))) * np.uint64(0xBF58476D1CE4E5B9)
