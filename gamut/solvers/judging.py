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

SHAPED_BY_ROUNDING = "the rounding of the payoffs seems to shape the extreme equilibria"
_ROUNDING = 1e-12
_MISSING_SHOWN = 3
_LONGEST_PROFILE_TEXT = 300


class Judgement(NamedTuple):
    solution: Solution
    """It has no profile. Its regret and gain are the largest of a list's."""
    welfare: float | None = None
    """The greatest of a list's equilibria."""
    found: int | None = None


def judge_distribution(payoffs: Floats, distribution: Floats, coarse: bool, tolerance: float) -> Judgement:
    if problem := why_no_distribution(distribution, payoffs.shape[1:], probability_slack(tolerance)):
        return Judgement(Solution("wrong", detail=problem), found=0)
    distribution = normalized(distribution.ravel()).reshape(distribution.shape)
    deviations = best_deviations(payoffs, distribution, coarse)
    worst = max(deviations)
    solution = Solution("solved", regret=worst.regret, gain=max(deviation.gain for deviation in deviations))
    welfare = joint_welfare(payoffs, distribution)
    if worst.regret <= tolerance:
        return Judgement(solution, welfare, found=1)
    detail = f"{worst.text}, and that regret of {worst.regret:.3g} is above the tolerance"
    return Judgement(solution._replace(status="wrong", detail=detail), welfare, found=0)


def judge_list(
    verifier: Verifier, profiles: Sequence[Sequence[Floats]], truth: Equilibria, tolerance: float
) -> Judgement:
    """Every profile must be an equilibrium, and every extreme equilibrium must be there. Others may be there too."""
    solutions = [verifier.verified(profile, tolerance).solution for profile in profiles]
    equilibria = [solution.profile for solution in solutions if solution.status == "solved" and solution.profile]
    missing = _missing(truth, equilibria, probability_slack(tolerance))

    faults = list(filter(None, [_on_false_profiles(solutions), _on_missing(truth, missing)]))

    regret = max((judged.regret for judged in solutions if judged.regret is not None), default=None)
    gain = max((judged.gain for judged in solutions if judged.gain is not None), default=None)
    solution = Solution("wrong" if faults else "solved", regret=regret, detail="; ".join(faults), gain=gain)
    if not (faults or truth.complete):
        detail = f"the list could not be verified, as our own is unfinished: {truth.detail}"
        solution = solution._replace(status="unsupported", detail=detail)
    return Judgement(solution, max(map(verifier.welfare, equilibria), default=None), found=len(truth) - len(missing))


def _on_false_profiles(solutions: Sequence[Solution]) -> str:
    false = [(number, judged.detail) for number, judged in enumerate(solutions, 1) if judged.status != "solved"]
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
    """The positions of those that have no match of their own, in every probability, among the equilibria.

    True ones that differ only by rounding share one match.
    """
    from scipy import sparse
    from scipy.sparse.csgraph import maximum_bipartite_matching
    from scipy.spatial import KDTree

    if not (truth and equilibria):
        return list(range(len(truth)))
    true, given = (np.array([np.concatenate(profile) for profile in profiles]) for profiles in (truth, equilibria))
    first_twins = [min(twins) for twins in KDTree(true).query_ball_point(true, _ROUNDING, p=np.inf)]
    distinct, groups = np.unique(first_twins, return_inverse=True)

    near = KDTree(true[distinct]).sparse_distance_matrix(KDTree(given), slack, p=np.inf, output_type="ndarray")
    may_match = sparse.csr_array((np.ones(len(near)), (near["i"], near["j"])), shape=(len(distinct), len(given)))
    is_unmatched = maximum_bipartite_matching(may_match, perm_type="column") < 0
    missing: list[int] = np.flatnonzero(is_unmatched[groups]).tolist()
    return missing


def _profile_text(profile: Sequence[Floats]) -> str:
    """Each player's actions, counted from 1, with their probabilities."""
    strategies = (
        " ".join(f"{action + 1}:{strategy[action]:.6g}" for action in np.flatnonzero(strategy)) for strategy in profile
    )
    return f"({' | '.join(strategies):.{_LONGEST_PROFILE_TEXT}})"
