"""GAMUT's own formats, meant for people to read."""

from collections.abc import Iterator

from gamut.core.errors import require
from gamut.games.contents import Contents
from gamut.games.models import Model, profiles_between
from gamut.outputters import outputter
from gamut.outputters._header import commented, header_text
from gamut.outputters._numbers import CHUNK, json_text, nested_text, without_outer_brackets


@outputter("SimpleOutput", ".game", bytes_a_payoff=26)
def simple(game: Contents) -> Iterator[bytes]:
    """One line a profile: its actions, counted from 1, and each player's payoff."""
    table = game.table()
    actions = game.model.actions
    yield commented(header_text(game), "# ")
    step = CHUNK // len(actions)
    for start in range(0, len(table), step):
        rows = table[start : start + step]
        # The profiles "[1,1],[2,1]" become lines such as "[1  1] :\t[ %b ]", with a gap for the payoffs.
        profiles = without_outer_brackets(json_text(profiles_between(actions, start, start + len(rows)).T + 1))
        lines = profiles.replace(b"],", b"]").replace(b",", b"  ").replace(b"]", b"] :\t[ %b ]\n")
        payoffs = without_outer_brackets(nested_text(rows, game.integer), depth=2)
        yield lines % tuple(payoffs.replace(b",", b" ").split(b"] ["))


def _require_two_players(actions: tuple[int, ...], model: type[Model]) -> None:
    require(len(actions) == 2, f"TwoPlayerOutput is for two players, not {len(actions)}. Choose another format.")


@outputter("TwoPlayerOutput", check=_require_two_players, bytes_a_payoff=22)
def two_player(game: Contents) -> Iterator[bytes]:
    """A two-player game as a matrix of payoff pairs, with player 1 choosing the row."""
    rows, columns = game.model.actions
    pairs = game.table().reshape(columns, rows, 2).swapaxes(0, 1)
    banner, _, description = header_text(game).partition("\n")
    yield commented(banner, "// ") + b"\n" + commented(description, "// ")

    # A block is either several whole rows or a part of one.
    block_columns = CHUNK // 2
    block_rows = max(block_columns // columns, 1)
    for row in range(0, rows, block_rows):
        for column in range(0, columns, block_columns):
            block = pairs[row : row + block_rows, column : column + block_columns]
            text = without_outer_brackets(nested_text(block, game.integer), depth=3)
            cells = text.replace(b"]],[[", b")\n(").replace(b"],[", b")\t(").replace(b",", b", ")
            row_goes_on = column + block_columns < columns
            yield b"(" + cells + (b")\t" if row_goes_on else b")\n")
