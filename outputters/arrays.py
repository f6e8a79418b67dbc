"""Formats for programs that want the payoff array itself. Both hold everything that is known of a game."""

import io
from collections.abc import Iterator

import numpy as np
import orjson

from gamut.core.version import OWN_BANNER
from gamut.games.contents import Contents
from gamut.games.game import game_of
from gamut.outputters import outputter
from gamut.outputters._header import encoded
from gamut.outputters._numbers import json_text

VERSION = 1


def _description(game: Contents) -> bytes:
    """A JSON object with all but the payoffs."""
    labels = game.labels
    fields = {
        "made_by": OWN_BANNER,
        "version": VERSION,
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
    return orjson.dumps(fields)


@outputter("JSONOutput", ".json", keeps_labels=True, bytes_a_payoff=21)
def as_json(game: Contents) -> Iterator[bytes]:
    """One JSON object, whose "payoffs" are nested lists indexed [player][a1]...[an]."""
    payoffs = game_of(game).payoffs
    yield _description(game).removesuffix(b"}") + b',\n"payoffs":[\n'
    for player, own_payoffs in enumerate(payoffs):
        if player > 0:
            yield b",\n"
        yield json_text(own_payoffs.astype(np.int64) if game.integer else own_payoffs)
    yield b"]}\n"


@outputter("NumPyOutput", ".npz", keeps_labels=True, bytes_a_payoff=8)
def as_npz(game: Contents) -> Iterator[bytes]:
    """A NumPy archive: the array "payoffs", indexed [player, a1, ..., an], and a JSON "description"."""
    archive = io.BytesIO()
    np.savez(archive, payoffs=game_of(game).payoffs, description=_description(game).decode())
    yield archive.getvalue()
