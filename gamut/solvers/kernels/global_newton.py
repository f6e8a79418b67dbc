"""Govindan and Wilson (2003): the global Newton method.

The game is perturbed by a bonus of scale * ray[action] for each action. For a large scale its only equilibrium is pure,
and the method follows the path of equilibria from there down to scale 0. The path is smooth within a support cell,
where the supports are fixed. It turns at the cell's boundaries, where an action enters or leaves a support.

Each step predicts along the tangent, at most as far as the next boundary, and Newton's method corrects the error. A
step that cannot be corrected is halved.

A point is every action's probability and then the scale. Boundaries are numbered in the same way: one for each action,
and a last one where the scale reaches its end. The first action in each support is its player's reference, which takes
the probability that the others leave. The unknowns of a cell are those others' probabilities and then the scale. Its
equations say that each of those actions earns as much as its reference.

The path is the same in a table and in a compact game. Only `gather` and `values_and_jacobian` differ (Blum, Shelton and
Koller).
"""

import math
from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.execution.compiling import compiled, shared, without_gil
from gamut.solvers.kernels.any_game import AnyGame, gather, values_and_jacobian
from gamut.solvers.kernels.linear import SINGULAR, solve_in_place
from gamut.solvers.kernels.supports import worst_regret

_SCALE = -1
"""The scale's index in a point."""
_NO_BOUNDARY = -1
_NO_ORIENTATION = SINGULAR
"""The orientation of the path is 1 or -1. This stands for a point at which it could not be found."""

# The predictor.
_LONGEST_STEP = 0.3
_SHORTEST_STEP = 1e-12
_LEAST_STEP_INTO_CELL = 0.05
_LEAST_APPROACH_RATE = 1e-13

# The corrector.
_NEWTON_ITERATIONS = 6
_ERROR_ON_PATH = 1e-11
_MOST_OVERSHOOT = 1e-10
_LEAST_COSINE = 0.9
_LEAST_PIVOT = 1e-300

# The test for a loop.
_SAME_POINT = 1e-9
_CROSSINGS_WITHIN_CORNER = 4


class _Path(NamedTuple):
    """The problem, the current cell, and what was last evaluated. The number of unknowns is passed beside it."""

    game: AnyGame
    ray: Floats
    final_scale: float
    reference: Ints
    """For each action, the first action in its player's support."""
    unknowns: Ints
    """Each unknown's index in a point."""
    values: Floats
    """Each action's expected payoff, without its bonus."""
    jacobian: Floats
    slacks: Floats
    """How far the point is inside each boundary.

    That is an action's probability if it is in the support, and otherwise how much less it earns than its reference.
    """
    system: Floats
    """Newton's linear system: a column for each unknown, then one for the correction and one for the tangent."""
    normal: Floats
    """Scratch space for the gradient of a slack."""


@compiled
def _new_path(game: AnyGame, ray: Floats, final_scale: float) -> _Path:
    actions = len(ray)
    return _Path(
        game,
        ray,
        final_scale,
        reference=np.empty(actions, dtype=np.int64),
        unknowns=np.empty(actions + 1, dtype=np.int64),
        values=np.empty(actions),
        jacobian=np.zeros((actions, actions)),
        slacks=np.empty(actions + 1),
        system=np.empty((actions + 1, actions + 3)),
        normal=np.empty(actions + 1),
    )


@shared
def _enter_cell(path: _Path) -> int:
    """Set up the cell of the game's present support, and return its number of unknowns."""
    game = path.game
    gather(game)
    size = 0
    for player in range(len(game.support_sizes)):
        reference = game.supports[game.starts[player]]
        for action in range(game.starts[player], game.starts[player + 1]):
            path.reference[action] = reference
            if game.in_support[action] and action != reference:
                path.unknowns[size] = action
                size += 1
    path.unknowns[size] = len(path.ray)  # The scale comes after the actions.
    return size + 1


