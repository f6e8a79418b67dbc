"""Hotelling's street."""

from collections.abc import Iterator

import numpy as np

from gamut.core.arrays import Floats
from gamut.core.parameters import Int, Real
from gamut.games.models import Formula, Grid
from gamut.generation.settings import Settings
from gamut.generation.sizes import EQUAL_ACTIONS
from gamut.generators import vectorized_generator


def _draw(p: Settings) -> None:
    least_price = p.draw("price_low", p.stream.long, 1, 5000)
    p.draw("c", p.stream.uniform, 1, least_price)
    if p.none_given("a", "b", "l"):
        p["l"] = p.stream.uniform(0, 1000)
        both_hinterlands = p.stream.uniform(0, p["l"])
        p["a"] = p.stream.uniform(0, both_hinterlands)
        p["b"] = both_hinterlands - p["a"]


def _check(p: Settings) -> None:
    p.require(
        (p["l"] > 0) & (p["a"] + p["b"] <= p["l"]),
        "{l:name} ({l}) to be above 0, and at least the sum of {a:name} ({a}) and {b:name} ({b})",
    )


@vectorized_generator(
    "LocationGame",
    "Location Game",
    EQUAL_ACTIONS,
    Real("a", 0, 1000, "shop 1's distance from its end of the street"),
    Real("b", 0, 1000, "shop 2's distance from the other end"),
    Real("l", 0, 1000, "the length of the street"),
    Real("c", 1, 100, "the cost of travelling one unit"),
    Int("price_low", 1, 5000, "the price of action 1; each further action adds 1"),
    draw=_draw,
    check=_check,
)
def location_game(p: Settings) -> Formula:
    """Price competition between two shops at fixed places on a street (Hotelling 1929).

    The actions are prices. With drawn parameters the top price is dominant for both in about 99% of games.
    """
    length = p["l"]
    travel_cost = p["c"]
    hinterland = (p["a"], p["b"])
    # A shop that undercuts the other by more than the cost of travelling between them takes the whole street.
    crossing = travel_cost * ((length - p["a"]) - p["b"])

    def payoffs(a: Grid) -> Iterator[Floats]:
        prices = [(own + p["price_low"]).astype(np.float64) for own in a]
        for i in (0, 1):
            own, other = prices[i], prices[1 - i]
            territory = 0.5 * ((length + hinterland[i]) - hinterland[1 - i])
            shared = territory * own - own * own / (2 * travel_cost) + own * other / (2 * travel_cost)
            unless_undercut = np.where(other > own + crossing, length * own, shared)
            yield np.where(own > other + crossing, 0.0, unless_undercut)

    return Formula(p.actions, payoffs)
