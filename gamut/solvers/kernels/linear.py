"""Small dense linear systems, solved in place, without the cost of a call to LAPACK or of an exception."""

from gamut.core.arrays import Floats
from gamut.execution.compiling import reassociated

SINGULAR = 0


@reassociated
def solve_in_place(system: Floats, size: int, right_hand_sides: int, least_pivot: float) -> int:
    """Gaussian elimination with partial pivoting. Returns the determinant's sign, or SINGULAR if a pivot is too small.

    The matrix is `system[:size, :size]`. The columns after it hold the right-hand sides, and become the solutions.
    """
    width = size + right_hand_sides
    sign = 1
    for k in range(size):
        # Swap the largest entry of column k onto the diagonal.
        pivot_row = k
        for i in range(k + 1, size):
            if abs(system[i, k]) > abs(system[pivot_row, k]):
                pivot_row = i
        if not abs(system[pivot_row, k]) > least_pivot:  # A NaN fails this test too.
            return SINGULAR
        if pivot_row != k:
            sign = -sign
            for j in range(k, width):
                system[k, j], system[pivot_row, j] = system[pivot_row, j], system[k, j]
        if system[k, k] < 0:
            sign = -sign

        # Eliminate column k from the rows below.
        top_row = system[k, k + 1 : width]
        inverse = 1.0 / system[k, k]
        for i in range(k + 1, size):
            factor = system[i, k] * inverse
            if factor != 0.0:
                row = system[i, k + 1 : width]
                for j in range(len(top_row)):
                    row[j] -= factor * top_row[j]

    # Substitute backwards, for each right-hand side.
    for column in range(size, width):
        for i in range(size - 1, -1, -1):
            total = system[i, column]
            for j in range(i + 1, size):
                total -= system[i, j] * system[j, column]
            system[i, column] = total / system[i, i]
    return sign
