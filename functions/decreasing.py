"""An increasing function turned upside down."""

from gamut.core.parameters import Name, Real
from gamut.functions import FUNCTIONS, function
from gamut.generation.declarations import Function
from gamut.generation.parts import PartFactory
from gamut.generation.settings import Settings
from gamut.generation.tracking import Group


def _draw(p: Settings) -> None:
    p.draw("base_func", p.stream.pick, FUNCTIONS.members("IncreasingFunction"))
    p.draw("min", p.stream.uniform, -1000, 1000)


@function(
    "DecreasingWrapper",
    Name("base_func", "the increasing function b"),
    Real("min", -1000, 1000, "the value at the top of the domain", default=0.0),
    Group("base_params", "the flags of b"),
    draw=_draw,
    check=lambda p: FUNCTIONS.require_within(p["base_func"], "IncreasingFunction", "-base_func"),
)
def decreasing(p: Settings) -> Function:
    """f(x) = (min + b(top)) - b(x), for an increasing function b and the top of the domain."""
    declared, settings = PartFactory(FUNCTIONS, p, "base_func", "base_params").configure(p.domain)
    base = declared.build(settings)
    p.trailer = lambda: f"\nWrapped::{declared.brace_form(settings)}\t"
    ceiling = p["min"] + base(p.domain[1])
    return lambda x: ceiling - base(x)
