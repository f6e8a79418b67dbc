"""Howson (1972): Lemke's complementary pivoting on a polymatrix game, freeing one player at a time.

Each action has two variables: its probability, and its slack, which is how much less it earns than its player's value.
An equilibrium has one of the two at 0 for every action. At first a bonus holds each player to a starting action. A
stage frees one player: the slack of their starting action is the bonus, and the path pivots on until that slack or that
action's probability reaches 0. If the bonus grows without bound instead, the path goes back into the stage before.

With N actions in all, the labels 0..N-1 are nonbasic at first, and N..2N-1 are their complements. A starting action's
slack has the lower label. Any other action's probability has.
"""

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.execution.compiling import compiled, shared
from gamut.solvers.kernels.supports import worst_regret
from gamut.solvers.kernels.tableau import (
    CAPPED,
    FOUND,
    NOWHERE,
    STUCK,
    Tableau,
    basic_labels,
    is_lexicographically_negative,
    label_hash,
    leaving_row,
    new_tableau,
    pivot,
    pivot_back,
    reset_labels,
)
from gamut.solvers.terms import Terms

_REBUILD_INTERVAL_PER_ACTION = 20


@shared
def _move_to_origin(tableau: Tableau, terms: Terms, start: Ints) -> None:
    """Write the equations with everybody on their starting action. Each action has the row of its own number."""
    reset_labels(tableau)
    columns = tableau.columns
    for column in range(len(columns)):
        for row in range(len(tableau.basis)):
            columns[column, row] = 0.0
    for player in range(len(start)):
        # The starting action has the probability that the others leave, and its slack adds to each of theirs.
        columns[-1, start[player]] = 1.0
        for action in range(terms.starts[player], terms.starts[player + 1]):
            if action != start[player]:
                columns[action, start[player]] = 1.0
                columns[start[player], action] = -1.0
        for term in range(terms.term_starts[player], terms.term_starts[player + 1]):
            _add_term(columns, terms, start, player, term)


@shared
def _add_term(columns: Floats, terms: Terms, start: Ints, player: int, term: int) -> None:
    """Add what each of the player's actions earns in this term beyond their starting action."""
    first_action = terms.starts[player]
    width = terms.starts[player + 1] - first_action
    own_start = start[player] - first_action
    payoffs = terms.payoffs[terms.payoff_starts[term] :]
    move = terms.move_starts[term]
    if move == terms.move_starts[term + 1]:  # The term depends on no rival.
        for own in range(width):
            columns[-1, first_action + own] -= payoffs[own] - payoffs[own_start]
        return

    rival = terms.rivals[move]
    against_start = payoffs[(start[rival] - terms.starts[rival]) * width :]
    for own in range(width):
        advantage_at_start = against_start[own] - against_start[own_start]
        columns[-1, first_action + own] -= advantage_at_start
        for action in range(terms.starts[rival], terms.starts[rival + 1]):
            against_action = payoffs[(action - terms.starts[rival]) * width :]
            columns[action, first_action + own] += against_action[own] - against_action[own_start] - advantage_at_start


@compiled
def _rebuild(tableau: Tableau, terms: Terms, start: Ints) -> bool:
    was_basic = basic_labels(tableau)
    _move_to_origin(tableau, terms, start)
    return pivot_back(tableau, was_basic)


@shared
def _most_tempting_row(tableau: Tableau, owners: Ints, player: int, bonus: int, rates: Floats, ties: Ints) -> int:
    """The row of the player's most negative slack, or NOWHERE if their starting action is a best response."""
    bonus_column = tableau.columns[tableau.column_of[bonus]]
    for row in range(len(rates)):
        rates[row] = -bonus_column[row] if owners[tableau.basis[row]] == player else 0.0
    row = leaving_row(tableau, rates, ties)
    return row if row != NOWHERE and is_lexicographically_negative(tableau, row) else NOWHERE


@shared
def _blocking_row(tableau: Tableau, owners: Ints, stage: int, entering: int, rates: Floats, ties: Ints) -> int:
    """The row that stops the entering variable. The slacks of players who are still held may be negative."""
    column = tableau.columns[tableau.column_of[entering]]
    for row in range(len(rates)):
        rates[row] = column[row] if owners[tableau.basis[row]] <= stage else 0.0
    return leaving_row(tableau, rates, ties)


