"""What a class must offer to enter the Turing Tournament. It need not inherit from anything here."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike

from gamut.benchmarks.turing.datasets import Dataset, StageGame
from gamut.core.arrays import Ints


@runtime_checkable
class Emulator(Protocol):
    """A model that imitates people's play of repeated games.

    Enter the class, not an instance: the tournament calls it without arguments. Only `play` is required.

    See Also
    --------
    Detector, turing_tournament

    Notes
    -----
    An emulator that learns from people also has this method:

    ``fit(datasets)``
        Is given the people's training data, as a list of `Dataset`. It is called on a new instance for each
        selection of training sessions, and must keep what it learns on ``self``.

    Each step runs in a new process. Only what ``fit`` stored on ``self`` reaches `play`, and nothing passes from one
    iteration or fold to another. `play` may be asked for a game that was not in the training data.

    Examples
    --------
    Both players choose the first action as often as people did, and otherwise the last.

    >>> import gamut
    >>> import numpy as np
    >>> class BiasedCoin:
    ...     first_share = 0.5
    ...
    ...     def fit(self, datasets):
    ...         actions = np.concatenate([dataset.actions for dataset in datasets])
    ...         self.first_share = float((actions == 0).mean())
    ...
    ...     def play(self, game, rounds, rng):
    ...         last = np.array(game.actions) - 1
    ...         return [np.where(rng.random((length, 2)) < self.first_share, 0, last) for length in rounds]
    >>> emulator = BiasedCoin()
    >>> isinstance(emulator, gamut.Emulator)
    True
    >>> game = gamut.StageGame("dilemma", [[[3, 0], [4, 1]], [[3, 4], [0, 1]]])
    >>> emulator.fit([gamut.Dataset.of(game, [[[0, 0], [0, 1]]])])
    >>> emulator.first_share
    0.75
    >>> pairs = emulator.play(game, np.array([3, 5]), np.random.default_rng(1))
    >>> [pair.shape for pair in pairs]
    [(3, 2), (5, 2)]
    """

    def play(self, game: StageGame, rounds: Ints, rng: np.random.Generator, /) -> Sequence[ArrayLike] | Ints:
        """Simulate one data set.

        Parameters
        ----------
        game : StageGame
            The game that every pair repeats.
        rounds : numpy.ndarray
            The number of rounds that each pair must play.
        rng : numpy.random.Generator
            The source of random numbers, seeded by the tournament.

        Returns
        -------
        sequence of array_like
            For each pair, its actions indexed [round, player]. Actions count from 0.
        """


@runtime_checkable
class Detector(Protocol):
    """A judge that rates each data set's chance of having been played by people.

    Enter the class, not an instance: the tournament calls it without arguments. Only `rate` is required.

    See Also
    --------
    Emulator, turing_tournament

    Notes
    -----
    A detector that learns from examples also has this method:

    ``fit(datasets, sources, sessions)``
        Is given three lists of one length: the training data as `Dataset` objects, each one's source, and the number
        of the session that it records or imitates. Source 0 is the people, and 1, 2, ... are the emulators. It is
        called on a new instance for each fold, and must keep what it learns on ``self``.

    The training data has many emulated data sets for each human one, while the score weighs both sides equally, so
    balance the classes. A rating p scores ln p on a human data set and ln(1 - p) on an emulated one.

    Each step runs in a new process. Only what ``fit`` stored on ``self`` reaches `rate`, and nothing passes from one
    iteration or fold to another.

    Examples
    --------
    This detector trusts a data set more, the more often its players repeat their last action.

    >>> import gamut
    >>> import numpy as np
    >>> class Inertia:
    ...     def rate(self, datasets):
    ...         ratings = []
    ...         for dataset in datasets:
    ...             changes = np.concatenate([np.diff(pair, axis=0) for pair in dataset.pairs])
    ...             repeating = float((changes == 0).mean()) if changes.size else 0.5
    ...             ratings.append(0.25 + repeating / 2)
    ...         return ratings
    >>> isinstance(Inertia(), gamut.Detector)
    True
    >>> game = gamut.StageGame("dilemma", [[[3, 0], [4, 1]], [[3, 4], [0, 1]]])
    >>> steady = gamut.Dataset.of(game, [[[0, 0], [0, 0], [0, 0]]])
    >>> restless = gamut.Dataset.of(game, [[[0, 0], [1, 1], [0, 0]]])
    >>> Inertia().rate([steady, restless])
    [0.75, 0.25]
    """

    def rate(self, datasets: list[Dataset], /) -> ArrayLike:
        """Rate the data sets of one fold.

        Parameters
        ----------
        datasets : list of Dataset
            The people's data sets and the emulators', shuffled and unlabelled.

        Returns
        -------
        array_like
            For each data set, the probability in 0..1 that people played it.
        """