@shared
def _advantage(path: _Path, point: Floats, action: int) -> float:
    """How much more the action earns than its reference does, bonuses included."""
    reference = path.reference[action]
    extra_bonus = point[_SCALE] * (path.ray[action] - path.ray[reference])
    return float(path.values[action] - path.values[reference] + extra_bonus)


@shared
def _advantage_gradient(path: _Path, size: int, action: int, gradient: Floats) -> None:
    """Write the derivatives of an action's advantage by the unknowns into `gradient`."""
    jacobian = path.jacobian
    reference = path.reference[action]
    for k in range(size - 1):
        # Raising one probability lowers its reference's. The Jacobian's entries within one player stay at 0.
        raised = path.unknowns[k]
        lowered = path.reference[raised]
        action_change = jacobian[action, raised] - jacobian[action, lowered]
        gradient[k] = action_change - jacobian[reference, raised] + jacobian[reference, lowered]
    gradient[size - 1] = path.ray[action] - path.ray[reference]


@shared
def _slack_gradient(path: _Path, size: int, boundary: int, gradient: Floats) -> None:
    """Write the derivatives of a boundary's slack by the unknowns into `gradient`."""
    if boundary < len(path.ray) and not path.game.in_support[boundary]:
        _advantage_gradient(path, size, boundary, gradient)
        for k in range(size):
            gradient[k] = -gradient[k]
        return
    for k in range(size):
        unknown = path.unknowns[k]
        if unknown == boundary:
            gradient[k] = 1.0
        elif k < size - 1 and path.reference[unknown] == boundary:
            gradient[k] = -1.0
        else:
            gradient[k] = 0.0


@shared
def _evaluate(path: _Path, point: Floats) -> None:
    """Compute the values, the Jacobian and the slacks at a point."""
    values_and_jacobian(path.game, point, path.values, path.jacobian)
    for action in range(len(path.ray)):
        if path.game.in_support[action]:
            path.slacks[action] = point[action]
        else:
            path.slacks[action] = -_advantage(path, point, action)
    path.slacks[_SCALE] = point[_SCALE] - path.final_scale


@shared
def _solve_newton_system(path: _Path, size: int, point: Floats, boundary: int, tangent: Floats) -> tuple[float, int]:
    """Solve for Newton's correction and the new tangent. Returns the point's error and the determinant's sign.

    The cell has one equation fewer than unknowns. The extra one makes the correction land on the boundary, and the new
    tangent lead away from it. With no boundary, it makes the correction orthogonal to the old tangent, and the new
    tangent lead the same way as the old.
    """
    system = path.system
    correction_column = size
    tangent_column = size + 1
    for k in range(size - 1):
        _advantage_gradient(path, size, path.unknowns[k], system[k])
        system[k, correction_column] = -_advantage(path, point, path.unknowns[k])
        system[k, tangent_column] = 0.0

    extra_equation = system[size - 1]
    if boundary == _NO_BOUNDARY:
        for k in range(size):
            extra_equation[k] = tangent[k]
        extra_equation[correction_column] = 0.0
    else:
        _slack_gradient(path, size, boundary, extra_equation)
        extra_equation[correction_column] = -path.slacks[boundary]
    extra_equation[tangent_column] = 1.0

    error = 0.0
    for k in range(size):
        error = max(error, abs(system[k, correction_column]))
    return error, solve_in_place(system, size, 2, _LEAST_PIVOT)


@shared
def _read_solution(path: _Path, size: int, column: int, direction: Floats) -> float:
    """Write one solution of Newton's system into `direction` as a unit vector, and return its length."""
    squares = 0.0
    for k in range(size):
        squares += path.system[k, column] ** 2
    length = math.sqrt(squares)
    for k in range(size):
        direction[k] = path.system[k, column] / length
    return length


@shared
def _move(path: _Path, size: int, point: Floats, direction: Floats, length: float) -> None:
    """Move the point along a direction, which has an entry for each unknown."""
    for k in range(size - 1):
        action = path.unknowns[k]
        point[action] += length * direction[k]
        point[path.reference[action]] -= length * direction[k]
    point[_SCALE] += length * direction[size - 1]


