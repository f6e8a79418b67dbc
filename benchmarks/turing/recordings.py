"""Recorded play as an emulator. A *recording* is one group's play.

Every data set of the tournament has a *share* of the recordings to itself, which goes wherever its session goes. So no
recording is on both sides of a fit. And as sessions share none, an interval over sessions allows for the recordings'
being a sample too.
"""

import itertools
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from gamut.benchmarks.turing.corpus import Corpus
from gamut.benchmarks.turing.datasets import Unit
from gamut.benchmarks.turing.stage_game import GameKey
from gamut.core.arrays import Ints
from gamut.core.errors import counted


class Recording(NamedTuple):
    session: str
    """The one in which it was recorded."""
    actions: Ints


Shares = Mapping[str, Sequence[Recording]]
"""By the id of a data set."""


class TooFewRecordings(Exception):
    """Its message continues "The emulator cannot play"."""


def shares_of(recorded: Sequence[Unit], corpus: Corpus) -> Shares:
    """Recorded sessions stay whole where they can, since their groups may be alike, or have the same players."""
    shares: dict[str, list[Recording]] = {}
    for game in dict.fromkeys(unit.data.game.key for unit in corpus.units):
        by_fold = units_by_fold(corpus, game)
        units = [unit for fold in by_fold for unit in fold]
        of_game, unclaimed = _twins(units, [unit for unit in recorded if unit.data.game.key == game])
        without_twins = [[unit for unit in fold if not of_game[unit.id]] for fold in by_fold]
        waiting = [fold for fold in without_twins if fold]
        for fold, recordings in zip(waiting, _dealt(unclaimed, [_groups_in(fold) for fold in waiting]), strict=True):
            for unit, share in zip(fold, _dealt(recordings, [_groups_in([unit]) for unit in fold]), strict=True):
                of_game[unit.id] = share
        _give_each_a_long_one(units, of_game)
        shares |= of_game
    return shares


def units_by_fold(corpus: Corpus, game: GameKey) -> list[list[Unit]]:
    """With test data, the training sessions count as a fold."""
    first, *others = corpus.folds
    parts = [fold.test for fold in corpus.folds] if others else [first.train, first.test]
    return [[unit for unit in corpus.select(part) if unit.data.game.key == game] for part in parts]


def _groups_in(units: Sequence[Unit]) -> int:
    return sum(len(unit.data.rounds) for unit in units)


def _twins(units: Sequence[Unit], recorded: Sequence[Unit]) -> tuple[dict[str, list[Recording]], list[Recording]]:
    """A recorded data set that is also in the tournament's data must stay with itself. Returns the others too."""
    shares: dict[str, list[Recording]] = {unit.id: [] for unit in units}
    ids = {(unit.data.rounds.tobytes(), unit.data.actions.tobytes()): unit.id for unit in units}
    others: list[Recording] = []
    for unit in recorded:
        twin = ids.pop((unit.data.rounds.tobytes(), unit.data.actions.tobytes()), None)
        destination = others if twin is None else shares[twin]
        destination += [Recording(unit.session, actions) for actions in unit.data.groups]
    return shares, others


def _by_session(recordings: Sequence[Recording]) -> list[list[Recording]]:
    sessions: dict[str, list[Recording]] = {}
    for recording in recordings:
        sessions.setdefault(recording.session, []).append(recording)
    return list(sessions.values())


def _dealt(recordings: Sequence[Recording], needs: Sequence[int]) -> list[list[Recording]]:
    """In proportion to the needs: by whole sessions, unless that leaves somebody less than half of their part."""
    if not needs:
        return []
    hands: list[list[Recording]] = [[] for _ in needs]
    for session in sorted(_by_session(recordings), key=len, reverse=True):
        neediest = min(range(len(needs)), key=lambda hand: (len(hands[hand]) / needs[hand], -needs[hand]))
        hands[neediest] += session
    parts = len(recordings) * np.array(needs) / sum(needs)
    if all(len(hand) >= min(part / 2, need) for hand, part, need in zip(hands, parts, needs, strict=True)):
        return hands
    in_order = [recording for session in _by_session(recordings) for recording in session]
    ends = [0, *np.cumsum(parts).round().astype(int)]
    return [in_order[start:end] for start, end in itertools.pairwise(ends)]


