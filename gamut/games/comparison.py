"""`==` and `hash` for games of any size. Neither raises an error, nor builds a table beyond a game's size limit."""

import functools
import math
import warnings
import zlib

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.core.errors import GamutError, GamutWarning
from gamut.games.action_graph_listing import Listing, compact_listing
from gamut.games.contents import Contents
from gamut.games.definitions import have_same_definition
from gamut.games.models import profiles_between, table_size
from gamut.games.models.action_graph import ActionGraph, Scope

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
    verdict = _compare_action_graphs(ours, theirs)
    if verdict is not None:
        return verdict
    if size <= max(ours.size_limit, theirs.size_limit, _ALWAYS_COMPARABLE):
        return _all_payoffs_agree(ours, theirs)

    warnings.warn(
        "These games agree at a sample of profiles, but are too large to compare at all profiles. They count as "
        "unequal, though they may be equal. Use game.payoff to compare the profiles that matter to you.",
        GamutWarning,
        stacklevel=3,
    )
    return False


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
        if not _agree(ours.at_profiles_unchecked(profiles), theirs.at_profiles_unchecked(profiles)):
            return False
    return True


def _agree(ours: Floats, theirs: Floats) -> bool:
    return np.array_equal(ours, theirs, equal_nan=True)


def _have_same_model(ours: Contents, theirs: Contents) -> bool:
    same_parameters = bool(ours.origin and theirs.origin and ours.origin.params == theirs.origin.params)
    return have_same_definition(ours.model, theirs.model, same_parameters=same_parameters)


def _compare_action_graphs(ours: Contents, theirs: Contents) -> bool | None:
    """Whether a game from an .agg file equals one that could be written as such. None if their graphs differ."""
    for read, other in ((ours, theirs), (theirs, ours)):
        if not isinstance(read.model, ActionGraph) or read.scaling.changes_payoffs:
            continue
        # The listing is made a node at a time, and is about as large as what the other game holds already.
        try:
            listing = compact_listing(other.model, max(read.size_limit, other.size_limit))
        except GamutError:
            return None
        if listing is None or not _have_same_graph(read.model, listing):
            return None
        with np.errstate(all="ignore"):
            return all(
                _agree(node.payoffs, other.scaling.apply_unchecked(listing.payoffs(number)))
                for number, node in enumerate(read.model.nodes)
            )
    return None


def _have_same_graph(model: ActionGraph, listing: Listing) -> bool:
    """If so, both list their payoffs for the same configurations in the same order."""
    if len(model.nodes) != listing.action_nodes or not all(map(np.array_equal, model.action_sets, listing.action_sets)):
        return False
    return all(_is_scope_of(node.scope, number, listing) for number, node in enumerate(model.nodes))


def _is_scope_of(scope: Scope, node: int, listing: Listing) -> bool:
    neighbours = listing.neighbours[node]
    if not scope.only_sums or len(scope.aggregators) != len(neighbours):
        return False
    effects = np.zeros_like(scope.effects)
    for column, neighbour in enumerate(neighbours):
        counted_nodes = [neighbour] if neighbour < listing.action_nodes else listing.neighbours[neighbour]
        effects[counted_nodes, column] = 1
    return np.array_equal(scope.effects, effects)
