"""The maximin strategy of minimax-Q's table of Q values, found within one lane of its state.

The learner picks the table's row, and the other player its column. There are formulas for 2 x 2 and 2 x 4. In general
the table is moved to a matrix A with entries in 1..2, and the simplex method maximises sum(y) subject to Ay <= 1 and
y >= 0. The other player's minimax strategy is then in proportion to y, and the learner's maximin strategy to the dual
solution.

The tableau has a row for each row of A and then the objective; and a column for each column of A and then the
right-hand side. A label says which variable a column or row stands for: the y are numbered first, and then the slacks.
"""

from typing import NamedTuple

from gamut.core.arrays import Floats
from gamut.execution.compiling import compiled, compiler, shared
from gamut.learners.state import POLICY, memory_start

_TOLERANCE = 1e-13
_SMALLEST_PIVOT = 1e-9
_HUGE = 1e300
_NOT_FOUND = -1
_STEEPEST_PIVOTS_PER_ACTION = 4
_MOST_PIVOTS_PER_ACTION = 200


class MaximinSlots(NamedTuple):
    """Where each part of minimax-Q's memory starts. Tables are stored row by row."""

    value: int
    q_values: int
    other_strategy: int
    column_labels: int
    row_labels: int
    tableau: int
    objective: int
    """The tableau's last row."""
    end: int


@shared
def maximin_slots(rows: int, columns: int) -> MaximinSlots:
    value = memory_start(rows)
    q_values = value + 1
    other_strategy = q_values + rows * columns
    column_labels = other_strategy + columns
    row_labels = column_labels + columns
    tableau = row_labels + rows
    objective = tableau + rows * (columns + 1)
    end = objective + columns + 1
    return MaximinSlots(value, q_values, other_strategy, column_labels, row_labels, tableau, objective, end)


@shared
def maximin_2x2(q00: float, q01: float, q10: float, q11: float) -> tuple[float, float]:
    """The maximin probability of the first row of [[q00, q01], [q10, q11]], and the value that it guarantees."""
    first_worst = q00 if q00 < q01 else q01
    second_worst = q10 if q10 < q11 else q11
    pure_value = first_worst if first_worst > second_worst else second_worst
    if first_worst > second_worst:
        pure_probability = 1.0
    elif first_worst < second_worst:
        pure_probability = 0.0
    else:
        pure_probability = 0.5

    # The mixed strategy that earns the same against both columns, if there is one.
    spread = (q00 - q01) + (q11 - q10)
    mixed_probability = (q11 - q10) / (spread if spread else 1.0)
    mixed_value = mixed_probability * q00 + (1 - mixed_probability) * q10

    # Unlike `and`, `&` needs no branch, so that the lanes stay together.
    mixing_pays = (spread != 0) & (mixed_probability > 0) & (mixed_probability < 1) & (mixed_value > pure_value)
    probability = mixed_probability if mixing_pays else pure_probability
    value = mixed_value if mixing_pays else pure_value
    return probability, value


@shared
def _guarantee_2x4(state: Floats, lane: int, table: int, first_probability: float) -> float:
    worst = _HUGE
    for column in range(4):
        first, second = state[table + column, lane], state[table + 4 + column, lane]
        payoff = second + first_probability * (first - second)
        worst = payoff if payoff < worst else worst
    return worst


@shared
def _better_2x4(
    state: Floats, lane: int, table: int, best: tuple[float, float], first_probability: float
) -> tuple[float, float]:
    """Of the best so far and this probability, the one that guarantees more, with that value."""
    value = _guarantee_2x4(state, lane, table, first_probability)
    best_probability, best_value = best
    is_better = (first_probability >= 0) & (first_probability <= 1) & (value > best_value)
    return (first_probability if is_better else best_probability), (value if is_better else best_value)


@shared
def _crossing_2x4(state: Floats, lane: int, table: int, left: int, right: int) -> float:
    """The probability of the first row at which two columns pay the same, if there is one."""
    first_lead = state[table + left, lane] - state[table + right, lane]
    second_lead = state[table + 4 + left, lane] - state[table + 4 + right, lane]
    return float(second_lead / (second_lead - first_lead if second_lead != first_lead else 1.0))


