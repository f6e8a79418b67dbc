"""Govindan and Wilson (2003): follow the equilibria of the game plus a bonus of scale * ray for each action.

For a large scale the only equilibrium is pure. The path from there to scale 0 is smooth within a cell, where the
supports are fixed, and turns where an action enters or leaves one. Each step moves along the tangent, at most as far as
the cell's next wall, and Newton's method corrects the error. A step that cannot be corrected is halved.

A point is every action's probability and then the scale. The unknowns of a cell are the scale and the probabilities of
each support but its first action, which takes the remainder and is what the others' values are compared with.
"""

import math
from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.execution.compiling import compiled
from gamut.solvers.kernels.linear import solve_in_place
from gamut.solvers.kernels.supports import Part, gather, values_and_jacobian, worst_regret

_ON_PATH = 1e-11
_BEYOND_WALL = 1e-10
_LONGEST_STEP, _SHORTEST_STEP = 0.3, 1e-12
_LEAST_COSINE = 0.9
_NEWTON_STEPS = 6
_NO_WALL = -1


class _Path(NamedTuple):
    part: Part
    ray: Floats
    end: float
    """The scale at which the path is finished."""
    owner: Ints
    first: Ints
    """For each action, the first in its player's support."""
    unknowns: Ints
    values: Floats
    jacobian: Floats
    system: Floats
    normal: Floats
    room: Floats
    """The distance to each wall: an included action's probability, another's shortfall in value, the scale's excess."""


@compiled
def _enter_cell(path: _Path) -> int:
    """Returns the number of unknowns. The last is the scale."""
    part, total, count = path.part, len(path.ray), 0
    gather(part)
    for action in range(total):
        path.first[action] = part.listed[part.starts[path.owner[action]]]
        if part.included[action] and action != path.first[action]:
            path.unknowns[count] = action
            count += 1
    path.unknowns[count] = total
    return count + 1


@compiled
def _lead(path: _Path, point: Floats, action: int) -> float:
    """How much more the action earns than its player's support does, bonuses included."""
    first = path.first[action]
    return float(path.values[action] - path.values[first] + point[-1] * (path.ray[action] - path.ray[first]))


@compiled
def _lead_gradient(path: _Path, count: int, action: int, out: Floats) -> None:
    first, jacobian = path.first[action], path.jacobian
    for k in range(count - 1):
        other = path.unknowns[k]
        giver = path.first[other]
        # The entries within one player are never written, and so are 0.
        out[k] = jacobian[action, other] - jacobian[action, giver] - jacobian[first, other] + jacobian[first, giver]
    out[count - 1] = path.ray[action] - path.ray[first]


@compiled
def _wall_gradient(path: _Path, count: int, wall: int, out: Floats) -> None:
    if wall < len(path.ray) and not path.part.included[wall]:
        _lead_gradient(path, count, wall, out)
        for k in range(count):
            out[k] = -out[k]
    else:
        for k in range(count):
            other = path.unknowns[k]
            out[k] = 1.0 if other == wall else -1.0 if k < count - 1 and path.first[other] == wall else 0.0


@compiled
def _evaluate(path: _Path, point: Floats) -> None:
    total = len(path.ray)
    values_and_jacobian(path.part, point, path.values, path.jacobian)
    for action in range(total):
        path.room[action] = point[action] if path.part.included[action] else -_lead(path, point, action)
    path.room[total] = point[total] - path.end


@compiled
def _linearise(path: _Path, count: int, point: Floats, wall: int, tangent: Floats) -> tuple[float, int]:
    """Solve for Newton's correction and for the tangent, in the two columns after the unknowns.

    The correction lands on the wall or, without one, keeps square to the old tangent. The new tangent leads away from
    the wall, or along the old one. Returns the point's error and the determinant's sign.
    """
    system, error = path.system, 0.0
    for k in range(count - 1):
        _lead_gradient(path, count, path.unknowns[k], system[k])
        system[k, count], system[k, count + 1] = -_lead(path, point, path.unknowns[k]), 0.0
    last = system[count - 1]
    if wall == _NO_WALL:
        for k in range(count):
            last[k] = tangent[k]
    else:
        _wall_gradient(path, count, wall, last)
    last[count], last[count + 1] = 0.0 if wall == _NO_WALL else -path.room[wall], 1.0
    for k in range(count):
        error = max(error, abs(system[k, count]))
    return error, solve_in_place(system, count, 2, 1e-300)


@compiled
def _move(path: _Path, count: int, point: Floats, direction: Floats, length: float) -> None:
    for k in range(count):
        point[path.unknowns[k]] += length * direction[k]
        if k < count - 1:
            point[path.first[path.unknowns[k]]] -= length * direction[k]


@compiled
def _take_column(path: _Path, count: int, column: int, out: Floats) -> float:
    """Copy a solution out as a unit vector, and return its length."""
    length = 0.0
    for k in range(count):
        length += path.system[k, column] ** 2
    length = math.sqrt(length)
    for k in range(count):
        out[k] = path.system[k, column] / length
    return length


