"""Names for the array types used throughout, and one hint to the allocator."""

from typing import TYPE_CHECKING, TypeAlias

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Floats: TypeAlias = NDArray[np.float64]
    Ints: TypeAlias = NDArray[np.int64]
    Bools: TypeAlias = NDArray[np.bool_]
    Words: TypeAlias = NDArray[np.uint64]
else:
    Floats = Ints = Bools = Words = np.ndarray

# glibc returns freed blocks to the system until it has seen a larger one freed. So a large array is made and freed
# here, untouched. Without it, every block of a table would be written to fresh pages, at up to twice the cost.
np.empty(16 * 1024 * 1024, dtype=np.uint8)
