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
"""The greatest demand and the greatest cost of a Bertrand game."""


def _rescaled(function: Function, least_at: float, greatest_at: float) -> Function:
    """Lift the function until it is not negative, and scale its greatest value to _TOP."""
    lift = max(0.0, -function(least_at))
    greatest = function(greatest_at) + lift
    if greatest == 0:
        return lambda x: _TOP
    return lambda x: (_TOP / greatest) * (function(x) + lift)


def _bertrand_profits(demands: Floats, cost: Function, players: int) -> Floats:
    """Each seller's profit, indexed [price - 1, number of sellers - 1], from the demands at the prices 0, 1, ..."""
    prices = np.arange(1, len(demands))[:, None]
    sold = np.maximum(demands[1:], 0)[:, None]
    sellers = np.arange(1, players + 1)
    profits: Floats = (prices * sold) / sellers
    profits -= values_at(cost, (sold / sellers).flat).reshape(profits.shape)
    # The top price is the lowest only if everybody names it. No profile uses its other entries, which may overflow.
    profits[-1, :-1] = 0
    return profits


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
    players = p["players"]
    top_price = p.actions[0]
    p.context.reserve(players * top_price, "The profits at each price")
    configure_cost = configurer(p, "cost_func", "IncreasingFunction")
    configure_demand = configurer(p, "demand_func", "DecreasingFunction")

    demand_used = configure_demand(0, top_price)
    demand = _rescaled(demand_used.generate(), least_at=float(top_price), greatest_at=0.0)
    demands = values_at(demand, range(top_price + 1))
    require_finite(demands)

    least_sold = float(demands[top_price]) / players
    most_sold = float(demands[0])
    p.require(least_sold <= most_sold, "a demand that falls as the price rises. Change {demand_params:name}")
    cost_used = configure_cost(least_sold, most_sold)
    cost = _rescaled(cost_used.generate(), least_at=least_sold, greatest_at=most_sold)
    p.trailer = lambda: f"\nDemand Func: {demand_used}\nCost Func: {cost_used}"

    profits = _bertrand_profits(demands, cost, players)
    require_finite(profits)

    def payoffs(a: Grid) -> Iterator[Floats]:
        price = lowest(a)
        sellers = how_many(own == price for own in a)
        profit = profits[price, sellers - 1]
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
    # The order of these steps is the order of 1.0.1's draws.
    cost_functions = [configurer(p, name, "IncreasingFunction")(1, count) for name in ("cost_func1", "cost_func2")]
    price_function = configurer(p, "p_func")(2, 2 * count)
    prices = values_at(price_function.generate(), range(2, 2 * count + 1))
    costs = np.array([values_at(cost.generate(), range(1, count + 1)) for cost in cost_functions])
    require_finite(prices)
    require_finite(costs)

    def payoffs(a: Grid) -> Iterator[Floats]:
        price = prices[a[0] + a[1]]
        for firm, own in enumerate(a):
            quantity = own + 1
            yield price * quantity - costs[firm, own]

    return Formula(p.actions, payoffs)
