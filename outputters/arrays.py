"""Formats for programs that want the payoff array itself. Both hold everything that is known of a game."""

import io
from collections.abc import Iterator

import numpy as np
import orjson

from gamut.core.version import OWN_BANNER
from gamut.games.game import Contents, game_of
from gamut.outputters import outputter
from gamut.outputters._header import encoded
from gamut.outputters._numbers import json_text

VERSION = 1


def _description(game: Contents) -> bytes:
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
    return orjson.dumps(
        {key: encoded(value).decode() if isinstance(value, str) else value for key, value in fields.items()}
    )


@outputter("JSONOutput", ".json", keeps_labels=True, bytes_a_payoff=21)
def as_json(game: Contents) -> Iterator[bytes]:
    """One JSON object, whose "payoffs" are nested lists indexed [player][a1]...[an]."""
    payoffs = game_of(game).payoffs
    yield _description(game)[:-1] + b',\n"payoffs":[\n'
    for player, own in enumerate(payoffs):
        yield b",\n" * bool(player) + json_text(own.astype(np.int64) if game.integer else own)
    yield b"]}\n"


@outputter("NumPyOutput", ".npz", keeps_labels=True, bytes_a_payoff=8)
def as_npz(game: Contents) -> Iterator[bytes]:
    """A NumPy archive: the array "payoffs", indexed [player, a1, ..., an], and a JSON "description"."""
    archive = io.BytesIO()
    np.savez(archive, payoffs=game_of(game).payoffs, description=_description(game).decode())
    yield archive.getvalue()
