"""Game-theoretic properties by their plain definitions, one profile at a time."""

import itertools

import numpy as np

_GRID = 840
"""Divisible by every number up to 8, so that the grid holds all the probabilities that small payoffs can call for."""


def profiles(payoffs):
    return list(itertools.product(*(range(count) for count in payoffs.shape[1:])))


def moved(profile, player, action):
    """The profile after one player has changed to another action."""
    return (*profile[:player], action, *profile[player + 1 :])


def gain(payoffs, player, before, after):
    return payoffs[player][after] - payoffs[player][before]


def gains(payoffs, profile):
    """What each unilateral deviation gains."""
    return [
        gain(payoffs, player, profile, moved(profile, player, action))
        for player, count in enumerate(payoffs.shape[1:])
        for action in range(count)
        if action != profile[player]
    ]


def pure_equilibria(payoffs):
    return {profile for profile in profiles(payoffs) if all(amount <= 0 for amount in gains(payoffs, profile))}


def strict_equilibria(payoffs):
    return {profile for profile in profiles(payoffs) if all(amount < 0 for amount in gains(payoffs, profile))}


def unanimous(payoffs):
    """The profiles at which everybody plays the same action."""
    players, actions = payoffs.shape[:2]
    return {(action,) * players for action in range(actions)}


def is_symmetric(payoffs):
    players, *actions = payoffs.shape
    if len(set(actions)) != 1:
        return False
    for order in itertools.permutations(range(players)):
        for profile in profiles(payoffs):
            reordered = tuple(profile[player] for player in order)
            for place, player in enumerate(order):
                if not np.isclose(payoffs[place][reordered], payoffs[player][profile], rtol=1e-12, atol=1e-12):
                    return False
    return True


def dominant_actions(payoffs, player, strict=False):
    def is_dominant(action):
        gains_by_moving_to_it = (
            gain(payoffs, player, profile, moved(profile, player, action))
            for profile in profiles(payoffs)
            if profile[player] != action
        )
        return all(amount > 0 if strict else amount >= 0 for amount in gains_by_moving_to_it)

    return [action for action in range(payoffs.shape[player + 1]) if is_dominant(action)]


def has_exact_potential(payoffs):
    """Every four-cycle of unilateral moves changes the movers' payoffs by a total of zero."""
    players, *actions = payoffs.shape
    tolerance = 1e-10 * np.abs(payoffs).max()
    for start in profiles(payoffs):
        for i, j in itertools.combinations(range(players), 2):
            for action_of_i, action_of_j in itertools.product(range(actions[i]), range(actions[j])):
                i_moved = moved(start, i, action_of_i)
                j_moved = moved(start, j, action_of_j)
                both_moved = moved(i_moved, j, action_of_j)
                total = (
                    gain(payoffs, i, start, i_moved)
                    + gain(payoffs, j, i_moved, both_moved)
                    + gain(payoffs, i, both_moved, j_moved)
                    + gain(payoffs, j, j_moved, start)
                )
                if abs(total) > tolerance:
                    return False
    return True


def with_actions(payoffs, actions):
    """The game in which each player has the listed actions, in that order."""
    return payoffs[np.ix_(range(len(payoffs)), *actions)]


def has_increasing_differences(payoffs):
    pairs = itertools.permutations(range(len(payoffs)), 2)
    return all(np.diff(np.diff(payoffs[i], axis=i), axis=j).min(initial=0) >= 0 for i, j in pairs)


def is_supermodular(payoffs):
    orders = itertools.product(*(itertools.permutations(range(count)) for count in payoffs.shape[1:]))
    return any(has_increasing_differences(with_actions(payoffs, order)) for order in orders)


def weakly_dominated(rows, row):
    """For small integers and at most three rows, where a fine grid of mixed strategies is exhaustive."""
    others = np.delete(rows, row, axis=0)
    weights = np.arange(_GRID + 1)[:, np.newaxis]
    leads = weights * others[0] + (_GRID - weights) * others[-1] - _GRID * rows[row]
    return ((leads >= 0).all(axis=1) & (leads > 0).any(axis=1)).any()


def is_dominance_solvable(payoffs):
    if all(np.ptp(own_payoffs) == 0 for own_payoffs in payoffs):
        return True
    actions = payoffs.shape[1:]
    removable = []
    for player, count in enumerate(actions):
        if count > 1:
            rows = np.moveaxis(payoffs[player], player, 0).reshape(count, -1)
            removable += [(player, action) for action in range(count) if weakly_dominated(rows, action)]
    for size in range(len(removable), 0, -1):
        for removed in itertools.combinations(removable, size):
            kept = [
                [action for action in range(count) if (player, action) not in removed]
                for player, count in enumerate(actions)
            ]
            if is_dominance_solvable(with_actions(payoffs, kept)):
                return True
    return False
