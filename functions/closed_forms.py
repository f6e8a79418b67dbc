"""The exponential and the logarithm.

They use `math`, not NumPy, whose last digits depend on the processor's vector unit.
"""

import math

from gamut.core.parameters import Real
from gamut.functions import function
from gamut.generation.declarations import Function
from gamut.generation.settings import Settings

_SAFE_EXPONENT = 700
"""A little below 709.78, where the exponential overflows."""


def _exp(x: float) -> float:
    try:
        return math.exp(x)
    except OverflowError:
        return math.inf


def _draw_exp(p: Settings) -> None:
    alpha = p.draw("alpha", p.stream.uniform, 0, 1)
    _, top = p.domain
    if "alpha" not in p.given and _exp(alpha * top) == math.inf:
        p["alpha"] = alpha * (_SAFE_EXPONENT / top)
    p.draw("beta", p.stream.uniform, -1000, 1000)


@function(
    "ExpFunction",
    Real("alpha", 0, 1, "the rate; a drawn one is lowered if it would overflow", default=1.0),
    Real("beta", -1000, 1000, "the constant term", default=0.0),
    draw=_draw_exp,
)
def exponential(p: Settings) -> Function:
    """f(x) = exp(alpha*x) + beta."""
    alpha, beta = p["alpha"], p["beta"]
    return lambda x: _exp(alpha * x) + beta


@function("LogFunction", Real("alpha", 0, 10, "the factor"), Real("beta", -1000, 1000, "the constant term"))
def logarithm(p: Settings) -> Function:
    """f(x) = alpha*ln(x + k) + beta.

    k moves the start of the domain to 1 if it is at or below 0, and is 0 otherwise.
    """
    alpha: float = p["alpha"]
    beta: float = p["beta"]
    start, _ = p.domain
    shift = 1 - start if start <= 0 else 0.0

    def value(x: float) -> float:
        log = math.log(x + shift) if x + shift > 0 else -math.inf
        return alpha * log + beta

    return value
