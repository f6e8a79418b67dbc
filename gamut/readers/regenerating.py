"""Making a game again from the header of its file."""

from typing import NamedTuple

import numpy as np

from gamut.catalogue import CATALOGUE
from gamut.core.errors import GamutError, require
from gamut.games.display import size_text
from gamut.games.game import Game, contents
from gamut.games.models import profiles_between, table_size
from gamut.generation.build import build
from gamut.generation.configuration import ConfiguredGenerator
from gamut.generation.spec import GameSpec
from gamut.generators import GAMES

_ROUNDING = 1e-9
_SEARCH_ERROR = 1e-4
_SAMPLE = 1000


class Regenerated(NamedTuple):
    game: Game
    matches: bool
    verdict: str


def regenerate(stored: Game) -> Regenerated:
    held = contents(stored)
    if held.origin is None:
        raise GamutError("It has no GAMUT header with a seed and a command line.")
    spec = GameSpec.from_tokens(held.origin.tokens)._replace(size_limit=held.size_limit)
    for name in spec.names or ():
        require(name in GAMES, f"Its generator {name} is in neither GAMUT 1.0.1, this package nor an installed plugin.")

    def same_size(generator: ConfiguredGenerator) -> None:
        p = generator.settings
        if p.actions != stored.actions:
            sizes = f"{size_text(p.actions)}, but the file has {size_text(stored.actions)}"
            raise GamutError(f"The payoffs do not match: the header's command gives {sizes}.")

    game = build(spec, CATALOGUE, same_size).game
    return Regenerated(game, *_compare(stored, game))


def _compare(stored: Game, remade: Game) -> tuple[bool, str]:
    profiles, where = None, ""
    if table_size(stored.actions) <= contents(stored).size_limit:
        ours, theirs = contents(remade).table(), contents(stored).table()
    else:
        profiles = np.random.default_rng(0).integers(stored.actions, size=(_SAMPLE, stored.players))
        ours, theirs = (np.array([game.payoff(profile) for profile in profiles]) for game in (remade, stored))
        where = f" at {_SAMPLE} random profiles (the table is too large to compare whole)"
    gaps = np.abs(ours / 2 - theirs / 2)
    if not gaps.any():
        return True, f"The payoffs match exactly{where}."
    row, player = divmod(int(gaps.argmax()), stored.players)
    # The two sides share their arithmetic but not their exp and log, whose last digits the later steps can magnify.
    allowed = _ROUNDING * np.abs(ours / 2) + 1e-3 * _ROUNDING * np.abs(ours / 2).max()
    if not contents(remade).integer and (gaps <= allowed).all():
        return True, f"The payoffs match{where}, to a rounding error of {2 * gaps.max():.1e}."
    profile = profiles_between(stored.actions, row, row + 1)[:, 0] if profiles is None else profiles[row]
    verdict = (
        f"The payoffs do not match: {np.count_nonzero(gaps):,} of {gaps.size:,} differ{where}. At {profile + 1}, "
        f"player {player + 1} gets {theirs[row, player]} in the file and {ours[row, player]} from its header."
    )
    if gaps.max() < _SEARCH_ERROR * np.abs(ours).max() and any("func" in name for name in remade.params):
        verdict += " GAMUT 1.0.1 itself varies by this much from run to run where it draws an IncreasingPoly."
    return False, verdict
