"""The solution concepts that can be asked for."""

from typing import Literal, get_args

Concept = Literal["nash", "all-nash", "correlated", "coarse-correlated"]
CONCEPTS: tuple[Concept, ...] = get_args(Concept)
CORRELATED_CONCEPTS: tuple[Concept, ...] = ("correlated", "coarse-correlated")

Objective = Literal["welfare", "entropy"]
"""What the best correlated equilibrium has the most of."""
OBJECTIVES: tuple[Objective, ...] = get_args(Objective)
