"""Going on where outliers set the range of a large compact game."""

import itertools
from collections.abc import Callable, Sequence

import numpy as np

from gamut.analysis.outliers import Spread, spreads_of
from gamut.games.game import Game, contents
from gamut.games.models import table_size
from gamut.games.models.compact import CompactModel
from gamut.games.models.graphical import Graphical
from gamut.games.models.on_graph import GraphModel, arcs_of
from gamut.games.models.polymatrix import Polymatrix
from gamut.solvers.algorithms import Answer, Problem
from gamut.solvers.auto_compact import compact_attempts
from gamut.solvers.compact_game import CompactGame
from gamut.solvers.refining import CLIPPED_RANGES, CLIPPED_TOLERANCE, refine
from gamut.solvers.verifying import Verifier

_MOST_ATTEMPTS = 20
_MOST_PAYOFFS = 2**24
"""Refining a table makes several copies of it."""


def refine_compact(
    game: Game, verifier: Verifier, seed: int, tolerance: float, require_warm: Callable[[str], None]
) -> Answer:
    """Solve the game more finely with its outliers clipped, and then by its table. There is no profile if both fail."""
    held = contents(game)
    model = held.without_rounding.model
    assert isinstance(model, CompactModel)
    clipped = CompactGame.of(_clipped(model, verifier.spreads))
    attempts = compact_attempts(Problem(None, seed, CLIPPED_TOLERANCE, {}, require_warm, clipped))
    for method, answer in itertools.islice(attempts, _MOST_ATTEMPTS):
        if answer.profile is not None and verifier.gains(answer.profile).share_of_ordinary_range <= tolerance:
            return Answer(answer.profile, detail=f"by {method}, with the outliers clipped")
    if held.has_payoff_array and table_size(game.actions) <= _MOST_PAYOFFS:
        return refine(game.payoffs, spreads_of(game.payoffs), seed, tolerance, require_warm)
    return Answer(None)


def _clipped(model: CompactModel, spreads: Sequence[Spread]) -> CompactModel:
    """Outliers still deter, but no longer drown the rest. Only a game whose players share no numbers can be clipped."""
    if not isinstance(model, GraphModel):
        return model
    by_player = []
    for player, spread in enumerate(spreads):
        limit = CLIPPED_RANGES * spread.ordinary_range
        with np.errstate(over="ignore"):
            by_player.append([-losses.clip(max=limit) for losses in model.losses(player)])
    if isinstance(model, Polymatrix):
        arcs = arcs_of(model.network.neighbours)
        # A player's own payoffs come as one column, which is spread over the square that the model takes.
        matrices = {
            arc: np.broadcast_to(payoffs, model.matrices[arc].shape)
            for arc, payoffs in zip(arcs, itertools.chain.from_iterable(by_player), strict=True)
        }
        return Polymatrix(model.actions, model.network, matrices)
    return Graphical(model.actions, model.local_network(), [table for (table,) in by_player])
