"""The formats that Gambit and GameTracer read."""

from collections.abc import Iterable, Iterator

from gamut.core.errors import require
from gamut.core.version import OWN_BANNER
from gamut.games.contents import Contents
from gamut.games.labels import default_player_names
from gamut.outputters import outputter
from gamut.outputters._header import encoded
from gamut.outputters._numbers import terminated


def _quoted(text: str) -> str:
    # The format has no way to end a string with a backslash, or to put one before a quote.
    require(
        not text.endswith("\\") and '\\"' not in text,
        f"A .nfg file cannot hold the text {text[-40:]!r}, for its backslash. Remove that, or write JSON.",
    )
    return '"' + text.replace('"', '\\"') + '"'


def _braced(texts: Iterable[str]) -> str:
    return f"{{ {' '.join(texts)} }}"


def _name_list(names: Iterable[str]) -> str:
    return _braced(_quoted(name) for name in names)


def _title(game: Contents) -> str:
    if game.origin:
        # OpenSpiel's reader takes no escaped quote, so a command line's become apostrophes.
        return game.origin.header.replace('"', "'")
    return game.title or OWN_BANNER


@outputter("GambitOutput", ".nfg", keeps_labels=True)
def gambit(game: Contents) -> Iterator[bytes]:
    """Gambit's .nfg in payoff form, which OpenSpiel reads too unless it has labels for actions."""
    table = game.table()
    actions = game.model.actions
    labels = game.labels
    number_type = "R" if game.integer else "D"
    players = _name_list(labels.players or default_player_names(len(actions)))
    strategies = _braced(map(_name_list, labels.actions) if labels.actions else map(str, actions))
    comment = f"\n{_quoted(labels.comment)}" if labels.comment else ""
    yield encoded(f"NFG 1 {number_type} {_quoted(_title(game))} {players} {strategies} {comment}\n\n")
    yield from terminated(table.reshape(-1), game.integer)
    yield b"\n"


@outputter("GTOutput", ".gam")
def gametracer(game: Contents) -> Iterator[bytes]:
    """GameTracer's .gam, which QuantEcon reads too. It has no room for a header."""
    table = game.table()
    actions = game.model.actions
    yield encoded(f"{len(actions)}\n{' '.join(map(str, actions))} \n\n")
    for payoffs in table.T:
        yield from terminated(payoffs, game.integer)
        yield b"\n"


@outputter("DoubleOutput", keeps_labels=True, bytes_a_payoff=40)
def double(game: Contents) -> Iterator[bytes]:
    """GambitOutput and then GTOutput, in one file."""
    yield from gambit(game)
    yield b"=" * 40 + b"\n"
    yield from gametracer(game)
