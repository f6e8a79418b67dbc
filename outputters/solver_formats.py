"""The formats that Gambit and GameTracer read."""

from collections.abc import Iterator

from gamut.core.game import Contents
from gamut.outputters import outputter
from gamut.outputters._header import encoded, header_text
from gamut.outputters._numbers import terminated


def _title(text: str) -> str:
    """OpenSpiel's reader takes no escaped quote, and a final backslash would escape the closing one for Gambit's."""
    return '"' + text.replace('"', "'") + " " * text.endswith("\\") + '"'


@outputter("GambitOutput", ".nfg")
def gambit(game: Contents) -> Iterator[bytes]:
    """Gambit's .nfg in payoff form, which OpenSpiel reads too."""
    table, actions = game.table(), game.model.actions
    players = " ".join(f'"Player{player + 1}"' for player in range(len(actions)))
    counts = " ".join(map(str, actions))
    yield encoded(
        f"NFG 1 {'R' if game.integer else 'D'} {_title(header_text(game))} {{ {players} }} {{ {counts} }} \n\n"
    )
    yield from terminated(table.reshape(-1), game.integer)
    yield b"\n"


@outputter("GTOutput", ".gam")
def gametracer(game: Contents) -> Iterator[bytes]:
    """GameTracer's .gam, which QuantEcon reads too. It has no room for a header."""
    table, actions = game.table(), game.model.actions
    yield encoded(f"{len(actions)}\n{' '.join(map(str, actions))} \n\n")
    for payoffs in table.T:
        yield from terminated(payoffs, game.integer)
        yield b"\n"


@outputter("DoubleOutput")
def double(game: Contents) -> Iterator[bytes]:
    """GambitOutput and then GTOutput, in one file."""
    yield from gambit(game)
    yield b"=" * 40 + b"\n"
    yield from gametracer(game)
