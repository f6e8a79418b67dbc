"""Polynomials, free or increasing."""

import functools
import math
from collections.abc import Sequence

import numpy as np

from gamut.core.parameters import Int, Real, RealList
from gamut.functions import function
from gamut.generation.declarations import Function
from gamut.generation.settings import Settings

_MAX_DEGREE = 10
_PARAMS = (
    Int("degree", 0, _MAX_DEGREE, "the degree; it follows from -coefs if those are given", optional=True),
    RealList("coefs", "the coefficients, constant term first"),
    Real("coef_min", -1000, 1000, "the least coefficient to draw", default=-10.0, drawn=False),
    Real("coef_max", -1000, 1000, "the greatest coefficient to draw", default=10.0, drawn=False),
)


def _value(coefs: Sequence[float], x: float) -> float:
    """The terms are added one by one, not by Horner's rule, so as to round as 1.0.1 does."""
    total = 0.0
    power = 1.0
    for coef in coefs:
        total += coef * power
        power *= x
    return total


def _derivative(coefs: Sequence[float]) -> list[float]:
    return [power * coefs[power] for power in range(1, len(coefs))]


def _can_divide_by_leading(coefs: Sequence[float]) -> bool:
    leading = coefs[-1]
    return leading != 0 and all(math.isfinite(coef / leading) for coef in coefs)


def _real_parts_of_roots(coefs: Sequence[float]) -> list[float]:
    """The roots of a polynomial are the eigenvalues of its companion matrix."""
    *lower, leading = coefs
    companion = np.eye(len(lower), k=-1)
    companion[:, -1] = [-coef / leading for coef in lower]
    real_parts: list[float] = np.linalg.eigvals(companion).real.tolist()
    return real_parts


def _candidate_minima(coefs: Sequence[float], domain: tuple[float, float]) -> list[float]:
    """The domain's ends, and the real part of each root of the derivative that lies between them."""
    start, end = domain
    slope = _derivative(coefs)
    # A leading coefficient too small to divide by only adds roots beyond any domain.
    while slope and not _can_divide_by_leading(slope):
        slope.pop()
    if len(slope) < 2:
        return [start, end]
    return [start, end] + [x for x in _real_parts_of_roots(slope) if start < x < end]


def _draw_coefs(p: Settings, count: int) -> list[float]:
    return [p.stream.uniform(p["coef_min"], p["coef_max"]) for _ in range(count)]


def _draw_rising_coefs(p: Settings, degree: int) -> list[float]:
    """Draw the derivative, lift it above zero on the domain, and integrate it."""
    slope = _draw_coefs(p, degree)
    least = min(_value(slope, x) for x in _candidate_minima(slope, p.domain))
    if least <= 0:
        slope[0] = (slope[0] - least) + p.stream.uniform(0, abs(p["coef_max"]))
        if p["coef_max"] < 0:
            p.context.warn_of_correction("let an IncreasingPoly decrease")
    constant_term = _draw_coefs(p, 1)
    return constant_term + [coef / power for power, coef in enumerate(slope, start=1)]


def _draw(p: Settings, rising: bool = False) -> None:
    degree = p.draw("degree", p.stream.long, 0, _MAX_DEGREE)
    if "coefs" in p.given:
        return
    if rising and degree > 0:
        p["coefs"] = tuple(_draw_rising_coefs(p, degree))
    else:
        p["coefs"] = tuple(_draw_coefs(p, degree + 1))


def _check(p: Settings) -> None:
    if "degree" not in p.given:
        p["degree"] = len(p["coefs"]) - 1
    p.require(p["degree"] <= _MAX_DEGREE, f"{{coefs:name}} to hold at most {_MAX_DEGREE + 1} numbers")
    p.require(
        len(p["coefs"]) == p["degree"] + 1,
        "{coefs:name} to hold one number more than the degree, {degree}. Change them, or leave out {degree:name}",
    )


def _check_rising(p: Settings) -> None:
    _check(p)
    if "coefs" not in p.given:
        return
    slope = _derivative(p["coefs"])
    for x in _candidate_minima(slope, p.domain):
        # A root is found only approximately, so a slope that touches zero there may seem to dip below it.
        rounding = 0.0 if x in p.domain else 1e-14 * _value([abs(coef) for coef in slope], abs(x))
        p.require(
            _value(slope, x) >= -rounding,
            f"a polynomial that does not decrease, but this one does at x = {x:.6g}. Change {{coefs:name}}",
        )


@function("PolyFunction", *_PARAMS, draw=_draw, check=_check)
def polynomial(p: Settings) -> Function:
    """A polynomial, with coefficients given or drawn uniformly."""
    return functools.partial(_value, p["coefs"])


@function("IncreasingPoly", *_PARAMS, draw=functools.partial(_draw, rising=True), check=_check_rising)
def increasing_polynomial(p: Settings) -> Function:
    """A polynomial that does not decrease on its domain. At degree 0 it is constant."""
    return polynomial(p)