@shared
def maximin_2x4(state: Floats, lane: int, table: int) -> tuple[float, float]:
    """As `maximin_2x2`, for the table that starts at that slot.

    The best strategy is pure, or makes two columns pay the same. An even split comes first, so that it wins any tie.
    """
    best = 0.5, _guarantee_2x4(state, lane, table, 0.5)
    best = _better_2x4(state, lane, table, best, 0.0)
    best = _better_2x4(state, lane, table, best, 1.0)
    for left in range(4):
        for right in range(4):
            if left < right:
                best = _better_2x4(state, lane, table, best, _crossing_2x4(state, lane, table, left, right))
    return best


@shared
def _policy_payoff(state: Floats, lane: int, rows: int, columns: int, column: int) -> float:
    """The expected Q value of the learner's policy against one column."""
    q_values = maximin_slots(rows, columns).q_values
    payoff = 0.0
    for row in range(rows):
        payoff += state[POLICY + row, lane] * state[q_values + row * columns + column, lane]
    return payoff


@compiled
def is_still_optimal(state: Floats, lane: int, rows: int, columns: int, changed_row: int, changed_column: int) -> bool:
    """Whether both players' mixed strategies still guarantee the value, after a change to one Q value."""
    slots = maximin_slots(rows, columns)
    column_payoff = _policy_payoff(state, lane, rows, columns, changed_column)
    row_start = slots.q_values + changed_row * columns
    row_payoff = 0.0
    for column in range(columns):
        row_payoff += state[slots.other_strategy + column, lane] * state[row_start + column, lane]
    value = state[slots.value, lane]
    return bool(column_payoff >= value - _TOLERANCE and row_payoff <= value + _TOLERANCE)


@shared
def _q_range(state: Floats, lane: int, rows: int, columns: int) -> tuple[float, float]:
    """The lowest and the highest Q value."""
    q_values = maximin_slots(rows, columns).q_values
    lowest = highest = state[q_values, lane]
    for profile in range(rows * columns):
        lowest = min(lowest, state[q_values + profile, lane])
        highest = max(highest, state[q_values + profile, lane])
    return lowest, highest


@shared
def _fill_tableau(state: Floats, lane: int, rows: int, columns: int, lowest: float, highest: float) -> None:
    """Set up the linear program at y = 0, for Q values in that range."""
    slots = maximin_slots(rows, columns)
    scale = 1 / (highest - lowest) if highest > lowest else 1.0
    for row in range(rows):
        row_start = slots.tableau + row * (columns + 1)
        for column in range(columns):
            q_value = state[slots.q_values + row * columns + column, lane]
            state[row_start + column, lane] = 1 + (q_value - lowest) * scale
        state[row_start + columns, lane] = 1.0
        state[slots.row_labels + row, lane] = columns + row
    for column in range(columns):
        state[slots.objective + column, lane] = -1.0
        state[slots.column_labels + column, lane] = column
    state[slots.objective + columns, lane] = 0.0


@shared
def _entering_column(state: Floats, lane: int, rows: int, columns: int, steepest: bool) -> int:
    """Of the columns that improve the objective, the steepest, or else the one with the lowest label."""
    slots = maximin_slots(rows, columns)
    chosen = _NOT_FOUND
    best_rank = _HUGE
    for column in range(columns):
        cost = state[slots.objective + column, lane]
        rank = cost if steepest else state[slots.column_labels + column, lane]
        if cost < -_TOLERANCE and rank < best_rank:
            chosen = column
            best_rank = rank
    return chosen


