"""An increasing function turned upside down."""

from gamut.core.parameters import Name, Real
from gamut.core.spelling import parameter
from gamut.functions import FUNCTIONS, function
from gamut.generation.declarations import Function
from gamut.generation.parts import PartFactory
from gamut.generation.settings import Settings
from gamut.generation.tracking import Group

_BASE_SET = "IncreasingFunction"


def _draw(p: Settings) -> None:
    p.draw("base_func", p.stream.pick, FUNCTIONS.members(_BASE_SET))
    p.draw("min", p.stream.uniform, -1000, 1000)


def _check(p: Settings) -> None:
    base = p["base_func"]
    # A game may make tens of thousands of these, so the usual names pass before any message is prepared.
    if base != _BASE_SET and base not in FUNCTIONS.members(_BASE_SET):
        FUNCTIONS.require_within(base, _BASE_SET, parameter("base_func"))


@function(
    "DecreasingWrapper",
    Name("base_func", "the increasing function b"),
    Real("min", -1000, 1000, "the value at the top of the domain", default=0.0),
    Group("base_params", "the flags of b"),
    draw=_draw,
    check=_check,
)
def decreasing(p: Settings) -> Function:
    """f(x) = (min + b(top)) - b(x), for an increasing function b and the top of the domain."""
    declared, settings = PartFactory(FUNCTIONS, p, "base_func", "base_params").configure(p.domain)
    base = declared.build(settings)
    p.trailer = lambda: f"\nWrapped::{declared.brace_form(settings)}\t"
    _, top = p.domain
    ceiling = p["min"] + base(top)
    return lambda x: ceiling - base(x)
