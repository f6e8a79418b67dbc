"""The arms race."""

from collections.abc import Iterator

from gamut.core.arrays import Floats
from gamut.core.parameters import Int
from gamut.games.models import Formula, Grid
from gamut.games.scaling import require_finite
from gamut.generation.settings import Settings
from gamut.generation.sizes import EQUAL_ACTIONS
from gamut.generators import generator
from gamut.generators._function_games import configurer, draw_function, function_params, values_at


def _draw(p: Settings) -> None:
    p.draw("low_act", p.stream.long, 1, 1000)
    draw_function(p, "c_func")
    draw_function(p, "b_func", "ConcaveFunction")


@generator(
    "ArmsRace",
    "Two Player Arms Race Game",
    EQUAL_ACTIONS,
    *function_params("c_func", "C, the cost of an arms level"),
    *function_params("b_func", "B, the benefit of a lead"),
    Int("low_act", 1, 1000, "the arms level of action 1"),
    draw=_draw,
)
def arms_race(p: Settings) -> Formula:
    """Two countries choose arms levels, and each gets B(its lead) - C(its level).

    A drawn cost can be so steep (up to 1e300) that the benefit is lost in rounding.
    """
    count = p.actions[0]
    least_level = p["low_act"]
    p.context.reserve(3 * count, "The costs and benefits")
    # Both functions draw their parameters before either draws its values, as in 1.0.1.
    cost = configurer(p, "c_func")(least_level, least_level + count)
    benefit = configurer(p, "b_func")(-count, count)
    greatest_lead = count - 1
    costs = values_at(cost.generate(), range(least_level, least_level + count))
    benefits = values_at(benefit.generate(), range(-greatest_lead, greatest_lead + 1))
    require_finite(costs)
    require_finite(benefits)

    def payoffs(a: Grid) -> Iterator[Floats]:
        for i in (0, 1):
            own, other = a[i], a[1 - i]
            yield benefits[own - other + greatest_lead] - costs[own]

    return Formula(p.actions, payoffs)
