"""Making a game again from the header of its file."""

from typing import NamedTuple

import numpy as np

from gamut.catalogue import CATALOGUE
from gamut.core.arrays import Floats
from gamut.core.errors import GamutError, require
from gamut.games.display import size_text
from gamut.games.game import Game, contents
from gamut.games.models import profiles_between
from gamut.games.origin import Origin
from gamut.games.stored_comparison import stored_numbers
from gamut.generation.build import build
from gamut.generation.configuration import ConfiguredGenerator
from gamut.generation.spec import GameSpec
from gamut.generators import GAMES
from gamut.readers.header import seed_in_command

_RELATIVE_TOLERANCE = 1e-9
_TOLERANCE_NEAR_ZERO = 1e-3 * _RELATIVE_TOLERANCE
"""As a share of the largest payoff."""
_INCREASING_POLY_TOLERANCE = 1e-4
_SAMPLED_PROFILES = 1000


class Regenerated(NamedTuple):
    """The remade game, whether the file agrees with it, and sentences that say so."""

    game: Game
    matches: bool
    verdict: str


def regenerate(stored: Game) -> Regenerated:
    """Make a game that was read from a file again, from the command in its header, and compare the two."""
    stored_contents = contents(stored)
    if stored_contents.origin is None:
        raise GamutError("It has no GAMUT header with a seed and a command line.")
    spec = GameSpec.from_tokens(stored_contents.origin.tokens)._replace(size_limit=stored_contents.size_limit)
    for name in spec.names or ():
        require(name in GAMES, f"Its generator {name} is in neither GAMUT 1.0.1, this package nor an installed plugin.")

    def require_same_size(generator: ConfiguredGenerator) -> None:
        actions = generator.settings.actions
        if actions != stored.actions:
            sizes = f"{size_text(actions)}, but the file has {size_text(stored.actions)}"
            raise GamutError(f"The payoffs do not match: the header's command gives {sizes}.")

    built = build(spec, CATALOGUE, require_same_size)
    result = _compare(stored, built.game)
    if not result.matches and built.corrections:
        return result._replace(verdict=" ".join([result.verdict, *built.corrections]))
    if contradiction := _contradiction(stored_contents.origin, built.game):
        return Regenerated(built.game, False, f"The header's lines disagree: {contradiction} {result.verdict}")
    return result


def _contradiction(origin: Origin, remade: Game) -> str | None:
    """Where the header says something else than its own command does."""
    commanded_seed = seed_in_command(origin.header)
    if commanded_seed not in (None, origin.seed):
        return (
            f"its command has -random_seed {commanded_seed}, but its line 'Random seed' has {origin.seed}. "
            f"The game was remade with {origin.seed}."
        )
    for name, stated in origin.params.items():
        made = remade.params.get(name)
        if not (isinstance(stated, int | float) and isinstance(made, int | float)):
            continue
        if not np.isclose(float(stated), float(made), rtol=_RELATIVE_TOLERANCE, atol=0):
            return f"its command gives {name} = {made}, but its line '{name}' has {stated}."
    return None


def _compare(stored: Game, remade: Game) -> Regenerated:
    if contents(stored).stays_compact and (compared := _compare_stored_numbers(stored, remade)):
        return compared
    # Both arrays of payoffs are indexed [profile, player].
    if contents(stored).table_fits:
        sample = None
        remade_payoffs = contents(remade).table()
        stored_payoffs = contents(stored).table()
        where = ""
    else:
        sample = np.random.default_rng(0).integers(stored.actions, size=(_SAMPLED_PROFILES, stored.players))
        remade_payoffs = contents(remade).at_profiles(sample.T)
        stored_payoffs = contents(stored).at_profiles(sample.T)
        where = f" at {_SAMPLED_PROFILES} random profiles (the table is too large to compare whole)"

    # The difference of two halves cannot overflow.
    half_gaps = np.abs(remade_payoffs / 2 - stored_payoffs / 2)
    if not half_gaps.any():
        return Regenerated(remade, True, f"The payoffs match exactly{where}.")
    if not contents(remade).integer and _within_rounding(half_gaps, remade_payoffs):
        return Regenerated(remade, True, f"The payoffs match{where}, to a rounding error of {2 * half_gaps.max():.1e}.")

    row, player = divmod(int(half_gaps.argmax()), stored.players)
    profile = profiles_between(stored.actions, row, row + 1).ravel() if sample is None else sample[row]
    verdict = (
        f"The payoffs do not match: {np.count_nonzero(half_gaps):,} of {half_gaps.size:,} differ{where}. "
        f"At {profile + 1}, player {player + 1} gets {stored_payoffs[row, player]} in the file "
        f"and {remade_payoffs[row, player]} from its header."
    )
    draws_functions = any("func" in name for name in remade.params)
    if draws_functions and half_gaps.max() < _INCREASING_POLY_TOLERANCE * np.abs(remade_payoffs).max():
        verdict += " GAMUT 1.0.1 itself varies by this much from run to run where it draws an IncreasingPoly."
    return Regenerated(remade, False, verdict)


def _compare_stored_numbers(stored: Game, remade: Game) -> Regenerated | None:
    """Compare every number of two compact games. None if they are not of one form."""
    pair = stored_numbers(contents(stored), contents(remade))
    if pair is None:
        return None
    stored_values, remade_values = pair
    half_gaps = np.abs(remade_values / 2 - stored_values / 2)
    if not half_gaps.any():
        return Regenerated(remade, True, "The payoffs match exactly.")
    are_rounded = contents(remade).integer and not (stored_values % 1).any()
    if not are_rounded and _within_rounding(half_gaps, remade_values):
        return Regenerated(remade, True, f"The payoffs match, to a rounding error of {2 * half_gaps.max():.1e}.")
    worst = half_gaps.argmax()
    verdict = (
        f"The payoffs do not match: {np.count_nonzero(half_gaps):,} of the {half_gaps.size:,} numbers that define them "
        f"differ. The file has {stored_values[worst]} where its header gives {remade_values[worst]}."
    )
    return Regenerated(remade, False, verdict)


def _within_rounding(half_gaps: Floats, payoffs: Floats) -> bool:
    """Java and Python share their arithmetic but not their exp and log, whose last digits later steps can magnify."""
    half_sizes = np.abs(payoffs / 2)
    allowed = _RELATIVE_TOLERANCE * half_sizes + _TOLERANCE_NEAR_ZERO * half_sizes.max()
    return bool((half_gaps <= allowed).all())
