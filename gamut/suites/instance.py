"""One game of a test set, in a form that can travel to a worker."""

import io
import uuid
from pathlib import Path
from typing import NamedTuple

from gamut.catalogue import CATALOGUE
from gamut.core.limits import DEFAULT_SIZE_LIMIT
from gamut.execution.failures import MachineFault
from gamut.games.game import Game, contents, detached, game_of
from gamut.generation.build import build
from gamut.generation.spec import GameSpec
from gamut.readers.formats import read_game
from gamut.readers.reading import read
from gamut.suites import manifest


def file_checksum(file: Path) -> str:
    return f"sha256 {manifest.checksum(file)}"


class GameFile(NamedTuple):
    path: Path
    checksum: str
    """That of its content when the run began."""

    def require_unchanged(self) -> None:
        if file_checksum(self.path) != self.checksum:
            raise MachineFault(f"{self.path} has been changed or removed since the run began, and must be put back")


class Instance(NamedTuple):
    identity: str
    """It tells this game from every other."""
    content: GameSpec | GameFile | bytes | Game | None
    """A recipe, a file, a file's bytes, or the game itself. None is enough for a worker that has just made it."""

    @classmethod
    def of(cls, game: Game) -> "Instance":
        return cls(uuid.uuid4().hex, detached(game))


_LAST_GAME: dict[str, Game] = {}
"""By its identity. Several tasks in a row share one game."""


def game_in(instance: Instance) -> Game:
    """In a worker: the game, with its table built unless it stays compact."""
    if instance.identity not in _LAST_GAME:
        _LAST_GAME.clear()
        game = _made(instance)
        if not contents(game).stays_compact:
            contents(game).table()
        _LAST_GAME[instance.identity] = game
    return _LAST_GAME[instance.identity]


def _made(instance: Instance) -> Game:
    match instance.content:
        case GameSpec() as spec:
            return build(spec, CATALOGUE).game
        case GameFile() as file:
            file.require_unchanged()
            return read(file.path)
        case bytes() as data:
            return game_of(read_game(io.BytesIO(data), DEFAULT_SIZE_LIMIT))
        case Game() as game:
            return game
        case None:
            raise LookupError("The worker no longer has the game")
