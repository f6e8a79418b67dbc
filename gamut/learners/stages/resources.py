"""Local-effect and congestion games, whose payoffs depend only on how many players use each *resource*.

Counting the users once a round makes its time linear in the players. Going through `Terms` would make it quadratic.
"""

from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Bools, Floats, Ints
from gamut.execution.compiling import shared
from gamut.games.models.congestion import Congestion
from gamut.games.models.local_effect import LocalEffect


class Resources(NamedTuple):
    """An action's payoff is a sum of *effects*, each of which is a function of the other users of one resource."""

    uses: Bools
    """Indexed [action, resource]."""
    effect_actions: Ints
    effect_resources: Ints
    effect_functions: Ints
    functions: Floats
    """Indexed [player, function, other users]. A single row serves all players."""
    users: Ints
    """Scratch space for each resource's number of users."""


def resources_of(model: Congestion | LocalEffect) -> Resources:
    if isinstance(model, Congestion):
        uses = model.facilities_used().astype(bool)
        actions, resources = np.array(np.nonzero(uses))
        function_numbers = resources
        functions = model.worth[:, :, 1:].copy()
    else:
        nodes = range(model.actions[0])
        uses = np.eye(len(nodes), dtype=bool)
        actions = np.concatenate([np.full(len(model.scope(node)), node) for node in nodes])
        resources = np.concatenate([model.scope(node) for node in nodes])
        function_numbers = np.arange(len(resources))
        functions = -np.concatenate([model.costs_by_other_users(node) for node in nodes])[np.newaxis]
    return Resources(uses, actions, resources, function_numbers, functions, np.zeros(uses.shape[1], dtype=np.int64))


@shared
def values_by_users(game: Resources, chosen: Ints, values: Floats) -> None:
    """Set the value of every action, when the others play as in `chosen`. Actions are numbered through the players."""
    actions, resources = game.uses.shape
    game.users[:] = 0
    for action in chosen:
        for resource in range(resources):
            game.users[resource] += game.uses[action, resource]

    values[:] = 0.0
    for player in range(len(chosen)):
        functions = game.functions[player if len(game.functions) > 1 else 0]
        for effect in range(len(game.effect_actions)):
            resource = game.effect_resources[effect]
            other_users = game.users[resource] - game.uses[chosen[player], resource]
            action = player * actions + game.effect_actions[effect]
            values[action] += functions[game.effect_functions[effect], other_users]
