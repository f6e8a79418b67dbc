"""Calling a user's code, and checking the policies that it gives."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from gamut.core.arrays import Floats
from gamut.learners.errors import AgentError, Unsupported

Result = TypeVar("Result")

POLICY_TOLERANCE = 1e-6
"""How far from 1 the probabilities of a user's policy may add up."""


def guarded(when: str, function: Callable[..., Result], *arguments: object, **keywords: object) -> Result:
    """Call the user's code, and say when it was at work if it raises."""
    try:
        return function(*arguments, **keywords)
    except (MemoryError, Unsupported):
        raise
    except Exception as error:
        raise raised(error, when) from error


def raised(error: Exception, when: str) -> AgentError:
    return AgentError(f"raised {type(error).__name__} {when}: {str(error)[:200]}")


def bad_policy(actions: int, cure: str) -> AgentError:
    return AgentError(f"has a policy that is not {actions} probabilities that add up to 1. {cure}")


def checked_policy(policy: object, actions: int, cure: str) -> Floats:
    probabilities: Floats = guarded("in policy", np.array, policy, dtype=float)
    if (
        probabilities.shape == (actions,)
        and probabilities.min() >= 0
        and abs(probabilities.sum() - 1) < POLICY_TOLERANCE
    ):
        return probabilities
    raise bad_policy(actions, cure)
