"""A bound on the work of one test. It counts operations, not seconds, so that every machine gives the same answer."""

import numpy as np

from gamut.analysis.dominance import dominated, dominated_by_mixed_strategy
from gamut.analysis.pure import best_responses
from gamut.core.arrays import Bools, Floats

# An operation is roughly a nanosecond.
_ALLOWANCE = 3e8
_COST_OF_A_CALL = 2e4
_COST_OF_A_LINEAR_PROGRAM = 5e5


class TooCostly(Exception):
    """A test has used up its allowance."""


class Effort:
    """The work that one test may still do. It also finds dominated actions, and charges for that."""

    def __init__(self) -> None:
        self.in_doubt = False
        """Whether some action may be dominated although it was not marked."""
        self._operations_left = _ALLOWANCE

    def spend(self, operations: float) -> None:
        """Charge for one call and its operations. Raises `TooCostly` once the allowance has run out."""
        self._operations_left -= operations + _COST_OF_A_CALL
        if self._operations_left < 0:
            raise TooCostly

    def dominated(self, rows: Floats, player: int, strict: bool, by_mixed: bool) -> Bools:
        """Mark the rows that another row dominates or, with `by_mixed`, that a mixed strategy does.

        It takes the player only so as to serve as a `Finder`.
        """
        self.spend(2 * rows.size + 50 * len(rows) ** 2)
        found = dominated(rows, strict)
        if by_mixed and len(rows) > 2:
            # A best response is not strictly dominated, and a sole best response is not dominated at all.
            safe = best_responses(rows, player=0, strict=not strict).any(axis=1)
            undecided = np.flatnonzero(~found & ~safe).tolist()
            self.spend(len(undecided) * (_COST_OF_A_LINEAR_PROGRAM + 1000 * rows.size))
            for row in undecided:
                verdict = dominated_by_mixed_strategy(rows, row, strict)
                if verdict is None:
                    self.in_doubt = True
                else:
                    found[row] = verdict
        return found
