"""Payoff models as plain data, for `gamut.games.pickling`. Pickles hold these keys and kinds, so they never change."""

from collections.abc import Mapping
from typing import Literal, TypedDict

from gamut.core.arrays import Floats, Ints
from gamut.games.flat_layout import FlatModel, flattened, rebuilt
from gamut.games.models import Model, Network, Table
from gamut.games.models.compact import CompactModel, Kind


class NetworkData(TypedDict):
    neighbours: list[list[int]]
    directed: bool
    attributes: dict[str, object]


class TableData(TypedDict):
    kind: Literal["table"]
    actions: tuple[int, ...]
    network: NetworkData | None
    payoffs: Floats


class CompactData(TypedDict):
    """The fields of a `FlatModel`."""

    kind: Kind
    actions: tuple[int, ...]
    integers: Mapping[str, Ints]
    values: Floats
    directed: bool
    attributes: Mapping[str, object] | None


ModelData = TableData | CompactData


def compact_data(model: CompactModel) -> CompactData:
    kind, actions, integers, values, directed, attributes = flattened(model)
    return CompactData(
        kind=kind, actions=actions, integers=integers, values=values, directed=directed, attributes=attributes
    )


def table_data(model: Model, payoffs: Floats) -> TableData:
    """These payoffs, with the model's size and network."""
    network = _network_data(model.network) if model.network else None
    return TableData(kind="table", actions=model.actions, network=network, payoffs=payoffs)


def restored_model(data: ModelData, size_limit: int) -> Model:
    if data["kind"] != "table":
        return rebuilt(FlatModel(**data), size_limit)
    table = Table(data["actions"], data["payoffs"])
    if data["network"]:
        table.network = Network(**data["network"])
    return table


def _network_data(network: Network) -> NetworkData:
    return NetworkData(neighbours=network.neighbours, directed=network.directed, attributes=network.attributes)
