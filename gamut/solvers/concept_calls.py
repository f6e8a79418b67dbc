"""The worker's steps for a concept other than one Nash equilibrium. The earlier ones are in `worker_calls.py`."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from gamut.analysis.profiles import as_vectors, why_wrong_lengths
from gamut.core.arrays import Floats
from gamut.execution.stopwatch import Stopwatch
from gamut.solvers.claims import Claim, unpacked
from gamut.solvers.concepts import Concept
from gamut.solvers.enumerating import Equilibria, list_equilibria
from gamut.solvers.judging import Judgement, judge_distribution, judge_list
from gamut.solvers.worker_calls import Timed, take_loaded, verifier_for
from gamut.suites.instance import Instance, game_in

Numbers = Floats | list[list[Floats]]
"""A distribution, or a list of profiles."""

_LEAST_SECONDS_FOR_THE_TRUTH = 60
_LAST_TRUTH: dict[str, Equilibria] = {}
"""That of the last game, by its identity."""


class Offer(NamedTuple):
    """A solver's answer in a plain form, not yet judged."""

    claim: Claim
    """All but its numbers."""
    numbers: Numbers | None


def solve(concept: Concept, actions: tuple[int, ...]) -> Timed[Offer]:
    loaded = take_loaded()
    stopwatch = Stopwatch()
    claim, returned = unpacked(loaded.solve())
    if concept == "all-nash" and _is_lazy(returned):
        # A generator does its work only now, and may yield the same arrays again and again.
        returned = [as_vectors(profile) for profile in returned]
    seconds = max(stopwatch.seconds() - loaded.untimed_seconds(), 0.0)
    if returned is None or claim.failure:
        return Timed(Offer(claim, None), seconds)
    numbers = _profiles_in(returned, actions) if concept == "all-nash" else _distribution_in(returned)
    if isinstance(numbers, str):
        return Timed(Offer(claim._replace(detail=numbers, failure="wrong"), None), seconds)
    return Timed(Offer(claim, numbers), seconds)


def _is_lazy(returned: object) -> bool:
    """Whether reading it may run the solver's code, which must be timed."""
    if isinstance(returned, list | tuple | np.ndarray):
        return np.iterable(returned) and any(isinstance(profile, Iterator) for profile in returned)
    return isinstance(returned, Iterable)


def _profiles_in(returned: Any, actions: tuple[int, ...]) -> list[list[Floats]] | str:
    """The profiles, or else what is wrong."""
    form = "expected a list of profiles, each with one probability vector a player"
    if not np.iterable(returned):
        return f"{form}, but got {type(returned).__name__}"
    profiles = []
    for number, given in enumerate(returned, start=1):
        profile = as_vectors(given)
        if profile is None or any(strategy.ndim != 1 for strategy in profile):
            return f"{form}, but item {number} is no such profile"
        if problem := why_wrong_lengths(profile, actions):
            return f"in profile {number}, {problem}"
        profiles.append(profile)
    return profiles


def _distribution_in(returned: Any) -> Floats | str:
    """The array, or else what is wrong."""
    arrays = as_vectors([returned])
    return arrays[0] if arrays else f"expected an array of real numbers, which this {type(returned).__name__} is not"


def judge(instance: Instance, concept: Concept, numbers: Numbers, tolerance: float, cap: float) -> Judgement:
    payoffs = game_in(instance).payoffs
    if isinstance(numbers, np.ndarray):
        return judge_distribution(payoffs, numbers, concept == "coarse-correlated", tolerance)
    if instance.identity not in _LAST_TRUTH:
        _LAST_TRUTH.clear()
        seconds = max(cap, _LEAST_SECONDS_FOR_THE_TRUTH)
        _LAST_TRUTH[instance.identity] = list_equilibria(payoffs, exact=False, pure=False, cap=seconds)
    return judge_list(verifier_for(instance), numbers, _LAST_TRUTH[instance.identity], tolerance)
