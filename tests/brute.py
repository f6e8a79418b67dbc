"""Game-theoretic properties by their plain definitions, one profile at a time."""

import itertools

import numpy as np


def profiles(u):
    return list(itertools.product(*map(range, u.shape[1:])))


def moved(profile, player, action):
    return (*profile[:player], action, *profile[player + 1 :])


def gains(u, profile):
    """What each unilateral deviation gains."""
    return [
        u[i][moved(profile, i, action)] - u[i][profile]
        for i in range(len(u))
        for action in range(u.shape[i + 1])
        if action != profile[i]
    ]


def pure_equilibria(u):
    return {profile for profile in profiles(u) if all(gain <= 0 for gain in gains(u, profile))}


def strict_equilibria(u):
    return {profile for profile in profiles(u) if all(gain < 0 for gain in gains(u, profile))}


def unanimous(u):
    return {(action,) * len(u) for action in range(u.shape[1])}


def is_symmetric(u):
    return len(set(u.shape[1:])) == 1 and all(
        np.isclose(u[i][tuple(profile[j] for j in order)], u[order[i]][profile], rtol=1e-12, atol=1e-12)
        for order in itertools.permutations(range(len(u)))
        for profile in profiles(u)
        for i in range(len(u))
    )


def dominant_actions(u, player, strict=False):
    return [
        action
        for action in range(u.shape[player + 1])
        if all(
            (gain := u[player][moved(profile, player, action)] - u[player][profile]) > 0 or (gain == 0 and not strict)
            for profile in profiles(u)
            if profile[player] != action
        )
    ]


def has_exact_potential(u):
    """Every four-cycle of unilateral moves changes the movers' payoffs by a total of zero."""
    tolerance = 1e-10 * np.abs(u).max()
    for a in profiles(u):
        for i, j in itertools.combinations(range(len(u)), 2):
            for x, y in itertools.product(range(u.shape[i + 1]), range(u.shape[j + 1])):
                b, d = moved(a, i, x), moved(a, j, y)
                c = moved(b, j, y)
                if abs(u[i][b] - u[i][a] + u[j][c] - u[j][b] + u[i][d] - u[i][c] + u[j][a] - u[j][d]) > tolerance:
                    return False
    return True


def is_supermodular(u):
    def increasing_differences(v):
        pairs = itertools.permutations(range(len(v)), 2)
        return all(np.diff(np.diff(v[i], axis=i), axis=j).min(initial=0) >= 0 for i, j in pairs)

    orders = itertools.product(*(itertools.permutations(range(count)) for count in u.shape[1:]))
    return any(increasing_differences(u[np.ix_(range(len(u)), *order)]) for order in orders)


def weakly_dominated(rows, row):
    """For small integers and at most three rows, where a fine grid of mixtures is exhaustive."""
    others = np.delete(rows, row, axis=0)
    weights = np.arange(841)[:, None]
    leads = weights * others[0] + (840 - weights) * others[-1] - 840 * rows[row]
    return ((leads >= 0).all(axis=1) & (leads > 0).any(axis=1)).any()


def is_dominance_solvable(u):
    if all(np.ptp(own) == 0 for own in u):
        return True
    removable = [
        (i, action)
        for i, count in enumerate(u.shape[1:])
        for action in range(count)
        if count > 1 and weakly_dominated(np.moveaxis(u[i], i, 0).reshape(count, -1), action)
    ]
    for size in range(len(removable), 0, -1):
        for gone in itertools.combinations(removable, size):
            kept = [[x for x in range(count) if (i, x) not in gone] for i, count in enumerate(u.shape[1:])]
            if is_dominance_solvable(u[np.ix_(range(len(u)), *kept)]):
                return True
    return False
