"""Small dense linear systems, in place, without the cost of a call to LAPACK or of an exception."""

from gamut.core.arrays import Floats
from gamut.execution.compiling import reassociated


@reassociated
def solve_in_place(system: Floats, size: int, sides: int, least_pivot: float) -> int:
    """Gaussian elimination on `system[:size, :size]`, whose next `sides` columns become the solutions.

    Returns the sign of the determinant, or 0 if a pivot is too small.
    """
    sign, width = 1, size + sides
    for k in range(size):
        best = k
        for i in range(k + 1, size):
            if abs(system[i, k]) > abs(system[best, k]):
                best = i
        if not abs(system[best, k]) > least_pivot:
            return 0
        if best != k:
            sign = -sign
            for j in range(k, width):
                system[k, j], system[best, j] = system[best, j], system[k, j]
        if system[k, k] < 0:
            sign = -sign
        top, inverse = system[k, k + 1 : width], 1.0 / system[k, k]
        for i in range(k + 1, size):
            factor = system[i, k] * inverse
            if factor != 0.0:
                row = system[i, k + 1 : width]
                for j in range(len(top)):
                    row[j] -= factor * top[j]
    for side in range(size, width):
        for i in range(size - 1, -1, -1):
            total = system[i, side]
            for j in range(i + 1, size):
                total -= system[i, j] * system[j, side]
            system[i, side] = total / system[i, i]
    return sign
