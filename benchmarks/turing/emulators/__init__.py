"""The built-in emulators. A module in this folder is found without being listed."""

import abc
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

import numpy as np

from gamut.benchmarks.turing.datasets import Dataset, GameKey, StageGame, by_game
from gamut.core.arrays import Ints
from gamut.core.parameters import Bool, Parameter
from gamut.core.registry import Registry


class BuiltInEmulator(Protocol):
    """Like a user's emulator, except that `play` returns all pairs' rounds in one array, as in `Dataset.actions`."""

    def fit(self, datasets: Sequence[Dataset]) -> None: ...

    def play(self, game: StageGame, rounds: Ints, rng: np.random.Generator) -> Ints: ...


Made = TypeVar("Made")
EmulatorFactory = TypeVar("EmulatorFactory", bound=Callable[..., BuiltInEmulator])
Model = TypeVar("Model")


class Declared(NamedTuple, Generic[Made]):
    """A built-in emulator or detector, as its registry holds it."""

    make: Callable[..., Made]
    """Takes a keyword for each of the `params`. Its docstring is what `gamut list` shows."""
    params: Sequence[Parameter] = ()


EMULATORS: Registry[Declared[BuiltInEmulator]] = Registry("emulator", __name__)


def emulator(name: str, *params: Parameter) -> Callable[[EmulatorFactory], EmulatorFactory]:
    """Register the decorated class or function as the emulator of that name, with these options."""

    def declare(make: EmulatorFactory) -> EmulatorFactory:
        EMULATORS.add(name, Declared(make, params))
        return make

    return declare


def fit_option(*, default: bool) -> Bool:
    """The option `fit`, which every `ModelForEachGame` takes."""
    return Bool("fit", "fit it to each game's training sessions", default=default)


class ModelForEachGame(abc.ABC, Generic[Model]):
    """An emulator that fits a model to each game of the training data, and uses a default model for any other game."""

    def __init__(self, fit: bool) -> None:
        self._should_fit = fit
        self._models: dict[GameKey, Model] = {}

    @abc.abstractmethod
    def default(self, game: StageGame) -> Model:
        """The model of a game for which there is no training data."""

    @abc.abstractmethod
    def fitted(self, datasets: Sequence[Dataset]) -> Model:
        """The model of these data sets, which are all of one game."""

    @abc.abstractmethod
    def simulate(self, model: Model, game: StageGame, rounds: Ints, rng: np.random.Generator) -> Ints:
        """The actions of pairs that follow the model, one pair after another, indexed [round, player]."""

    def fit(self, datasets: Sequence[Dataset]) -> None:
        if not self._should_fit:
            return
        for key, positions in by_game(datasets).items():
            self._models[key] = self.fitted([datasets[position] for position in positions])

    def play(self, game: StageGame, rounds: Ints, rng: np.random.Generator) -> Ints:
        if game.key not in self._models:
            self._models[game.key] = self.default(game)
        return self.simulate(self._models[game.key], game, rounds, rng)
