"""Formats for programs that want the arrays themselves. Both hold everything that is known of a game.

A compact game is written as its structure, and with its table too unless it `stays_compact`.
"""

import io
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
import orjson

from gamut.core.version import OWN_BANNER
from gamut.games.contents import Contents
from gamut.games.flat_layout import flattened
from gamut.games.game import game_of
from gamut.games.models.compact import CompactModel
from gamut.outputters import outputter
from gamut.outputters._header import encoded
from gamut.outputters._numbers import json_text

if TYPE_CHECKING:
    from numpy.typing import NDArray

_VERSION_WITH_TABLE = 1
_VERSION_WITHOUT_TABLE = 2


def _description(game: Contents) -> dict[str, object]:
    """All but the payoffs and the structure."""
    labels = game.labels
    fields: dict[str, object] = {
        "made_by": OWN_BANNER,
        "version": _VERSION_WITHOUT_TABLE if game.stays_compact else _VERSION_WITH_TABLE,
        "title": game.title,
        "header": game.origin.header if game.origin else None,
        "comment": labels.comment,
        "player_names": labels.players,
        "action_names": labels.actions,
        "actions": game.model.actions,
        "integer": game.integer,
    }
    for name, value in fields.items():
        if isinstance(value, str):
            fields[name] = encoded(value).decode()  # orjson refuses the bytes of a command line that were not text.
    return fields


def _structure(game: Contents, model: CompactModel) -> "tuple[dict[str, object], dict[str, NDArray[Any]]]":
    """Its fields of description, and its arrays."""
    flat = flattened(model)
    values = flat.values
    if not np.isfinite(values).all():
        game.player_bounds()  # This refuses the game, unless no payoff is made from those numbers.
        values = np.where(np.isfinite(values), values, 0.0)
    fields: dict[str, object] = {"kind": flat.kind}
    if model.network:
        fields |= {"directed": flat.directed, "graph_attributes": flat.attributes, "node_names": _node_names(game)}
    return fields, {"scaling": game.scaling.numbers, **flat.integers, "values": values}


def _node_names(game: Contents) -> list[int | str] | None:
    """Numbers that JSON can hold stay numbers, and every other name becomes text."""
    if game.node_names is None:
        return None
    names: list[int | str] = [
        name if type(name) is int and abs(name) < 2**63 else encoded(str(name)).decode() for name in game.node_names
    ]
    return names if len(set(names)) == len(names) else None


@outputter("JSONOutput", ".json", compact_for=(CompactModel,), keeps_labels=True, bytes_a_payoff=21)
def as_json(game: Contents) -> Iterator[bytes]:
    """One JSON object, with "payoffs" as nested lists indexed [player][a1]...[an], or a compact game's "structure"."""
    fields = _description(game)
    if isinstance(game.model, CompactModel):
        structure_fields, arrays = _structure(game, game.model)
        fields["structure"] = {**structure_fields, **arrays}
    description = orjson.dumps(fields, option=orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE)
    if game.stays_compact:
        yield description
        return

    payoffs = game_of(game).payoffs
    yield description.removesuffix(b"}\n") + b',\n"payoffs":[\n'
    for player, own_payoffs in enumerate(payoffs):
        if player > 0:
            yield b",\n"
        yield json_text(own_payoffs.astype(np.int64) if game.integer else own_payoffs)
    yield b"]}\n"


@outputter("NumPyOutput", ".npz", compact_for=(CompactModel,), keeps_labels=True, bytes_a_payoff=8)
def as_npz(game: Contents) -> Iterator[bytes]:
    """A NumPy archive: "payoffs", indexed [player, a1, ..., an], or a compact game's arrays; a JSON "description"."""
    fields = _description(game)
    members: dict[str, Any] = {} if game.stays_compact else {"payoffs": game_of(game).payoffs}
    if isinstance(game.model, CompactModel):
        fields["structure"], arrays = _structure(game, game.model)
        # The actions are an array too, for programs that cannot read NumPy's strings.
        members |= {"actions": np.array(game.model.actions, dtype=np.int64), **arrays}
    archive = io.BytesIO()
    np.savez(archive, **members, description=orjson.dumps(fields).decode())
    yield archive.getvalue()
