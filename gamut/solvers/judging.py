"""Judging a list of all equilibria, and a correlated equilibrium. `verifying.py` judges one Nash equilibrium."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamut.analysis.joint import best_deviations, joint_welfare, why_no_distribution
from gamut.analysis.profiles import normalized
from gamut.core.arrays import Floats
from gamut.core.errors import counted, listing
from gamut.solvers.enumerating import Equilibria
from gamut.solvers.solution import Solution
from gamut.solvers.verifying import Verifier, probability_slack

UNVERIFIED = "the list could not be verified"
SHAPED_BY_ROUNDING = "the rounding of the payoffs seems to shape the extreme equilibria"
_ROUNDING = 1e-12
_MISSING_SHOWN = 3
_LONGEST_PROFILE_TEXT = 300


class Verdict(NamedTuple):
    solution: Solution
    """It has no profile. Its regret and gain are the largest of a list's."""
    welfare: float | None = None
    """The greatest of a list's equilibria."""
    found: int | None = None


def judge_distribution(payoffs: Floats, distribution: Floats, coarse: bool, tolerance: float) -> Verdict:
    if problem := why_no_distribution(distribution, payoffs.shape[1:], probability_slack(tolerance)):
        return Verdict(Solution("wrong", detail=problem), found=0)
    distribution = normalized(distribution)
    deviations = best_deviations(payoffs, distribution, coarse)
    worst = max(deviations)
    solution = Solution("solved", regret=worst.regret, gain=max(deviation.gain for deviation in deviations))
    welfare = joint_welfare(payoffs, distribution)
    if worst.regret <= tolerance:
        return Verdict(solution, welfare, found=1)
    detail = f"{worst.text}, and that regret of {worst.regret:.3g} is above the tolerance"
    return Verdict(solution._replace(status="wrong", detail=detail), welfare, found=0)


def judge_list(
    verifier: Verifier, profiles: Sequence[Sequence[Floats]], truth: Equilibria, tolerance: float
) -> Verdict:
    """Every profile must be an equilibrium, and every extreme equilibrium must be there. Others may be there too."""
    solutions = [verifier.verified(profile, tolerance).solution for profile in profiles]
    equilibria = [solution.profile for solution in solutions if solution.status == "solved" and solution.profile]
    missing = _missing(truth, equilibria, probability_slack(tolerance))

    faults = list(filter(None, [_on_false_profiles(solutions), _on_missing(truth, missing)]))

    regret = max((own.regret for own in solutions if own.regret is not None), default=None)
    gain = max((own.gain for own in solutions if own.gain is not None), default=None)
    solution = Solution("wrong" if faults else "solved", regret=regret, detail="; ".join(faults), gain=gain)
    if not (faults or truth.complete):
        detail = f"{UNVERIFIED}, as our own is unfinished: {truth.detail}"
        solution = solution._replace(status="unsupported", detail=detail)
    return Verdict(solution, max(map(verifier.welfare, equilibria), default=None), found=len(truth) - len(missing))


def _on_false_profiles(solutions: Sequence[Solution]) -> str:
    false = [(number, own.detail) for number, own in enumerate(solutions, start=1) if own.status != "solved"]
    if not false:
        return ""
    number, detail = false[0]
    return f"{len(false):,} of its {counted(len(solutions), 'profile')} failed (in number {number}, {detail})"


def _on_missing(truth: Equilibria, missing: Sequence[int]) -> str:
    if not missing:
        return ""
    shown = [_profile_text(truth[position]) for position in missing[:_MISSING_SHOWN]]
    if len(missing) > len(shown):
        shown.append(f"{len(missing) - len(shown):,} more")
    kind = "extreme equilibria" if truth.complete else "extreme equilibria that we found"
    detail = f"it lacks {len(missing):,} of the {len(truth):,} {kind}: {listing(shown)}"
    if any(((strategy > 0) & (strategy < _ROUNDING)).any() for profile in truth for strategy in profile):
        detail += f"; {SHAPED_BY_ROUNDING}"
    return detail


def _missing(truth: Equilibria, equilibria: Sequence[Sequence[Floats]], slack: float) -> list[int]:
    """The positions of those that none of the equilibria matches in every probability."""
    from scipy.spatial import KDTree

    if not equilibria:
        return list(range(len(truth)))
    listed = KDTree(np.unique([np.concatenate(profile) for profile in equilibria], axis=0))
    distances = (listed.query(np.concatenate(profile), p=np.inf)[0] for profile in truth)
    return [position for position, distance in enumerate(distances) if distance > slack]


def _profile_text(profile: Sequence[Floats]) -> str:
    """Each player's actions, counted from 1, with their probabilities."""
    strategies = (
        " ".join(f"{action + 1}:{strategy[action]:.6g}" for action in np.flatnonzero(strategy)) for strategy in profile
    )
    return f"({' | '.join(strategies):.{_LONGEST_PROFILE_TEXT}})"
