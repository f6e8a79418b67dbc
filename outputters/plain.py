"""GAMUT's own formats, meant for people to read."""

from collections.abc import Iterator

from gamut.core.errors import require
from gamut.games.game import Contents
from gamut.games.models import profiles_between
from gamut.outputters import outputter
from gamut.outputters._header import commented, header_text
from gamut.outputters._numbers import CHUNK, json_text, nested_text


@outputter("SimpleOutput", ".game", bytes_a_payoff=26)
def simple(game: Contents) -> Iterator[bytes]:
    """One line a profile: its actions, counted from 1, and each player's payoff."""
    table, actions = game.table(), game.model.actions
    yield commented(header_text(game), "# ")
    step = CHUNK // len(actions)
    for start in range(0, len(table), step):
        rows = table[start : start + step]
        profiles = json_text(profiles_between(actions, start, start + len(rows)).T + 1)
        layout = profiles[1:-1].replace(b"],", b"]").replace(b",", b"  ").replace(b"]", b"] :\t[ %b ]\n")
        yield layout % tuple(nested_text(rows, game.integer)[2:-2].replace(b",", b" ").split(b"] ["))


def _two_players(actions: tuple[int, ...], generator: str | None) -> None:
    require(len(actions) == 2, f"TwoPlayerOutput is for two players, not {len(actions)}. Choose another format.")


@outputter("TwoPlayerOutput", check=_two_players, bytes_a_payoff=22)
def two_player(game: Contents) -> Iterator[bytes]:
    """A two-player game as a matrix of payoff pairs, with player 1 choosing the row."""
    actions = game.model.actions
    matrix = game.table().reshape(actions[1], actions[0], 2).swapaxes(0, 1)
    banner, _, description = header_text(game).partition("\n")
    yield commented(banner, "// ") + b"\n" + commented(description, "// ")
    rows, columns = max(CHUNK // (2 * actions[1]), 1), CHUNK // 2
    for row in range(0, actions[0], rows):
        for column in range(0, actions[1], columns):
            text = nested_text(matrix[row : row + rows, column : column + columns], game.integer)[3:-3]
            cells = text.replace(b"]],[[", b")\n(").replace(b"],[", b")\t(").replace(b",", b", ")
            yield b"(" + cells + (b")\t" if column + columns < actions[1] else b")\n")