def _long_enough(share: Sequence[Recording], rounds: int) -> list[Recording]:
    return [recording for recording in share if len(recording.actions) >= rounds]


def _give_each_a_long_one(units: Sequence[Unit], shares: Mapping[str, list[Recording]]) -> None:
    """A data set needs a recording as long as its longest match. The most demanding are served first."""
    served: set[str] = set()
    for unit in sorted(units, key=lambda unit: -unit.data.rounds.max()):
        rounds = int(unit.data.rounds.max())
        if not _long_enough(shares[unit.id], rounds):
            # One that has been served must keep a recording that is long enough for itself.
            donors = [
                other
                for other in units
                if len(_long_enough(shares[other.id], rounds)) > (1 if other.id in served else 0)
            ]
            if not donors:
                needed = sum(other.data.rounds.max() >= rounds for other in units)
                found = sum(len(_long_enough(share, rounds)) for share in shares.values())
                raise TooFewRecordings(
                    f"{unit.data.game.name}: that takes at least {counted(needed, 'recorded group')} of "
                    f"{counted(rounds, 'round')} or more, in a game with the same payoffs, and it has {found}"
                )
            share = max((shares[donor.id] for donor in donors), key=len)
            lengths = [len(recording.actions) for recording in share]
            shares[unit.id].append(share.pop(lengths.index(min(length for length in lengths if length >= rounds))))
        served.add(unit.id)


def drawn_from(shares: Shares, unit: Unit, selection: Sequence[Unit], rng: np.random.Generator) -> list[Ints]:
    """An imitation of the data set, as each group's actions.

    If its share is too small, recordings come twice, and the data set varies more than one of people does. A detector
    should not learn that. So a data set that is in the selection, and not held out, borrows from the others there.
    """
    share = _share_of(unit, shares)
    lacking = len(unit.data.rounds) - len(share)
    if lacking > 0 and any(other.key == unit.key for other in selection):
        lenders = [other for other in selection if other.key != unit.key and other.data.game.key == unit.data.game.key]
        on_offer = [recording for other in lenders for recording in _share_of(other, shares)]
        share = [*share, *(on_offer[position] for position in rng.permutation(len(on_offer))[:lacking])]
    return _drawn(share, unit.data.rounds, rng)


def _share_of(unit: Unit, shares: Shares) -> Sequence[Recording]:
    share = shares[unit.id]
    if unit.half is not None and _long_enough(share[unit.half :: 2], unit.data.rounds.max()):
        return share[unit.half :: 2]
    return share


def _drawn(share: Sequence[Recording], rounds: Ints, rng: np.random.Generator) -> list[Ints]:
    """From one recorded session, and then the next. None comes again while another that is long enough has not come."""
    _, sessions = np.unique([recording.session for recording in share], return_inverse=True)
    session_order = rng.permutation(sessions.max() + 1)[sessions]
    chance_order = rng.permutation(len(share))
    lengths = np.array([len(recording.actions) for recording in share])
    uses = np.zeros(len(share), dtype=np.int64)
    chosen = np.empty(len(rounds), dtype=np.int64)
    for length in np.unique(rounds)[::-1]:
        preferred = np.lexsort([chance_order, session_order, lengths, uses])  # The last key counts most.
        taken = np.resize(preferred[lengths[preferred] >= length], np.count_nonzero(rounds == length))
        np.add.at(uses, taken, 1)
        chosen[rounds == length] = taken
    return [share[position].actions[:length] for position, length in zip(chosen.tolist(), rounds, strict=True)]