@shared
def _leaving_row(state: Floats, lane: int, rows: int, columns: int, column: int) -> int:
    """The row that limits the entering column first. A tie goes to the lowest label."""
    slots = maximin_slots(rows, columns)
    labels = slots.row_labels
    chosen = _NOT_FOUND
    best_ratio = _HUGE
    for row in range(rows):
        row_start = slots.tableau + row * (columns + 1)
        entry = state[row_start + column, lane]
        if entry > _SMALLEST_PIVOT:
            ratio = max(state[row_start + columns, lane], 0.0) / entry
            if ratio < best_ratio or (ratio == best_ratio and state[labels + row, lane] < state[labels + chosen, lane]):
                chosen = row
                best_ratio = ratio
    return chosen


@compiled
def _pivot(state: Floats, lane: int, rows: int, columns: int, pivot_row: int, pivot_column: int) -> None:
    """Exchange the variable of a row with that of a column."""
    slots = maximin_slots(rows, columns)
    width = columns + 1
    pivot_start = slots.tableau + pivot_row * width
    scale = 1 / state[pivot_start + pivot_column, lane]
    state[pivot_start + pivot_column, lane] = 1.0
    for column in range(width):
        state[pivot_start + column, lane] *= scale

    for row_start in range(slots.tableau, slots.end, width):
        factor = state[row_start + pivot_column, lane]
        if row_start != pivot_start and factor != 0:
            state[row_start + pivot_column, lane] = 0.0
            for column in range(width):
                state[row_start + column, lane] -= factor * state[pivot_start + column, lane]

    entering_label = state[slots.column_labels + pivot_column, lane]
    state[slots.column_labels + pivot_column, lane] = state[slots.row_labels + pivot_row, lane]
    state[slots.row_labels + pivot_row, lane] = entering_label


@compiled
def _run_simplex(state: Floats, lane: int, rows: int, columns: int) -> None:
    for pivots in range(_MOST_PIVOTS_PER_ACTION * (rows + columns)):
        # The steepest column is quick but can cycle, so a long search turns to Bland's rule.
        steepest = pivots < _STEEPEST_PIVOTS_PER_ACTION * (rows + columns)
        column = _entering_column(state, lane, rows, columns, steepest)
        if column == _NOT_FOUND:
            return
        row = _leaving_row(state, lane, rows, columns, column)
        if row == _NOT_FOUND:
            return
        _pivot(state, lane, rows, columns, row, column)


@shared
def _read_strategies(state: Floats, lane: int, rows: int, columns: int) -> None:
    """Set the learner's policy and the other player's strategy from the final tableau."""
    slots = maximin_slots(rows, columns)

    # A slack that stands in a column has its dual value in the objective. A y that stands there is 0.
    policy_total = 0.0
    for column in range(columns):
        label = int(state[slots.column_labels + column, lane])
        if label >= columns:
            weight = max(state[slots.objective + column, lane], 0.0)
            state[POLICY + label - columns, lane] = weight
            policy_total += weight
        else:
            state[slots.other_strategy + label, lane] = 0.0

    # A y that stands in a row has its value on the right-hand side. A slack that stands there has the dual value 0.
    other_total = 0.0
    for row in range(rows):
        label = int(state[slots.row_labels + row, lane])
        if label >= columns:
            state[POLICY + label - columns, lane] = 0.0
        else:
            weight = max(state[slots.tableau + row * (columns + 1) + columns, lane], 0.0)
            state[slots.other_strategy + label, lane] = weight
            other_total += weight

    for row in range(rows):
        state[POLICY + row, lane] /= policy_total
    for column in range(columns):
        state[slots.other_strategy + column, lane] /= other_total


# Inlined into the rule, this would have its addresses worked out in every round, though few rounds need it.
@compiler(forceinline=False)
def solve_maximin(state: Floats, lane: int, rows: int, columns: int) -> None:
    """Set the policy, the other player's strategy and the value from the Q values."""
    lowest, highest = _q_range(state, lane, rows, columns)
    _fill_tableau(state, lane, rows, columns, lowest, highest)
    _run_simplex(state, lane, rows, columns)
    _read_strategies(state, lane, rows, columns)
    value = highest
    for column in range(columns):
        value = min(value, _policy_payoff(state, lane, rows, columns, column))
    state[maximin_slots(rows, columns).value, lane] = value
