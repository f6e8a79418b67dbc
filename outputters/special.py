"""GAMUT's ad-hoc format for graphical games."""

from collections.abc import Iterator

from gamut.core.errors import require
from gamut.games.contents import Contents
from gamut.games.models import Model
from gamut.games.models.graphical import Graphical
from gamut.outputters import outputter
from gamut.outputters._header import commented, encoded, header_text
from gamut.outputters._numbers import CHUNK, terminated


def _require_graphical(actions: tuple[int, ...], model: type[Model]) -> None:
    require(
        issubclass(model, Graphical),
        "SpecialOutput is only for a graphical game, such as a RandomGraphicalGame. Choose another format.",
    )


@outputter("SpecialOutput", check=_require_graphical, compact_for=(Graphical,))
def special(game: Contents) -> Iterator[bytes]:
    """A graphical game's edges and local tables.

    It omits arcs to lower-numbered nodes and the order of neighbours, so it does not always determine the game.
    """
    model = game.model
    assert isinstance(model, Graphical)  # The check has refused every other model.
    yield commented(header_text(game), "# ")
    yield encoded(
        f"# Players: {len(model.actions)}\n"
        f"# Actions: [ {' '.join(map(str, model.actions))} ]\n"
        "# This is an ad-hoc graphical game output format.\n"
        "# It may change with future versions of GAMUT.\n\n"
    )

    yield b"graph {\n"
    for player, neighbours in enumerate(model.network.neighbours):
        yield encoded("".join(f"Node_{player} -- Node_{other}\n" for other in neighbours if other > player))
    yield b"}\n\n"

    yield b"#Payoff Section: \n"
    for player, table in enumerate(model.tables):
        yield encoded(f"Player: {player}\nActions: {model.actions[player]}\n")
        for start in range(0, len(table), CHUNK):
            payoffs = game.scaling.apply(table[start : start + CHUNK].copy())
            yield from terminated(payoffs, game.integer, b"\t")
        yield b"\n\n\n"
