"""What `gamut solve` prints of a solution, of a list of equilibria, and of a distribution."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import numpy as np

from gamut.core.arrays import Floats, Objects
from gamut.games.game import Game
from gamut.solvers.solution import Solution

if TYPE_CHECKING:
    from fractions import Fraction

    from gamut.solvers.enumerating import Equilibria

_LEAST_PROBABILITY_SHOWN = 1e-9


def solution_lines(game: Game, solution: Solution) -> list[str]:
    parts = [solution.detail] if solution.detail else []
    if solution.regret is not None:
        parts.append(f"regret {solution.regret:.2g}")
    if solution.gain is not None:
        parts.append(f"gain {solution.gain:.3g}")
    if solution.steps is not None:
        parts.append(f"{solution.steps:,} steps")
    if solution.cpu_seconds is not None:
        parts.append(f"{solution.cpu_seconds:.3g} CPU seconds")
    return [f"{solution.status}: {'; '.join(parts)}", *_strategy_lines(game, solution.profile or ())]


def failure_lines(solution: Solution) -> list[str]:
    lines = solution.traceback.splitlines()
    if solution.output:
        lines += ["The end of what the solver printed:", *solution.output.splitlines()]
    return lines


def equilibria_lines(game: Game, found: "Equilibria") -> Iterator[str]:
    yield found.detail
    for number, profile in enumerate(found, start=1):
        yield f"{number}. {'; '.join(_strategy_lines(game, profile))}"
    if not found.complete:
        return
    if all(len(positions) == 1 for positions in found.maximal_sets):
        yield "The game has no other equilibria."
        return
    yield "The maximal sets, within each of which the players' strategies mix freely:"
    for positions in found.maximal_sets:
        yield "{" + ", ".join(str(position + 1) for position in positions) + "}"


def distribution_lines(game: Game, distribution: Floats) -> Iterator[str]:
    """A line for each profile that is played, and one for all the negligible ones together."""
    is_shown = distribution >= _LEAST_PROBABILITY_SHOWN
    for profile in np.argwhere(is_shown).tolist():
        actions = [_action_name(game, player, action) for player, action in enumerate(profile)]
        yield f"({', '.join(actions)}): {distribution[tuple(profile)]:.6g}"
    if rest := distribution[~is_shown].sum():
        yield f"All other profiles: {rest:.2g}"


def _strategy_lines(game: Game, profile: Iterable[Objects]) -> list[str]:
    lines = []
    for player, strategy in enumerate(profile):
        name = game.player_names[player] if game.player_names else f"Player {player + 1}"
        support = [
            f"{_action_name(game, player, action)}: {_chance_text(chance)}"
            for action, chance in enumerate(strategy)
            if chance
        ]
        lines.append(f"{name} plays {', '.join(support)}")
    return lines


def _action_name(game: Game, player: int, action: int) -> str:
    return game.action_names[player][action] if game.action_names else str(action + 1)


def _chance_text(chance: "float | Fraction") -> str:
    return f"{chance:.6g}" if isinstance(chance, float) else str(chance)
