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
    """Term by term, not by Horner's rule, to round as 1.0.1 does."""
    total, power = 0.0, 1.0
    for coef in coefs:
        total += coef * power
        power *= x
    return total


def _derivative(coefs: Sequence[float]) -> list[float]:
    return [power * coef for power, coef in enumerate(coefs)][1:]


def _candidate_minima(coefs: Sequence[float], domain: tuple[float, float]) -> list[float]:
    """The domain's ends, and the real part of each root of the derivative that lies between them."""
    slope = _derivative(coefs)
    # A leading coefficient too small to divide by only adds roots beyond any domain.
    while slope and (slope[-1] == 0 or not all(math.isfinite(coef / slope[-1]) for coef in slope)):
        slope.pop()
    if len(slope) < 2:
        return list(domain)
    companion = np.eye(len(slope) - 1, k=-1)
    companion[:, -1] = [-coef / slope[-1] for coef in slope[:-1]]
    return [*domain, *(x for x in np.linalg.eigvals(companion).real.tolist() if domain[0] < x < domain[1])]


def _draw_coefs(p: Settings, count: int) -> list[float]:
    return [p.stream.uniform(p["coef_min"], p["coef_max"]) for _ in range(count)]


def _draw_rising_coefs(p: Settings, degree: int) -> list[float]:
    """Draw the derivative, lift it above zero on the domain, and integrate it."""
    slope = _draw_coefs(p, degree)
    least = min(_value(slope, x) for x in _candidate_minima(slope, p.domain))
    if least <= 0:
        slope[0] = (slope[0] - least) + p.stream.uniform(0, abs(p["coef_max"]))
    return _draw_coefs(p, 1) + [coef / power for power, coef in enumerate(slope, start=1)]


def _draw(p: Settings, rising: bool = False) -> None:
    degree = p.draw("degree", p.stream.long, 0, _MAX_DEGREE)
    if "coefs" not in p.given:
        p["coefs"] = tuple(_draw_rising_coefs(p, degree) if rising and degree else _draw_coefs(p, degree + 1))


def _check(p: Settings) -> None:
    if "degree" not in p.given:
        p["degree"] = len(p["coefs"]) - 1
    p.require(p["degree"] <= _MAX_DEGREE, f"at most {_MAX_DEGREE + 1} -coefs")
    p.require(len(p["coefs"]) == p["degree"] + 1, "one more of -coefs than its -degree {degree}")


def _check_rising(p: Settings) -> None:
    _check(p)
    if "coefs" not in p.given:
        return
    slope = _derivative(p["coefs"])
    for x in _candidate_minima(slope, p.domain):
        rounding = 0.0 if x in p.domain else 1e-14 * _value([abs(coef) for coef in slope], abs(x))
        p.require(_value(slope, x) >= -rounding, f"-coefs that do not decrease, but these do at x = {x:.6g}")


@function("PolyFunction", *_PARAMS, draw=_draw, check=_check)
def polynomial(p: Settings) -> Function:
    """A polynomial, with coefficients given or drawn uniformly."""
    return functools.partial(_value, p["coefs"])


@function("IncreasingPoly", *_PARAMS, draw=functools.partial(_draw, rising=True), check=_check_rising)
def increasing_polynomial(p: Settings) -> Function:
    """A polynomial that does not decrease on its domain. At degree 0 it is constant."""
    return polynomial(p)
