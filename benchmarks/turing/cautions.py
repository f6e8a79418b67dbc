"""Where the data or the recordings are too thin for the tournament's guards. These sentences go with the verdict."""

import collections
from collections.abc import Iterator

import numpy as np

from gamut.benchmarks.turing.copies import is_irregular
from gamut.benchmarks.turing.corpus import Corpus
from gamut.benchmarks.turing.recordings import Recording, Shares, units_by_fold
from gamut.benchmarks.turing.splits import Splits
from gamut.benchmarks.turing.stage_game import GameKey
from gamut.core.errors import listing

_NOTABLE_SHARE = 0.1


def on_own_emulators(corpus: Corpus, splits: Splits) -> Iterator[str]:
    """What users' emulators are not asked for as it is, and what they might still tell apart."""
    for name, request in splits.requests.items():
        if request.shape.game.name != name:
            yield (
                f"{name} has the payoffs of {request.shape.game.name}, and one of them has too few sessions to hide "
                f"which is scored. So users' emulators are asked for {request.shape.game.name} in its place."
            )
    cut_short = {
        unit.data.game.name
        for unit in corpus.units
        if not np.isin(unit.data.rounds, splits.requests[unit.data.game.name].shape.rounds).all()
    }
    if cut_short:
        yield (
            f"In {listing(sorted(cut_short))}, some lengths of match are too rare to hide which are scored. So users' "
            "emulators are asked for longer matches, which lose their last rounds."
        )
    if recognisable := _recognisable_games(corpus):
        yield (
            f"In {listing(sorted(recognisable))}, the training data has too few sessions, or shorter matches than are "
            "scored. An emulator that was written to cheat might tell training play from scored play."
        )


def _recognisable_games(corpus: Corpus) -> set[str]:
    names = set()
    for fold in corpus.folds:
        training = corpus.select(fold.train)
        for unit in corpus.select(fold.test):
            alike = [other for other in training if other.data.game.key == unit.data.game.key]
            longest = max((other.data.rounds.max() for other in alike), default=0)
            has_longer_matches = (unit.data.rounds > longest).mean() > _NOTABLE_SHARE
            is_in_one_session = len({other.session for other in alike}) == 1 < len({own.session for own in training})
            if has_longer_matches or is_in_one_session:
                names.add(unit.data.game.name)
    return names


def on_recordings(label: str, shares: Shares, corpus: Corpus) -> Iterator[str]:
    """The ways in which the recordings cannot quite pass for fresh play."""
    groups = sum(len(unit.data.rounds) for unit in corpus.units)
    if lacking := sum(max(len(unit.data.rounds) - len(shares[unit.id]), 0) for unit in corpus.units):
        yield (
            f"{label} has too few recordings for {lacking:,} of the data's {groups:,} groups, so some come twice in a "
            "data set. A detector may notice that."
        )

    placed = list(_with_folds(shares, corpus))
    folds_of_session, folds_of_play = collections.defaultdict(set), collections.defaultdict(set)
    for game, fold, recording in placed:
        folds_of_session[game, recording.session].add(fold)
        if is_irregular(recording.actions):
            folds_of_play[game, recording.actions.tobytes()].add(fold)
    if any(len(folds) > 1 for folds in folds_of_session.values()):
        yield (
            f"{label} has so few sessions that some are split between folds. If the groups of one session are alike, "
            "as people's are, a detector can learn that, and the intervals are too narrow."
        )
    repeated = sum(len(folds_of_play[game, recording.actions.tobytes()]) > 1 for game, _, recording in placed)
    if repeated > _NOTABLE_SHARE * len(placed):
        yield (
            f"{repeated:,} of the {len(placed):,} recordings of {label} have the very same play as one in another "
            "fold, so a detector can learn them by heart. If they are copies, keep one of each."
        )

    for unit in corpus.units:
        if not np.isin(unit.data.rounds, [len(recording.actions) for recording in shares[unit.id]]).all():
            yield f"Some recordings of {label} are cut short to fit, and lose their last rounds."
            break


def _with_folds(shares: Shares, corpus: Corpus) -> Iterator[tuple[GameKey, int, Recording]]:
    """Each recording, after its game and the number of its fold."""
    for game in {game.key for game in corpus.games}:
        for number, units in enumerate(units_by_fold(corpus, game)):
            for unit in units:
                for recording in shares[unit.id]:
                    yield game, number, recording
