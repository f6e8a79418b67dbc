"""The payoffs of an action-graph game: each action node looks up the configuration of its neighbours."""

import enum
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.games.models import Model, profiles_between

Keys = np.ndarray[Any, np.dtype[np.bytes_]]
_BLOCK = 1 << 20


class Rule(enum.Enum):
    """How the players' contributions to one neighbour combine."""

    SUM, ANY, HIGHEST, LOWEST = range(4)


class Scope:
    """A list of neighbours. `effects[node]` is the configuration that one player on that action node would give."""

    def __init__(self, effects: Ints, kinds: Sequence[tuple[Rule, int]], action_sets: Sequence[Sequence[int]]) -> None:
        self._bound = int(np.abs(effects).max(initial=0)) * len(action_sets)
        self._type = np.min_scalar_type(-2 * self._bound - 1)
        self.effects = np.ascontiguousarray(effects, dtype=self._type)
        self._special = [(column, *kind) for column, kind in enumerate(kinds) if kind[0] is not Rule.SUM]
        self._action_sets = action_sets
        self._choices = [self._distinct(self.effects[own]) for own in action_sets]

    def combine(self, left: Ints, right: Ints) -> Ints:
        combined: Ints = left + right
        for column, rule, default in self._special:
            a, b = left[..., column], right[..., column]
            best = np.minimum(a, b) if rule is Rule.LOWEST else np.maximum(a, b)
            combined[..., column] = (
                best if rule is Rule.ANY else np.where(a == default, b, np.where(b == default, a, best))
            )
        return combined

    def keys(self, configurations: Ints) -> Keys:
        """One byte string a row, which sort as the rows do."""
        if not configurations.shape[1]:
            return np.zeros(len(configurations), dtype="S1")
        digits = (configurations + self._bound).astype(self._type.newbyteorder(">"), order="C")
        return digits.view(f"S{digits.shape[1] * digits.itemsize}")[:, 0]

    def _distinct(self, configurations: Ints) -> Ints:
        return configurations[np.unique(self.keys(configurations), return_index=True)[1]]

    def reachable(self, node: int, most: int) -> Ints | None:
        """The sorted configurations that someone on `node` can meet; None if there are over `most`."""
        width = self.effects.shape[1]
        met = [self.effects[:0]]
        # Owners with the same actions meet the same configurations.
        for owner in {tuple(own): player for player, own in enumerate(self._action_sets) if node in own}.values():
            so_far = self.effects[[node]]
            for choices in self._choices[:owner] + self._choices[owner + 1 :]:
                step, grown = max(_BLOCK // (len(choices) * width or 1), 1), []
                for start in range(0, len(so_far), step):
                    pairs = self.combine(so_far[start : start + step, None], choices)
                    grown.append(self._distinct(pairs.reshape(math.prod(pairs.shape[:2]), width)))
                    if len(grown) > 1 and sum(map(len, grown)) > 2 * most:
                        grown = [self._distinct(np.concatenate(grown))]
                    if len(grown[0]) > most:
                        return None
                so_far = self._distinct(np.concatenate(grown)) if len(grown) > 1 else grown[0]
            met.append(so_far)
        return self._distinct(np.concatenate(met))


class Node(NamedTuple):
    scope: Scope
    keys: Keys
    payoffs: Floats


class ActionGraph(Model):
    def __init__(self, action_sets: Sequence[Sequence[int]], nodes: Sequence[Node]) -> None:
        self.actions = tuple(map(len, action_sets))
        self._action_sets, self._nodes = [np.array(own) for own in action_sets], nodes

    def _payoffs(self, profiles: Ints) -> Floats:
        chosen = np.array([own[actions] for own, actions in zip(self._action_sets, profiles, strict=True)])
        table = np.empty(chosen.shape[::-1])
        for number in np.unique(chosen):
            node, here = self._nodes[number], chosen == number
            rows = np.flatnonzero(here.any(axis=0))
            configurations = node.scope.effects[chosen[0, rows]]
            for others in chosen[1:]:
                configurations = node.scope.combine(configurations, node.scope.effects[others[rows]])
            payoffs = node.payoffs[np.searchsorted(node.keys, node.scope.keys(configurations))]
            row, player = np.nonzero(here[:, rows].T)
            table[rows[row], player] = payoffs[row]
        return table

    def at(self, profile: Sequence[int]) -> Floats:
        return self._payoffs(np.array(profile)[:, None]).reshape(-1)

    def table(self) -> Floats:
        table = np.empty((math.prod(self.actions), len(self.actions)))
        step = _BLOCK // (16 * len(self.actions)) + 1
        for start in range(0, len(table), step):
            stop = min(start + step, len(table))
            table[start:stop] = self._payoffs(profiles_between(self.actions, start, stop))
        return table
