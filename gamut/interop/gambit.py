"""pygambit 17, and 16.7 where that is installed."""

import io
from decimal import Decimal
from typing import Any

import numpy as np

from gamut.core.errors import GamutError, require
from gamut.core.extras import optional
from gamut.games.game import Game, contents, game_of
from gamut.games.labels import default_player_names
from gamut.outputters.solver_formats import gambit
from gamut.readers.header import described


def is_version_16(pygambit: Any) -> bool:
    return not hasattr(pygambit, "StrategicGame")


def to_gambit(game: Game) -> Any:
    """The game as a `pygambit.Game`, with its title and labels. Each payoff becomes its shortest decimal."""
    held, pygambit = contents(game), optional("pygambit", "to_gambit")
    try:
        # Each version is quick by one route and quadratic by the other.
        if not is_version_16(pygambit):
            return pygambit.read_nfg(io.BytesIO(b"".join(gambit(held))))
        decimals = np.frompyfunc(lambda value: format(Decimal(repr(value)), "f"), 1, 1)(game.payoffs.astype(object))
        made = pygambit.Game.from_arrays(*decimals, title=held.origin.header if held.origin else game.title)
        for number, player in enumerate(made.players):
            _relabel(list(player.strategies), game.action_names[number] if game.action_names else ())
        _relabel(list(made.players), game.player_names or default_player_names(game.players))
        made.description = held.labels.comment
        return made
    except GamutError:
        raise
    except ValueError as error:
        raise GamutError(f"pygambit refuses this game's title or labels ({error}). Change them.") from None


def _relabel(things: list[Any], names: tuple[str, ...]) -> None:
    # Labels must differ at every moment, and the new ones may be the old ones in another order.
    for stage in ([f"relabelled {number}" for number in range(len(names))], names):
        for thing, name in zip(things, stage, strict=False):
            thing.label = name


def from_gambit(game: Any) -> Game:
    """A `pygambit.Game` with its labels. Payoffs round to the nearest double, and a tree gives its strategic form."""
    pygambit = optional("pygambit", "from_gambit")
    require(isinstance(game, pygambit.Game), f"from_gambit takes a pygambit.Game, not {type(game).__name__}.")
    if is_version_16(pygambit):
        players = [player.label for player in game.players]
        actions = [[strategy.label for strategy in player.strategies] for player in game.players]
    else:
        players = list(game.players)
        actions = [list(game.get_strategies(player)) for player in players]
    payoffs = [np.array(own, dtype=np.float64) for own in game.to_arrays()]
    held = contents(Game(payoffs, player_names=players, action_names=actions))
    labels = held.labels._replace(comment=game.description)
    return game_of(described(held.model, game.title, False, held.size_limit, labels))
