"""`==` and `hash` for games of any size. Neither builds a table beyond a game's size limit."""

import functools
import math
import zlib

import numpy as np

from gamut.core.arrays import Ints
from gamut.core.errors import GamutError
from gamut.games.contents import Contents
from gamut.games.definitions import have_same_definition
from gamut.games.models import profiles_between, table_size
from gamut.games.stored_comparison import listed_payoffs

_SAMPLE_PROFILES = 128
_SMALL_TABLE = 1 << 12
"""Up to this many payoffs, comparing them all is quicker than any shortcut."""
_ALWAYS_COMPARABLE = 1 << 22
"""Up to this many payoffs, all can be compared in a moment, however low the size limits are."""
_BLOCK_PAYOFFS = 1 << 15


def are_equal(ours: Contents, theirs: Contents) -> bool:
    """The answer of `Game.__eq__`, which describes it."""
    if ours is theirs:
        return True
    if ours.model.actions != theirs.model.actions:
        return False
    size = table_size(ours.model.actions)
    if size <= _SMALL_TABLE:
        return _all_payoffs_agree(ours, theirs)

    if ours.recipe and theirs.recipe and ours.recipe.key() == theirs.recipe.key():
        return True
    if sample_hash(ours) != sample_hash(theirs):
        return False
    if ours.scaling == theirs.scaling and _have_same_model(ours, theirs):
        return True
    if by_node := listed_payoffs(ours, theirs):
        return all(np.array_equal(our_payoffs, their_payoffs) for our_payoffs, their_payoffs in by_node)
    if size <= max(ours.size_limit, theirs.size_limit, _ALWAYS_COMPARABLE):
        return _all_payoffs_agree(ours, theirs)

    raise GamutError(
        "These games agree at a sample of profiles but are defined differently, and they are too large to compare at "
        "all profiles. Compare game.command to tell their recipes apart, or game.payoff at the profiles that matter."
    )


def sample_hash(game: Contents) -> int:
    """A hash of the payoffs at a fixed sample of profiles. It depends on nothing else, so equal games share it."""
    if game.sample_hash is None:
        actions = game.model.actions
        payoffs = game.at_profiles_unchecked(_sample_profiles(actions))
        # Zero and NaN have several patterns of bits each.
        payoffs += 0.0
        payoffs[np.isnan(payoffs)] = np.nan
        game.sample_hash = hash((actions, zlib.crc32(payoffs.tobytes())))
    return game.sample_hash


@functools.lru_cache(maxsize=32)
def _sample_profiles(actions: tuple[int, ...]) -> Ints:
    """A (players, profiles) array that depends only on the size. For a small game it has all profiles."""
    if math.prod(actions) <= _SAMPLE_PROFILES:
        return profiles_between(actions, 0, math.prod(actions))
    # Many players who all choose at random always have much the same minimum, maximum and majority. So each profile
    # has a common action, which none, a few, many or all of the players leave for one of their own.
    generator = np.random.default_rng(0)
    shape = (len(actions), _SAMPLE_PROFILES)
    common = generator.random(_SAMPLE_PROFILES)
    share_leaving = np.resize([0.0, 1 / len(actions), 0.5, 1.0], _SAMPLE_PROFILES)
    positions = np.where(generator.random(shape) < share_leaving, generator.random(shape), common)
    profiles: Ints = (positions * np.array(actions)[:, None]).astype(np.int64)
    profiles[:, 0] = 0
    return profiles


def _all_payoffs_agree(ours: Contents, theirs: Contents) -> bool:
    if ours.stays_compact or theirs.stays_compact:
        return _all_blocks_agree(ours, theirs)
    try:
        return np.array_equal(ours.table(), theirs.table())
    except GamutError:
        # One of the tables is beyond its game's size limit, or has payoffs that overflow.
        return _all_blocks_agree(ours, theirs)


def _all_blocks_agree(ours: Contents, theirs: Contents) -> bool:
    actions = ours.model.actions
    rows = math.prod(actions)
    step = _BLOCK_PAYOFFS // len(actions) + 1
    for start in range(0, rows, step):
        profiles = profiles_between(actions, start, min(start + step, rows))
        our_block = ours.at_profiles_unchecked(profiles)
        their_block = theirs.at_profiles_unchecked(profiles)
        if not np.array_equal(our_block, their_block, equal_nan=True):
            return False
    return True


def _have_same_model(ours: Contents, theirs: Contents) -> bool:
    same_parameters = bool(ours.origin and theirs.origin and ours.origin.params == theirs.origin.params)
    return have_same_definition(ours.model, theirs.model, same_parameters=same_parameters)
