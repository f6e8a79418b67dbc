"""The "structure" of a compact game in a JSON or .npz file."""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.core.errors import GamutError, listing, require
from gamut.core.limits import LARGEST_EXACT_INTEGER, check_size
from gamut.games.flat_layout import INTEGER_ARRAYS, FlatModel, rebuilt
from gamut.games.models.compact import CompactModel, Kind
from gamut.games.models.local_effect import LocalEffect
from gamut.games.models.on_graph import MOST_PLAYERS
from gamut.games.scaling import UNCHANGED, Affine, Scaling
from gamut.generation.sizes import PLAYERS

ARRAY_NAMES = sorted({"scaling", "values"}.union(*INTEGER_ARRAYS.values()))
_COUNTING_KINDS = ("local effect", "congestion")
"""Verifying these takes time that is cubic in the players."""


class StoredStructure(NamedTuple):
    model: CompactModel
    scaling: Scaling
    node_names: Sequence[Hashable] | None
    has_integer_payoffs: bool


def read_structure(fields: object, actions: object, size_limit: int) -> StoredStructure:
    """The arrays among `fields` may be lists or NumPy's."""
    if not isinstance(fields, Mapping):
        raise GamutError('The "structure" must be a JSON object.')
    kind = _kind(fields.get("kind"))
    counts = _integers(actions, "actions").tolist()
    require(min(counts, default=0) >= 1, '"actions" must have a positive number for each player.')
    most_players = PLAYERS.high if kind in _COUNTING_KINDS else MOST_PLAYERS
    require(len(counts) <= most_players, f"This kind of game may have {most_players:,} players, not {len(counts):,}.")
    values = _reals(fields.get("values"), "values")
    check_size(len(values), "The structure", size_limit)
    check_size(sum(counts), "A profile", max(size_limit, MOST_PLAYERS))
    integers = {name: _integers(fields.get(name), name) for name in INTEGER_ARRAYS[kind]}
    attributes = fields.get("graph_attributes") or {}
    require(isinstance(attributes, dict), '"graph_attributes" must be a JSON object.')

    flat = FlatModel(kind, tuple(counts), integers, values, fields.get("directed") is True, attributes)
    model = rebuilt(flat, size_limit)
    if isinstance(model, LocalEffect):
        _refuse_repeated_neighbours(model)
    scaling = _scaling(fields.get("scaling"))
    are_exact_integers = not (values % 1).any() and np.abs(values).max(initial=0) <= LARGEST_EXACT_INTEGER
    has_integer_payoffs = bool(scaling.multiplier or (are_exact_integers and not scaling.affine))
    return StoredStructure(model, scaling, _node_names(fields.get("node_names"), model), has_integer_payoffs)


def _refuse_repeated_neighbours(model: LocalEffect) -> None:
    """The work of finding the payoffs' exact bounds would grow exponentially with those."""
    for node, neighbours in enumerate(model.network.neighbours):
        require(len(set(neighbours)) == len(neighbours), f"Node {node} lists a neighbour twice. Add their costs up.")


def _kind(given: object) -> Kind:
    for kind in INTEGER_ARRAYS:
        if kind == given:
            return kind
    kinds = listing([f'"{kind}"' for kind in INTEGER_ARRAYS], "or")
    raise GamutError(f'The structure\'s "kind" must be {kinds}, not {given!r:.40}.')


def _reals(given: object, name: str) -> Floats:
    require(given is not None, f'A compact game needs "{name}", a flat list of numbers.')
    form = f'"{name}" must be a flat list of finite numbers.'
    if isinstance(given, list):
        # The types are compared exactly, because isinstance would take true and false for integers.
        require({int, float}.issuperset(map(type, given)), form)
    array = np.asarray(given)
    require(array.ndim == 1 and array.dtype.kind in "iuf" and np.isfinite(array).all(), form)
    reals = array.astype(np.float64, copy=False)
    if array.dtype.kind != "f" and np.abs(reals).max(initial=0) > LARGEST_EXACT_INTEGER:
        raise GamutError(f'"{name}" holds integers above 2^53, which would be rounded. Scale them down.')
    return reals


def _integers(given: object, name: str) -> Ints:
    reals = _reals(given, name)
    is_whole = (reals % 1 == 0) & (np.abs(reals) <= LARGEST_EXACT_INTEGER)
    require(is_whole.all(), f'"{name}" must hold integers only.')
    return reals.astype(np.int64)


def _scaling(given: object) -> Scaling:
    if given is None:
        return Scaling()
    numbers = _reals(given, "scaling").tolist()
    form = '"scaling" must be [shift, factor, floor, multiplier], with a factor and a whole multiplier of 0 or more.'
    require(len(numbers) == 4, form)
    shift, factor, floor, multiplier = numbers
    require(factor >= 0 and multiplier >= 0 and multiplier.is_integer(), form)
    affine = Affine(shift, factor, floor)
    return Scaling(None if affine == UNCHANGED else affine, int(multiplier) or None)


def _node_names(given: object, model: CompactModel) -> list[Hashable] | None:
    if given is None or model.network is None:
        return None
    nodes = len(model.network.neighbours)
    names = given if isinstance(given, list) and {int, str}.issuperset(map(type, given)) else []
    require(len(set(names)) == len(names) == nodes, f'"node_names" must be {nodes:,} different strings or integers.')
    return names