@compiled
def _next_wall(path: _Path, count: int, tangent: Floats) -> tuple[int, float]:
    """The first wall that the tangent meets, and the distance to it."""
    wall, distance = _NO_WALL, np.inf
    for each in range(len(path.room)):
        _wall_gradient(path, count, each, path.normal)
        rate = 0.0
        for k in range(count):
            rate += path.normal[k] * tangent[k]
        if rate < -1e-13 and max(path.room[each], 0.0) < -rate * distance:
            wall, distance = each, max(path.room[each], 0.0) / -rate
    return wall, distance


@compiled
def _correct(path: _Path, count: int, trial: Floats, wall: int, tangent: Floats, length: float, turned: Floats) -> int:
    """Bring a predicted point back to the path, with its tangent in `turned`. Returns its orientation, or 0."""
    allowed = 0.3 * length + 1e-7
    for _ in range(_NEWTON_STEPS):
        _evaluate(path, trial)
        error, sign = _linearise(path, count, trial, wall, tangent)
        if sign == 0:
            return 0
        if error <= _ON_PATH:
            _take_column(path, count, count + 1, turned)
            # At a wall the path goes on towards it, which is against the tangent that was solved for.
            flip, cosine = (1 if wall == _NO_WALL else -1), 0.0
            for k in range(count):
                turned[k] *= flip
                cosine += turned[k] * tangent[k]
            return sign * flip if cosine >= _LEAST_COSINE and path.room.min() >= -_BEYOND_WALL else 0
        size = _take_column(path, count, count, turned)
        if not size <= allowed:
            return 0
        _move(path, count, trial, turned, size)
        allowed = 0.5 * size + 1e-9
    return 0


@compiled
def _start(path: _Path, point: Floats) -> None:
    """Everybody on the action with the largest bonus, at a scale just above where another would tempt them."""
    part = path.part
    for i in range(len(part.counts)):
        best = part.starts[i] + np.argmax(path.ray[part.starts[i] : part.starts[i + 1]])
        for action in range(part.starts[i], part.starts[i + 1]):
            path.owner[action], part.included[action], point[action] = i, action == best, action == best
    _enter_cell(path)
    point[-1] = 0.0
    _evaluate(path, point)
    for action in range(len(path.ray)):
        if not part.included[action]:
            point[-1] = max(point[-1], -path.room[action] / (path.ray[path.first[action]] - path.ray[action]))
    point[-1] += 1.0
    _evaluate(path, point)


@compiled
def trace(part: Part, ray: Floats, target: float, most_steps: int, point: Floats) -> tuple[bool, int]:
    """Follow one ray until `point` has a regret within `target`. Returns success and the number of steps tried."""
    total = len(ray)
    whole, real = np.zeros((3, total + 1), dtype=np.int64), np.zeros((6, total + 1))
    matrices = np.zeros((total, total)), np.empty((total + 1, total + 3))
    path = _Path(part, ray, 0.01 * target, whole[0], whole[1], whole[2], real[0], *matrices, real[1], real[2])
    trial, tangent, turned = real[3], real[4], real[5]
    _start(path, point)
    count, orientation, reach, top = 1, -1, np.inf, point[-1]
    tangent[0] = -1.0
    # A step that jumps between branches can put the walk on a loop. Brent's method spots a wall that comes again.
    remembered, walls, next_remembered = np.full(total + 1, np.inf), 0, 1
    wall, distance = _next_wall(path, count, tangent)
    for steps in range(1, most_steps + 1):
        aim, length = (wall, distance) if distance <= reach else (_NO_WALL, reach)
        for k in range(total + 1):
            trial[k] = point[k]
        _move(path, count, trial, tangent, length)
        if _correct(path, count, trial, aim, tangent, length, turned) != orientation:
            reach = 0.5 * length
            if not _SHORTEST_STEP < reach < np.inf:
                return False, steps
            continue
        for k in range(total + 1):
            point[k], tangent[k] = trial[k], turned[k]
        if aim == total or worst_regret(part.starts, point, path.values)[0] <= 0.5 * target:
            return True, steps
        if point[-1] > top:
            return False, steps
        if aim != _NO_WALL:
            if np.abs(point - remembered).max() < 1e-9 * point[-1] and walls > next_remembered // 2 + 4:
                return False, steps
            walls += 1
            if walls == next_remembered:
                remembered, next_remembered = point.copy(), 2 * walls
            part.included[aim] = not part.included[aim]
            point[aim] = 0.0
            count = _enter_cell(path)
            _evaluate(path, point)
            _, orientation = _linearise(path, count, point, aim, tangent)
            if orientation == 0:
                return False, steps
            _take_column(path, count, count + 1, tangent)
        # Where at most two players mix in a two-player game, or one in any, the path is straight.
        straight = (part.counts > 1).sum() <= (2 if len(part.counts) == 2 else 1)
        reach = (
            np.inf if straight else min(max(2 * reach, 0.05 * (aim != _NO_WALL)), _LONGEST_STEP * max(1.0, point[-1]))
        )
        wall, distance = _next_wall(path, count, tangent)
    return False, most_steps
