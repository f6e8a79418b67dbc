"""Competition in prices and in quantities."""

from collections.abc import Iterator

import numpy as np

from gamut.core.arrays import Floats
from gamut.games.models import Formula, Grid
from gamut.games.scaling import require_finite
from gamut.generation.declarations import Function
from gamut.generation.settings import Settings
from gamut.generation.sizes import EQUAL_ACTIONS, PLAYERS
from gamut.generators import generator
from gamut.generators._function_games import configurer, draw_function, function_params, values_at
from gamut.generators._profiles import how_many, lowest

_TOP = 10000.0


def _rescaled(function: Function, least_at: float, greatest_at: float) -> Function:
    """Lift the function until it is not negative, and scale its greatest value to _TOP."""
    lift = max(0.0, -function(least_at))
    greatest = function(greatest_at) + lift
    return lambda x: (_TOP / greatest) * (function(x) + lift) if greatest else _TOP


def _draw_bertrand(p: Settings) -> None:
    draw_function(p, "cost_func", "SlowlyIncreasingFunction")
    draw_function(p, "demand_func", "DecreasingFunction")


@generator(
    "BertrandOligopoly",
    "Bertrand Oligopoly",
    PLAYERS,
    EQUAL_ACTIONS,
    *function_params("cost_func", "the increasing cost of a quantity"),
    *function_params("demand_func", "the decreasing demand at a price"),
    draw=_draw_bertrand,
)
def bertrand_oligopoly(p: Settings) -> Formula:
    """Firms name prices, and those with the lowest share the demand (Bertrand 1883).

    Demand and cost are each scaled to a greatest value of 10000.
    """
    players, count = p["players"], p.actions[0]
    p.context.reserve(players * count, "The profits at each price")
    configure_cost = configurer(p, "cost_func", "IncreasingFunction")
    demand_used = configurer(p, "demand_func", "DecreasingFunction")(0, count)
    demands = values_at(_rescaled(demand_used.generate(), float(count), 0.0), range(count + 1))
    require_finite(demands)
    domain = float(demands[-1]) / players, float(demands[0])
    p.require(domain[0] <= domain[1], "a demand that falls. Choose other -demand_params")
    cost_used = configure_cost(*domain)
    cost = _rescaled(cost_used.generate(), *domain)
    p.trailer = lambda: f"\nDemand Func: {demand_used}\nCost Func: {cost_used}"

    sold, sellers = np.maximum(demands[1:], 0)[:, None], np.arange(1, players + 1)
    profits = (np.arange(1, count + 1)[:, None] * sold) / sellers
    profits -= values_at(cost, (sold / sellers).flat).reshape(profits.shape)
    # Everybody names the top price or nobody sells at it, so fewer sellers never meet it.
    profits[-1, :-1] = 0
    require_finite(profits)

    def payoffs(a: Grid) -> Iterator[Floats]:
        price = lowest(a)
        profit = profits[price, how_many(own == price for own in a) - 1]
        return (np.where(own == price, profit, 0.0) for own in a)

    return Formula(p.actions, payoffs)


def _draw_cournot(p: Settings) -> None:
    for name in ("cost_func1", "cost_func2", "p_func"):
        draw_function(p, name, "IncreasingFunction")


@generator(
    "CournotDuopoly",
    "Cournot Duopoly",
    EQUAL_ACTIONS,
    *function_params("cost_func1", "firm 1's increasing cost of a quantity"),
    *function_params("cost_func2", "firm 2's increasing cost of a quantity"),
    *function_params("p_func", "the price at a total quantity"),
    draw=_draw_cournot,
)
def cournot_duopoly(p: Settings) -> Formula:
    """Two firms choose quantities, and the total sets the price (Cournot 1838).

    As in 1.0.1, a drawn price function rises with supply. For the textbook case, give -p_func DecreasingWrapper.
    """
    count = p.actions[0]
    p.context.reserve(4 * count, "The prices and costs")
    firms = [configurer(p, name, "IncreasingFunction")(1, count) for name in ("cost_func1", "cost_func2")]
    prices = values_at(configurer(p, "p_func")(2, 2 * count).generate(), range(2, 2 * count + 1))
    costs = np.array([values_at(firm.generate(), range(1, count + 1)) for firm in firms])
    require_finite(prices)
    require_finite(costs)
    return Formula(p.actions, lambda a: (prices[a[0] + a[1]] * (a[i] + 1) - costs[i, a[i]] for i in (0, 1)))