@compiled
def _read_equilibrium(tableau: Tableau, terms: Terms, start: Ints, target: float, profile: Floats) -> bool:
    """Write the vertex into `profile`, and return whether its regret, from the payoffs, is within the target."""
    for player in range(len(start)):
        total = 0.0
        for action in range(terms.starts[player], terms.starts[player + 1]):
            row = tableau.row_of[action + len(profile) if action == start[player] else action]
            profile[action] = 0.0 if row == NOWHERE else max(tableau.columns[-1, row], 0.0)
            total += profile[action]
        if not total > 0:
            return False
        for action in range(terms.starts[player], terms.starts[player + 1]):
            profile[action] /= total

    values = np.zeros(len(profile))
    for player in range(len(start)):
        for term in range(terms.term_starts[player], terms.term_starts[player + 1]):
            _add_values(terms, player, term, profile, values)
    regret, _ = worst_regret(terms.starts, profile, values)
    return bool(regret <= target)


@shared
def _add_values(terms: Terms, player: int, term: int, profile: Floats, values: Floats) -> None:
    first_action = terms.starts[player]
    width = terms.starts[player + 1] - first_action
    payoffs = terms.payoffs[terms.payoff_starts[term] :]
    move = terms.move_starts[term]
    if move == terms.move_starts[term + 1]:
        for own in range(width):
            values[first_action + own] += payoffs[own]
        return
    rival = terms.rivals[move]
    for state in range(terms.starts[rival + 1] - terms.starts[rival]):
        for own in range(width):
            values[first_action + own] += profile[terms.starts[rival] + state] * payoffs[state * width + own]


@compiled
def follow_path(
    terms: Terms, owners: Ints, start: Ints, max_pivots: int, target: float, profile: Floats
) -> tuple[int, int]:
    """Follow the path from these starting actions. Returns FOUND, CAPPED or STUCK, and the number of pivots made.

    `owners` has the player of each label. With FOUND, `profile` has a regret within `target`.
    """
    actions = len(profile)
    first_nonbasic = int(np.int64(0))  # For a literal 0, Numba would compile `new_tableau` a second time.
    tableau = new_tableau(actions, actions, first_nonbasic, actions)
    _move_to_origin(tableau, terms, start)
    rates = np.empty(actions)
    ties = np.empty(actions, dtype=np.int64)

    # Exact arithmetic cannot cycle, but rounding can. Brent's method spots a basis that comes round again.
    basis_hash = checkpoint_hash = np.uint64(0)
    next_checkpoint = 1

    stage = pivots = 0
    entering = NOWHERE
    while stage < len(start):
        bonus = start[stage]
        goes_back = False
        if entering == NOWHERE:
            row = _most_tempting_row(tableau, owners, stage, bonus, rates, ties)
            if row == NOWHERE:
                stage += 1
                continue
            entering = bonus
        else:
            row = _blocking_row(tableau, owners, stage, entering, rates, ties)
            if row == NOWHERE:
                # Only this player's bonus can grow without bound. It leaves the basis, and they are held again.
                if stage == 0 or owners[entering] != stage:
                    return STUCK, pivots
                goes_back = True
                row = tableau.row_of[bonus]

        leaving = bonus
        if row != NOWHERE:
            if pivots == max_pivots:
                return CAPPED, pivots
            leaving = pivot(tableau, entering, row)
            pivots += 1
            basis_hash ^= label_hash(entering) ^ label_hash(leaving)
            if basis_hash == checkpoint_hash:
                return STUCK, pivots
            if pivots == next_checkpoint:
                checkpoint_hash = basis_hash
                next_checkpoint *= 2
            if pivots % (_REBUILD_INTERVAL_PER_ACTION * actions) == 0 and not _rebuild(tableau, terms, start):
                return STUCK, pivots

        if goes_back:
            stage -= 1
            bonus_is_nonbasic = tableau.row_of[start[stage]] == NOWHERE
            entering = start[stage] if bonus_is_nonbasic else start[stage] + actions
        elif leaving % actions == bonus:
            stage += 1
            entering = NOWHERE
        else:
            entering = (leaving + actions) % (2 * actions)

    found = _read_equilibrium(tableau, terms, start, target, profile)
    if not found and _rebuild(tableau, terms, start):
        found = _read_equilibrium(tableau, terms, start, target, profile)
    return (FOUND if found else STUCK), pivots
