"""Making a user's agent from the `Seat` that shows it its match, and blaming it for what its code raises."""

import math
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from gamut.learners.agent import Seat
from gamut.learners.errors import AgentError, Unsupported, raised
from gamut.learners.own.hidden import Hidden
from gamut.learners.seating import BANDIT_HIDES, Place
from gamut.learners.stages.tables import seen_by

Result = TypeVar("Result")

POLICY_TOLERANCE = 1e-6
"""How far from 1 the probabilities of a user's policy may add up."""


def seat_for(place: Place, match: int) -> Seat:
    payoffs: Any
    other_payoffs: Any
    if place.reason_to_hide:
        shape = place.actions, math.prod(place.stage.actions) // place.actions
        payoffs = Hidden(f"uses seat.payoffs, {place.reason_to_hide}.", shape)
        other_payoffs = Hidden(f"uses seat.other_payoffs, {place.reason_to_hide}.", shape)
    else:
        by_player = seen_by(place.player, place.tables.payoffs[match])
        payoffs = by_player[place.player].copy()
        other_payoffs = np.delete(by_player, place.player, axis=0).mean(axis=0)

    is_bandit = place.conditions.feedback == "bandit"
    game: Any = Hidden(f"uses seat.game, {BANDIT_HIDES}.") if is_bandit else place.stage.game(match)
    rng = np.random.default_rng([place.seeds[match], place.player + 1])
    return Seat(
        payoffs,
        other_payoffs,
        place.rounds,
        place.player,
        rng,
        actions=place.stage.actions,
        game=game,
        feedback=place.conditions.feedback,
    )


def guarded(when: str, function: Callable[..., Result], *arguments: object, **keywords: object) -> Result:
    """Call the user's code, and say when it was at work if it raises."""
    try:
        return function(*arguments, **keywords)
    except (MemoryError, Unsupported):
        raise
    except Exception as error:
        raise raised(error, when) from error


def bad_policy(actions: int, cure: str) -> AgentError:
    return AgentError(f"has a policy that is not {actions} probabilities that add up to 1. {cure}")


def checked_policy(policy: Any, actions: int, cure: str) -> Any:
    probabilities = guarded("in policy", np.array, policy, dtype=float)
    if (
        probabilities.shape == (actions,)
        and probabilities.min() >= 0
        and abs(probabilities.sum() - 1) < POLICY_TOLERANCE
    ):
        return probabilities
    raise bad_policy(actions, cure)
