"""What `Game.structure` shows of a polymatrix or graphical game: read-only copies, in the game's final units."""

import dataclasses
from collections.abc import Iterator, Mapping
from typing import Literal

import numpy as np

from gamut.core.arrays import Floats
from gamut.core.errors import require
from gamut.games.models import Model
from gamut.games.models.graphical import Graphical
from gamut.games.models.layout import MOST_AXES
from gamut.games.models.on_graph import Arc, GraphModel
from gamut.games.models.polymatrix import Polymatrix
from gamut.games.scaling import Affine, Scaling


class _Matrices(Mapping[Arc, Floats]):
    """A read-only mapping that, unlike Python's own, can be pickled."""

    def __init__(self, matrices: dict[Arc, Floats]) -> None:
        self._matrices = matrices

    def __getitem__(self, arc: Arc) -> Floats:
        return self._matrices[arc]

    def __iter__(self) -> Iterator[Arc]:
        return iter(self._matrices)

    def __len__(self) -> int:
        return len(self._matrices)

    def __repr__(self) -> str:
        return f"<{len(self):,} matrices by (player, neighbour)>"


@dataclasses.dataclass(frozen=True, eq=False)
class PolymatrixStructure:
    """Player i's payoff at the profile `a` is the sum of `matrices[i, j][a[i], a[j]]` over the keys (i, j)."""

    neighbours: tuple[tuple[int, ...], ...] = dataclasses.field(repr=False)
    """The other players whom each player's payoff depends on."""
    matrices: Mapping[Arc, Floats] = dataclasses.field(repr=False)
    """A player without neighbours has the key (i, i), so that every payoff is such a sum."""
    kind: Literal["polymatrix"] = "polymatrix"


@dataclasses.dataclass(frozen=True, eq=False)
class GraphicalStructure:
    """Player i's payoff is `tables[i]`, indexed by their own action and then by that of each of `neighbours[i]`."""

    neighbours: tuple[tuple[int, ...], ...] = dataclasses.field(repr=False)
    tables: tuple[Floats, ...] = dataclasses.field(repr=False)
    kind: Literal["graphical"] = "graphical"


Structure = PolymatrixStructure | GraphicalStructure


def structure_of(model: Model, scaling: Scaling) -> Structure | None:
    """None for other models, and for a polymatrix game that is rounded, whose payoffs are no longer sums."""
    if isinstance(model, Polymatrix) and not scaling.multiplier:
        return PolymatrixStructure(_neighbours(model), _Matrices(_scaled_matrices(model, scaling.affine)))
    if isinstance(model, Graphical):
        tables = tuple(_scaled_table(model, player, scaling) for player in range(len(model.actions)))
        return GraphicalStructure(_neighbours(model), tables)
    return None


def _neighbours(model: GraphModel) -> tuple[tuple[int, ...], ...]:
    return tuple(map(tuple, model.local_network().neighbours))


def _scaled_matrices(model: Polymatrix, affine: Affine | None) -> dict[Arc, Floats]:
    scaled = {}
    for player, neighbours in enumerate(model.network.neighbours):
        own: dict[Arc, Floats] = {}
        for other in neighbours:  # A plugin's graph may list a neighbour twice.
            own[player, other] = own.get((player, other), 0.0) + model.matrices[player, other]
        if not own:
            own[player, player] = np.zeros((1, 1))
        for (_, other), matrix in own.items():
            if affine:
                # Normalising adds a constant to the payoff, and each matrix takes an equal share of it.
                Affine(affine.shift / len(own), affine.factor, affine.floor / len(own)).apply(matrix)
            matrix.flags.writeable = False
            scaled[player, other] = np.broadcast_to(matrix, (model.actions[player], model.actions[other]))
    return scaled


def _scaled_table(model: Graphical, player: int, scaling: Scaling) -> Floats:
    shape = [model.actions[member] for member in (player, *model.others(player))]
    require(
        len(shape) <= MOST_AXES,
        f"NumPy has no array with an axis for each of player {player}'s {len(shape) - 1} neighbours. Use game.payoff.",
    )
    table = scaling.apply(model.local_table(player).copy())
    table.flags.writeable = False
    return table.reshape(shape, order="F")
