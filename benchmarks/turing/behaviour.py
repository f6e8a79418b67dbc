"""What a run keeps of the play itself, for the report: a few statistics, and some pairs to draw."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gamut.benchmarks.turing import features, structure
from gamut.benchmarks.turing.data.games_file import entry_of
from gamut.benchmarks.turing.datasets import Dataset, joined

STATISTICS = ("Mean payoff (0..1)", "Repeating", "Turn-taking", "Cooperation")
PAYOFF, REPEATING, TURN_TAKING, COOPERATION = range(len(STATISTICS))
_PAIRS_SHOWN, _ROUNDS_SHOWN = 12, 100


def _statistics(data: Dataset) -> list[float]:
    """Pooled over rounds or steps, so that a short match weighs less."""
    rows, steps, cooperative = features.pair_features(data), data.rounds - 1, structure.cooperation(data.game)
    return [
        float(np.average(rows[:, features.PAYOFF], weights=data.rounds)),
        *(
            float(rows[:, each] @ steps / (steps.sum() or np.nan))
            for each in (features.REPEATING, features.TURN_TAKING)
        ),
        float((data.actions == cooperative).mean()) if cooperative else np.nan,
    ]


def behaviour(sources: Sequence[Sequence[Sequence[Dataset]]]) -> dict[str, Any]:
    """From data sets as [source][iteration][data set]."""
    games = {}
    for name in dict.fromkeys(data.game.name for data in sources[0][0]):
        positions = [index for index, data in enumerate(sources[0][0]) if data.game.name == name]
        together = [joined([source[0][each] for each in positions]) for source in sources]
        game, count = together[0].game, len(together[0].rounds)
        shown = np.unique(np.linspace(0, count - 1, _PAIRS_SHOWN).astype(int))
        cells = [[pair[:_ROUNDS_SHOWN] @ [game.actions[1], 1] for pair in data.pairs] for data in together]
        kind = "battle" if structure.is_battle(game) else "dilemma" if structure.cooperation(game) else "other"
        pairs = [[source[each].tolist() for each in shown] for source in cells]
        games[game.name] = entry_of(game) | {"kind": kind, "datasets": positions, "pairs": pairs}
    means = [np.mean([[*map(_statistics, datasets)] for datasets in source], axis=0).tolist() for source in sources]
    return {"games": games, "statistics": means}
