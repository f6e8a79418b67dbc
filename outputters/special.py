"""GAMUT's ad-hoc format for graphical games."""

from collections.abc import Iterator

from gamut.core.errors import GamutError, require
from gamut.games.game import Contents
from gamut.games.structures import Graphical
from gamut.outputters import outputter
from gamut.outputters._header import commented, encoded, header_text
from gamut.outputters._numbers import CHUNK, terminated

_GENERATOR = "RandomGraphicalGame"
_REFUSAL = f"SpecialOutput is only for a newly generated {_GENERATOR}, or its presets. Choose another format."


@outputter(
    "SpecialOutput", check=lambda actions, name: require(name == _GENERATOR, _REFUSAL), compact_for=(_GENERATOR,)
)
def special(game: Contents) -> Iterator[bytes]:
    """A graphical game's edges and local tables.

    It omits arcs to lower-numbered nodes and the order of neighbours, so it does not always determine the game.
    """
    model = game.model
    if not isinstance(model, Graphical):
        raise GamutError(_REFUSAL)
    edges = [(i, j) for i, neighbours in enumerate(model.network.neighbours) for j in neighbours if j > i]
    yield commented(header_text(game), "# ")
    yield encoded(
        f"# Players: {len(model.actions)}\n"
        f"# Actions: [ {' '.join(map(str, model.actions))} ]\n"
        "# This is an ad-hoc graphical game output format.\n"
        "# It may change with future versions of GAMUT.\n\n"
        "graph {\n" + "".join(f"Node_{i} -- Node_{j}\n" for i, j in edges) + "}\n\n#Payoff Section: \n"
    )
    for player, table in enumerate(model.tables):
        yield encoded(f"Player: {player}\nActions: {model.actions[player]}\n")
        for start in range(0, len(table), CHUNK):
            yield from terminated(game.scaling.apply(table[start : start + CHUNK].copy()), game.integer, b"\t")
        yield b"\n\n\n"
