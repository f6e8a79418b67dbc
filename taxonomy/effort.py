"""A bound on the work of one test. It counts operations, not seconds, so that every machine gives the same answer."""

import numpy as np

from gamut.analysis.dominance import dominated, mixture_dominates
from gamut.analysis.pure import best_replies
from gamut.core.arrays import Bools, Floats

_ALLOWANCE = 3e8
_A_CALL, _A_PROGRAM = 2e4, 5e5


class TooCostly(Exception):
    pass


class Effort:
    """Finds dominated actions until the allowance, which is roughly in nanoseconds, runs out."""

    def __init__(self) -> None:
        self.in_doubt = False
        """Whether some action may be dominated although it was not marked."""
        self._left = _ALLOWANCE

    def spend(self, operations: float) -> None:
        self._left -= operations + _A_CALL
        if self._left < 0:
            raise TooCostly

    def dominated(self, rows: Floats, player: int, strict: bool, mixtures: bool) -> Bools:
        self.spend(2 * rows.size + 50 * len(rows) ** 2)
        found = dominated(rows, strict)
        if mixtures and len(rows) > 2:
            # A best reply is not strictly dominated, and a sole one is not dominated at all.
            safe = best_replies(rows, 0, strict=not strict).any(axis=1)
            doubtful = np.flatnonzero(~found & ~safe).tolist()
            self.spend(len(doubtful) * (_A_PROGRAM + 1000 * rows.size))
            for row in doubtful:
                answer = mixture_dominates(rows, row, strict)
                found[row] = bool(answer)
                self.in_doubt |= answer is None
        return found
