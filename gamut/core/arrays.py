"""Names for the array types used throughout."""

from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

if TYPE_CHECKING:
    Floats: TypeAlias = np.ndarray[Any, np.dtype[np.float64]]
    Ints: TypeAlias = np.ndarray[Any, np.dtype[np.int64]]
    Bools: TypeAlias = np.ndarray[Any, np.dtype[np.bool_]]
    Words: TypeAlias = np.ndarray[Any, np.dtype[np.uint64]]
else:
    Floats = Ints = Bools = Words = np.ndarray
