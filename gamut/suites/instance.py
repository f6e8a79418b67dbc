"""One game of a test set, in a form that can travel to a worker."""

import io
import uuid
from collections.abc import Sequence
from typing import Any, NamedTuple

from gamut.catalogue import CATALOGUE
from gamut.core.limits import DEFAULT_SIZE_LIMIT
from gamut.games.game import Game, contents, detached, game_of
from gamut.generation.build import build
from gamut.generation.spec import GameSpec
from gamut.readers import read_game
from gamut.readers.reading import read


class Instance(NamedTuple):
    """One game, as a recipe, a file or a table. `identity` tells it from every other."""

    identity: str
    row: dict[str, Any]
    spec: GameSpec | None = None
    file: str | bytes | None = None
    """A path; or the file's bytes, for workers that share no disk with the run."""
    game: Game | None = None


_LAST: dict[str, Game] = {}


def game_in(instance: Instance) -> Game:
    """In a worker: the game, with its table. The last one is kept, since several tasks in a row share it."""
    if instance.identity not in _LAST:
        _LAST.clear()
        if instance.spec:
            game = build(instance.spec, CATALOGUE).game
        elif isinstance(instance.file, bytes):
            game = game_of(read_game(io.BytesIO(instance.file), DEFAULT_SIZE_LIMIT))
        else:
            game = instance.game or read(str(instance.file))
        contents(game).table()
        _LAST[instance.identity] = game
    return _LAST[instance.identity]


def instance_of(game: Game) -> Instance:
    return Instance(uuid.uuid4().hex, size_columns(game.actions), game=detached(game))


def size_columns(actions: Sequence[int]) -> dict[str, Any]:
    return {"players": len(actions), "actions": ",".join(map(str, actions if len(set(actions)) > 1 else actions[:1]))}
