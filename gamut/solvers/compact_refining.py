"""Going on where outliers set the range of a compact game, whose table `refining` cannot have."""

import itertools
from collections.abc import Callable, Sequence

from gamut.analysis.outliers import Spread
from gamut.core.arrays import Floats
from gamut.games.contents import Contents
from gamut.games.models.compact import CompactModel
from gamut.games.models.graphical import Graphical
from gamut.games.models.polymatrix import Polymatrix
from gamut.solvers.algorithms import Answer, Problem
from gamut.solvers.auto_compact import compact_attempts
from gamut.solvers.compact_game import CompactGame
from gamut.solvers.refining import CLIPPED_RANGES, CLIPPED_TOLERANCE
from gamut.solvers.verifying import Verifier

_MOST_ATTEMPTS = 40


def refine_compact(
    game: Contents, verifier: Verifier, seed: int, tolerance: float, require_warm: Callable[[str], None]
) -> Answer:
    """Solve the game more finely, with its outliers clipped. There is no profile if all attempts fall short."""
    model = game.without_rounding.model
    assert isinstance(model, CompactModel)
    clipped = CompactGame(_clipped(model, verifier.spreads))
    attempts = compact_attempts(Problem(None, seed, CLIPPED_TOLERANCE, {}, require_warm, clipped))
    for method, answer in itertools.islice(attempts, _MOST_ATTEMPTS):
        profile = answer.profile
        if profile is not None and verifier.gains(profile).share_of_ordinary_range <= tolerance:
            return Answer(profile, detail=f"by {method}, with the outliers clipped")
    return Answer(None)


def _clipped(model: CompactModel, spreads: Sequence[Spread]) -> CompactModel:
    """Outliers still deter or attract, but no longer drown the rest. Numbers that players share are left alone."""

    def clip(player: int, numbers: Floats) -> Floats:
        spread = spreads[player]
        limit = CLIPPED_RANGES * spread.ordinary_range
        return numbers.clip(spread.centre - limit, spread.centre + limit) if spread.has_outliers else numbers

    if isinstance(model, Polymatrix):
        matrices = {(player, other): clip(player, matrix) for (player, other), matrix in model.matrices.items()}
        return Polymatrix(model.actions, model.network, matrices)
    if isinstance(model, Graphical):
        return Graphical(model.actions, model.network, list(itertools.starmap(clip, enumerate(model.tables))))
    return model
