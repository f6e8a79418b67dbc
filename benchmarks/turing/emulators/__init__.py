"""The built-in emulators. A module here is found without being listed."""

import abc
from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from gamut.benchmarks.turing.datasets import Dataset, StageGame, by_game
from gamut.core.arrays import Ints
from gamut.core.parameters import Bool, Parameter
from gamut.core.registry import Registry

Made = TypeVar("Made", bound=Callable[..., Any])
Model = TypeVar("Model")


class Declared(NamedTuple):
    """An emulator or a detector. `make(**options)` gives an object with the interface of a user's, and has the help."""

    make: Callable[..., Any]
    params: Sequence[Parameter] = ()


EMULATORS: Registry[Declared] = Registry("emulator", __name__)


def emulator(name: str, *params: Parameter) -> Callable[[Made], Made]:
    def declare(make: Made) -> Made:
        EMULATORS.add(name, Declared(make, params))
        return make

    return declare


def fitting(default: bool) -> Bool:
    return Bool("fit", "fit it to each game's training sessions", default=default)


class ModelForEachGame(abc.ABC, Generic[Model]):
    """An emulator that has a model fitted to each game of the training data, and its default for any other game."""

    def __init__(self, fit: bool, **options: Any) -> None:
        self.options, self._fits = options, fit
        self._models: dict[tuple[int, bytes], Model] = {}

    @abc.abstractmethod
    def default(self, game: StageGame) -> Model: ...

    @abc.abstractmethod
    def fitted(self, datasets: Sequence[Dataset]) -> Model: ...

    @abc.abstractmethod
    def simulate(self, model: Model, game: StageGame, rounds: Ints, rng: np.random.Generator) -> Ints: ...

    def fit(self, datasets: Sequence[Dataset]) -> None:
        for key, positions in by_game(datasets).items() if self._fits else ():
            self._models[key] = self.fitted([datasets[each] for each in positions])

    def play(self, game: StageGame, rounds: Ints, rng: np.random.Generator) -> Ints:
        if game.key not in self._models:
            self._models[game.key] = self.default(game)
        return self.simulate(self._models[game.key], game, rounds, rng)