@shared
def _next_boundary(path: _Path, size: int, tangent: Floats) -> tuple[int, float]:
    """The first boundary that the tangent meets, and the distance to it."""
    nearest = _NO_BOUNDARY
    distance = np.inf
    for boundary in range(len(path.slacks)):
        _slack_gradient(path, size, boundary, path.normal)
        approach_rate = 0.0
        for k in range(size):
            approach_rate -= path.normal[k] * tangent[k]
        slack = max(path.slacks[boundary], 0.0)
        if approach_rate > _LEAST_APPROACH_RATE and slack < approach_rate * distance:
            nearest = boundary
            distance = slack / approach_rate
    return nearest, distance


@shared
def _correct(
    path: _Path, size: int, trial: Floats, boundary: int, tangent: Floats, step_length: float, new_tangent: Floats
) -> int:
    """Bring a predicted point back to the path by Newton's method, and write the tangent there into `new_tangent`.

    Returns the path's orientation there. It is _NO_ORIENTATION if the corrections do not shrink fast, if the point has
    left the cell, or if the tangent has turned sharply, since the point may then lie on another branch.
    """
    correction_column = size
    tangent_column = size + 1
    correction = new_tangent  # The array is free until the iteration has converged.
    longest_correction = 0.3 * step_length + 1e-7
    for _ in range(_NEWTON_ITERATIONS):
        _evaluate(path, trial)
        error, sign = _solve_newton_system(path, size, trial, boundary, tangent)
        if sign == SINGULAR:
            return _NO_ORIENTATION
        if error <= _ERROR_ON_PATH:
            break
        length = _read_solution(path, size, correction_column, correction)
        if not length <= longest_correction:  # A NaN fails this test too.
            return _NO_ORIENTATION
        _move(path, size, trial, correction, length)
        longest_correction = 0.5 * length + 1e-9
    else:
        return _NO_ORIENTATION

    for slack in path.slacks:
        if not slack >= -_MOST_OVERSHOOT:
            return _NO_ORIENTATION

    # The path arrives heading towards a boundary, whereas the tangent that was solved for leads away from it.
    _read_solution(path, size, tangent_column, new_tangent)
    heading = 1 if boundary == _NO_BOUNDARY else -1
    cosine = 0.0
    for k in range(size):
        new_tangent[k] *= heading
        cosine += new_tangent[k] * tangent[k]
    return sign * heading if cosine >= _LEAST_COSINE else _NO_ORIENTATION


@shared
def _start(path: _Path, point: Floats) -> int:
    """Put everybody on the action with the largest bonus, at a scale above the last at which another would tempt them.

    Returns the number of unknowns.
    """
    game = path.game
    for player in range(len(game.support_sizes)):
        favourite = game.starts[player]
        for action in range(game.starts[player], game.starts[player + 1]):
            game.in_support[action] = False
            point[action] = 0.0
            if path.ray[action] > path.ray[favourite]:
                favourite = action
        game.in_support[favourite] = True
        point[favourite] = 1.0
    size = _enter_cell(path)

    point[_SCALE] = 0.0
    _evaluate(path, point)
    for action in range(len(path.ray)):
        if not game.in_support[action]:
            break_even_scale = -path.slacks[action] / (path.ray[path.reference[action]] - path.ray[action])
            point[_SCALE] = max(point[_SCALE], break_even_scale)
    point[_SCALE] += 1.0
    _evaluate(path, point)
    return size


@shared
def _cross_boundary(path: _Path, point: Floats, action: int, tangent: Floats) -> tuple[int, int]:
    """Let an action enter or leave the support, and point the tangent into the new cell.

    Returns that cell's number of unknowns, and the path's orientation in it.
    """
    path.game.in_support[action] = not path.game.in_support[action]
    point[action] = 0.0
    size = _enter_cell(path)
    _evaluate(path, point)
    _, orientation = _solve_newton_system(path, size, point, action, tangent)
    tangent_column = size + 1
    _read_solution(path, size, tangent_column, tangent)
    return size, orientation


