"""Names for the array types used throughout, a quicker `np.unique`, and one hint to the allocator."""

from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

import numpy as np

if TYPE_CHECKING:
    Floats: TypeAlias = np.ndarray[Any, np.dtype[np.float64]]
    Ints: TypeAlias = np.ndarray[Any, np.dtype[np.int64]]
    Bools: TypeAlias = np.ndarray[Any, np.dtype[np.bool_]]
    Words: TypeAlias = np.ndarray[Any, np.dtype[np.uint64]]
    Objects: TypeAlias = np.ndarray[Any, np.dtype[Any]]
    """Of Python's own objects, such as integers of any size, or fractions."""
else:
    Floats = Ints = Bools = Words = Objects = np.ndarray

# glibc returns freed blocks to the system until it has seen a larger one freed. So a large array is made and freed
# here, untouched. Without it, every block of a table would be written to fresh pages, at up to twice the cost.
np.empty(16 * 1024 * 1024, dtype=np.uint8)


Vector = TypeVar("Vector", Objects, Words)


def sorted_unique(values: Vector) -> Vector:
    """A vector's different values, in order. `np.unique` hashes them first, which is several times slower."""
    values = np.sort(values)
    return np.concatenate([values[:1], values[1:][values[1:] != values[:-1]]])
