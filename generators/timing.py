"""Two-player games of timing."""

from collections.abc import Iterator

import numpy as np

from gamut.core.arrays import Floats
from gamut.core.parameters import Real
from gamut.games.models import Formula, Grid
from gamut.generation.settings import Settings
from gamut.generation.sizes import EQUAL_ACTIONS
from gamut.generators import vectorized_generator
from gamut.generators._profiles import prize_share
from gamut.generators._tables import looked_up


@vectorized_generator("GrabTheDollar", "Grab the Dollar", EQUAL_ACTIONS)
def grab_the_dollar(p: Settings) -> Formula:
    """Each picks a time to snatch a prize. The earlier one wins it; at the same time they spoil it, which is worst."""
    spoilt, lost, won = p.stream.sorted_distinct(3)
    by_lateness = np.array([won, spoilt, lost])

    def payoffs(a: Grid) -> Iterator[Floats]:
        for i in (0, 1):
            own, other = a[i], a[1 - i]
            yield looked_up(by_lateness, np.sign(own - other) + 1)

    return Formula(p.actions, payoffs)


def _draw_attrition(p: Settings) -> None:
    draw_decrements = p.none_given("decrement_low", "decrement_high")
    draw_valuations = p.none_given("valuation_low", "valuation_high")
    if draw_decrements:
        ceiling = 100 if draw_valuations else p["valuation_low"]
        p["decrement_low"] = p.stream.uniform(1, ceiling)
        p["decrement_high"] = p.stream.uniform(p["decrement_low"], ceiling)
    if draw_valuations:
        p["valuation_low"] = p.stream.uniform(p["decrement_high"], 1000)
        p["valuation_high"] = p.stream.uniform(p["valuation_low"], 1000)


def _check_attrition(p: Settings) -> None:
    p.require(
        (p["decrement_low"] <= p["decrement_high"])
        & (p["decrement_high"] <= p["valuation_low"])
        & (p["valuation_low"] <= p["valuation_high"]),
        "each of these to be at most the next: {decrement_low:name} ({decrement_low}), "
        "{decrement_high:name} ({decrement_high}), {valuation_low:name} ({valuation_low}) and "
        "{valuation_high:name} ({valuation_high})",
    )


@vectorized_generator(
    "WarOfAttrition",
    "War of Attrition",
    EQUAL_ACTIONS,
    Real("valuation_low", 10, 1000, "the least value of the object"),
    Real("valuation_high", 10, 1000, "the greatest value of the object"),
    Real("decrement_low", 1, 100, "the least cost of waiting one step"),
    Real("decrement_high", 1, 100, "the greatest cost of waiting one step"),
    draw=_draw_attrition,
    check=_check_attrition,
)
def war_of_attrition(p: Settings) -> Formula:
    """Each picks a time to give up a contested object, and waiting costs both (Maynard Smith 1974)."""
    values = p.stream.uniforms(2, p["valuation_low"], p["valuation_high"])
    costs = p.stream.uniforms(2, p["decrement_low"], p["decrement_high"])

    def payoffs(a: Grid) -> Iterator[Floats]:
        end = np.minimum(a[0], a[1]) + 1
        for i in (0, 1):
            share = prize_share(a[i] - a[1 - i])
            # The first step is free. The terms are grouped so as to round as 1.0.1 does.
            yield (share * values[i] + costs[i]) - costs[i] * end

    return Formula(p.actions, payoffs)
