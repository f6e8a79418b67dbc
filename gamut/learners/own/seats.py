"""The `Seat` that shows a user's agent its match."""

import math
from typing import Any

import numpy as np

from gamut.learners.agent import Seat
from gamut.learners.own.hidden import Hidden
from gamut.learners.seating import BANDIT_HIDES, Place
from gamut.learners.stages.tables import seen_by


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
