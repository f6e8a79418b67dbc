"""Van der Laan, Talman and van der Heyden (1987): a walk of variable dimension through a product of simplices.

A grid point holds integer weights, and its label is the action whose player would gain most by moving to it. Each
action is FREE, RAISED (in their set T: a label of the simplex, and one of its directions) or PINNED (in U: held at
zero). The direction of a raised action moves one unit to it from the player's next action, cyclically, that is not
pinned. A simplex is a base point and an order of the directions. The walk ends when one player has no free action,
and starts again from the best point on a finer grid.

Near a mixed equilibrium a walk may wander off across the whole grid, and whether it does depends on the cyclic order
of the actions, which is arbitrary. So one that runs long can be started again with another order.
"""

from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.execution.compiling import compiled, inlined
from gamut.solvers.kernels.supports import Part, action_values, gather, worst_regret

_FREE, _RAISED, _PINNED = 0, 1, 2
_FINEST_GRID = 1 << 52
_NO_VERTEX = -1
_FOUND, _ENDED, _CUT_SHORT = 0, 1, 2
_PATIENCE_AN_ACTION = 20


class _Simplex(NamedTuple):
    following: Ints
    """Each action's cyclic successor within its player."""
    state: Ints
    base: Ints
    travelled: Ints
    """How many units have passed from each action's successor to it, between the start and the base."""
    order: Ints
    labels: Ints
    point: Ints


@inlined
def _source(following: Ints, state: Ints, action: int) -> int:
    source: int = following[action]
    while state[source] == _PINNED:
        source = following[source]
    return source


@compiled
def _shift_base(s: _Simplex, action: int, units: int) -> None:
    source = _source(s.following, s.state, action)
    s.base[action] += units
    s.base[source] -= units
    while action != source:
        s.travelled[action] += units
        action = s.following[action]


@compiled
def _is_last_free(s: _Simplex, action: int) -> bool:
    other = s.following[action]
    while other != action and s.state[other] != _FREE:
        other = s.following[other]
    return bool(other == action)


@inlined
def _index(items: Ints, count: int, item: int, skipped: int) -> int:
    for position in range(count):
        if items[position] == item and position != skipped:
            return position
    return -1


@inlined
def _insert(items: Ints, count: int, position: int, item: int) -> None:
    for k in range(count, position, -1):
        items[k] = items[k - 1]
    items[position] = item


@inlined
def _remove(items: Ints, count: int, position: int) -> None:
    for k in range(position, count - 1):
        items[k] = items[k + 1]


@compiled
def _append(s: _Simplex, size: int, action: int) -> int:
    """Put a direction last, pinning the empty actions that it would draw on. Returns the new vertex, if any."""
    s.order[size - 1] = action
    source = _source(s.following, s.state, action)
    while s.state[source] == _FREE and s.base[source] == 0:
        if _is_last_free(s, source):
            return _NO_VERTEX
        s.state[source] = _PINNED
        source = _source(s.following, s.state, action)
    return size


@compiled
def _drop(s: _Simplex, size: int, vertex: int) -> tuple[int, int]:
    """Cross the facet opposite a vertex. Returns the new number of directions, and the vertex that needs a label."""
    order, labels = s.order, s.labels
    while size:
        if vertex == 0:
            action = order[0]
            _shift_base(s, action, 1)
            _remove(order, size, 0)
            _remove(labels, size + 1, 0)
            return size, _append(s, size, action)
        if vertex < size:
            lost, later = order[vertex - 1], order[vertex]
            if s.base[lost] or _source(s.following, s.state, later) != lost:
                order[vertex - 1], order[vertex] = later, lost
                return size, vertex
            # The facet lies where `lost` is zero, so that action needs its label no longer.
            s.state[lost] = _PINNED
        else:
            lost = last = order[size - 1]
            while s.state[s.following[last]] == _PINNED:
                last = s.following[last]
            if s.travelled[last]:
                _shift_base(s, lost, -1)
                _insert(order, size - 1, 0, lost)
                _insert(labels, size, 0, -1)
                return size, 0
            # The facet lies on the edge of this region, back where `last` was first moved.
            s.state[last] = _FREE
            if last != lost:
                continue
        _remove(order, size, vertex - 1)
        _remove(labels, size + 1, vertex)
        size -= 1
        vertex = _index(labels, size + 1, lost, -1)
    return 0, _NO_VERTEX