@shared
def _next_step_limit(game: AnyGame, step_limit: float, scale: float, in_new_cell: bool) -> float:
    """The longest step to try after one that succeeded."""
    mixing_players = 0
    for support_size in game.support_sizes:
        if support_size > 1:
            mixing_players += 1
    if game.is_linear or mixing_players <= 1:
        return np.inf  # The equations are linear, so the path is straight.
    step_limit *= 2
    if in_new_cell:
        step_limit = max(step_limit, _LEAST_STEP_INTO_CELL)
    return min(step_limit, _LONGEST_STEP * max(1.0, scale))


@shared
def _is_same_point(point: Floats, other: Floats) -> bool:
    for k in range(len(point)):  # noqa: SIM110 (Numba cannot compile `all` over a generator.)
        if not abs(point[k] - other[k]) < _SAME_POINT * point[_SCALE]:
            return False
    return True


@shared
def _copy(source: Floats, destination: Floats) -> None:
    """As `destination[:] = source`, which takes Numba seconds to compile."""
    for k in range(len(source)):
        destination[k] = source[k]


@without_gil
def trace_path(game: AnyGame, ray: Floats, target: float, max_steps: int, point: Floats) -> tuple[bool, int]:
    """Follow one ray's path until the profile in `point` has a regret within `target`.

    Returns whether it got there, and the number of steps tried.
    """
    path = _new_path(game, ray, 0.01 * target)
    final_boundary = len(ray)
    size = _start(path, point)
    first_scale = point[_SCALE]

    # The scale is the first cell's only unknown, and the path sets out by lowering it.
    tangent = np.zeros(len(point))
    tangent[0] = -1.0
    orientation = -1
    step_limit = np.inf
    trial = np.empty(len(point))
    trial_tangent = np.zeros(len(point))

    # A step that jumps between branches can lead onto a loop. Brent's method spots a crossing that comes round again.
    crossings = 0
    checkpoint = np.full(len(point), np.inf)
    next_checkpoint = 1

    next_boundary, distance = _next_boundary(path, size, tangent)
    for steps in range(1, max_steps + 1):
        if distance <= step_limit:
            boundary = next_boundary
            step_length = distance
        else:
            boundary = _NO_BOUNDARY
            step_length = step_limit

        # Predict and correct. The orientation is constant within a cell, so a change means that the step failed.
        _copy(point, trial)
        _move(path, size, trial, tangent, step_length)
        if _correct(path, size, trial, boundary, tangent, step_length, trial_tangent) != orientation:
            step_limit = 0.5 * step_length
            if not _SHORTEST_STEP < step_limit < np.inf:
                return False, steps
            continue
        _copy(trial, point)
        _copy(trial_tangent, tangent)

        regret, _ = worst_regret(game.starts, point, path.values)
        if boundary == final_boundary or regret <= 0.5 * target:
            return True, steps
        if point[_SCALE] > first_scale:
            return False, steps

        on_boundary = boundary != _NO_BOUNDARY
        if on_boundary:
            # Where boundaries meet, a few crossings in a row share one point without any loop.
            crossings_since_checkpoint = crossings - next_checkpoint // 2
            if crossings_since_checkpoint > _CROSSINGS_WITHIN_CORNER and _is_same_point(point, checkpoint):
                return False, steps
            crossings += 1
            if crossings == next_checkpoint:
                _copy(point, checkpoint)
                next_checkpoint *= 2
            size, orientation = _cross_boundary(path, point, boundary, tangent)
            if orientation == _NO_ORIENTATION:
                return False, steps

        step_limit = _next_step_limit(game, step_limit, point[_SCALE], on_boundary)
        next_boundary, distance = _next_boundary(path, size, tangent)
    return False, max_steps