@compiled
def _advance(s: _Simplex, size: int, vertex: int, label: int) -> tuple[int, int]:
    """Given the label of the newest vertex, move to the next simplex."""
    s.labels[vertex] = label
    if s.state[label] == _RAISED:
        return _drop(s, size, _index(s.labels, size + 1, label, vertex))
    if s.state[label] == _FREE:
        if _is_last_free(s, label):
            return size, _NO_VERTEX
        s.state[label] = _RAISED
        return size + 1, _append(s, size + 1, label)
    # A pinned action splits the direction that passed over it in two, and comes first so as to leave zero.
    s.state[label] = _RAISED
    position = 0
    while _source(s.following, s.state, s.order[position]) != label:
        position += 1
    _insert(s.order, size, position, label)
    _insert(s.labels, size + 1, position + 1, -1)
    return size + 1, position + 1


@compiled
def _walk(
    s: _Simplex, part: Part, best: Ints, target: float, most_steps: int, mixed: Floats, values: Floats
) -> tuple[int, int]:
    """One walk from `best`, which becomes the point of least regret on it. Returns the outcome and the steps."""
    total, point = len(mixed), s.point
    for action in range(total):
        s.state[action], s.travelled[action], s.base[action] = _FREE, 0, best[action]
        part.included[action] = False
    size, vertex, least, unit = 0, 0, np.inf, 1.0 / best[: part.starts[1]].sum()
    for steps in range(1, most_steps + 1):
        for action in range(total):
            point[action] = s.base[action]
        for position in range(vertex):
            point[s.order[position]] += 1
            point[_source(s.following, s.state, s.order[position])] -= 1
        outgrown = False
        for action in range(total):
            mixed[action] = point[action] * unit
            outgrown |= point[action] > 0 and not part.included[action]
        if outgrown:
            # The neighbouring vertices need every action that is in play, and no others.
            for action in range(total):
                part.included[action] = point[action] > 0 or s.base[action] > 0 or s.state[action] == _RAISED
            gather(part)
        action_values(part, mixed, values)
        regret, label = worst_regret(part.starts, mixed, values)
        if regret <= target:
            return _FOUND, steps
        if regret < least:
            least = regret
            for action in range(total):
                best[action] = point[action]
        size, vertex = _advance(s, size, vertex, label)
        if vertex == _NO_VERTEX:
            return _ENDED, steps
    return _CUT_SHORT, most_steps


@compiled
def _set_cycles(following: Ints, starts: Ints, shuffled: bool) -> None:
    for i in range(len(starts) - 1):
        cycle = np.arange(starts[i], starts[i + 1])
        for k in range(1, len(cycle) * shuffled):
            other = np.random.randint(0, k + 1)
            cycle[k], cycle[other] = cycle[other], cycle[k]
        for k in range(len(cycle)):
            following[cycle[k - 1]] = cycle[k]


@compiled
def subdivide(
    part: Part, refine: int, reorder: bool, seed: int, target: float, most_steps: int, mixed: Floats
) -> tuple[bool, int, int, int]:
    """From everybody's first action, until `mixed` has a regret within `target`.

    Returns success, the labels computed, the last grid's size, and how often the actions were reordered.
    """
    total = len(mixed)
    rows, values = np.zeros((8, total + 1), dtype=np.int64), np.empty(total)
    s, best = _Simplex(rows[0], rows[1], rows[2], rows[3], rows[4], rows[5], rows[6]), rows[7]
    for first in part.starts[:-1]:
        best[first] = 1
    _set_cycles(s.following, part.starts, False)
    grid, steps, reorderings, patience = 1, 0, 0, _PATIENCE_AN_ACTION * total
    while grid <= _FINEST_GRID and steps < most_steps:
        outcome, taken = _walk(
            s, part, best, target, min(patience if reorder else most_steps, most_steps - steps), mixed, values
        )
        steps += taken
        if outcome == _FOUND:
            return True, steps, grid, reorderings
        if outcome == _ENDED:
            grid, patience = grid * refine, max(_PATIENCE_AN_ACTION * total, patience // 2)
            best *= refine
        else:
            if not reorderings:
                np.random.seed(seed)
            _set_cycles(s.following, part.starts, True)
            # Patience grows without bound, so some walk on every grid comes to its end.
            reorderings, patience = reorderings + 1, patience + patience // 4
    return False, steps, grid, reorderings
