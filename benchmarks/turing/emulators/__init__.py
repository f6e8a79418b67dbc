"""The built-in emulators. A module in this folder is found without being listed."""

import abc
import math
from collections.abc import Callable, Collection, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from gamut.benchmarks.turing.datasets import Dataset, by_game
from gamut.benchmarks.turing.stage_game import GameKey, StageGame
from gamut.core.arrays import Ints
from gamut.core.parameters import Bool, Parameter, Real
from gamut.core.registry import Registry

Made = TypeVar("Made")
Model = TypeVar("Model")
Bounds = tuple[float, float]
UNBOUNDED = -math.inf, math.inf


class ModelForEachGame(abc.ABC, Generic[Model]):
    """An emulator that fits a model to each game of the training data, and uses a default model for any other game.

    It is like a user's emulator, except that `play` returns all groups' rounds in one array, as in `Dataset.actions`.
    """

    scope = "any game"
    """What it can play, in words."""
    bounds: Mapping[str, Bounds] = MappingProxyType({})
    """The range of each estimate that has one."""
    held: Collection[str] = ()
    """The options that the user set. Fitting leaves them as they are."""

    def __init__(self, fit: bool) -> None:
        self._should_fit = fit
        self._fitted: dict[GameKey, Model] = {}
        self._defaults: dict[GameKey, Model] = {}

    def can_play(self, game: StageGame) -> bool:
        return True

    @abc.abstractmethod
    def default(self, game: StageGame) -> Model:
        """The model of a game for which there is no training data."""

    @abc.abstractmethod
    def fitted(self, datasets: Sequence[Dataset]) -> Model:
        """The model of these data sets, which are all of one game."""

    @abc.abstractmethod
    def simulate(self, model: Model, game: StageGame, rounds: Ints, rng: np.random.Generator) -> Ints:
        """The actions of groups that follow the model, one group after another, indexed [round, player]."""

    @abc.abstractmethod
    def log_likelihood_under(self, model: Model, dataset: Dataset) -> float:
        """The logarithm of the model's probability of all the data set's choices."""

    @abc.abstractmethod
    def estimates_in(self, model: Model) -> dict[str, float]:
        """What fitting has chosen, by name."""

    def free_parameters_in(self, model: Model) -> int:
        return len(self.estimates_in(model))

    def _model(self, game: StageGame) -> Model:
        if game.key in self._fitted:
            return self._fitted[game.key]
        if game.key not in self._defaults:
            self._defaults[game.key] = self.default(game)
        return self._defaults[game.key]

    def fit(self, datasets: Sequence[Dataset]) -> None:
        if not self._should_fit:
            return
        for key, positions in by_game(datasets).items():
            self._fitted[key] = self.fitted([datasets[position] for position in positions])

    def play(self, game: StageGame, rounds: Ints, rng: np.random.Generator) -> Ints:
        return self.simulate(self._model(game), game, rounds, rng)

    def log_likelihood(self, dataset: Dataset) -> float:
        return self.log_likelihood_under(self._model(dataset.game), dataset)

    def estimates(self, game: StageGame) -> dict[str, float]:
        return self.estimates_in(self._fitted[game.key]) if game.key in self._fitted else {}

    def free_parameters(self, game: StageGame) -> int:
        return self.free_parameters_in(self._fitted[game.key]) if game.key in self._fitted else 0


class Declared(NamedTuple, Generic[Made]):
    """A built-in emulator or detector, as its registry holds it."""

    make: Callable[..., Made]
    """Takes a keyword for each of the `params`. Its docstring is what `gamut list` shows."""
    params: Sequence[Parameter] = ()


EmulatorFactory = TypeVar("EmulatorFactory", bound=Callable[..., ModelForEachGame[Any]])
EMULATORS: Registry[Declared[ModelForEachGame[Any]]] = Registry("emulator", __name__)


def emulator(name: str, *params: Parameter) -> Callable[[EmulatorFactory], EmulatorFactory]:
    """Register the decorated class or function as the emulator of that name, with these options."""

    def declare(make: EmulatorFactory) -> EmulatorFactory:
        EMULATORS.add(name, Declared(make, params))
        return make

    return declare


def fit_option(*, default: bool) -> Bool:
    """The option `fit`, which every `ModelForEachGame` takes."""
    return Bool("fit", "fit it to each game's training sessions", default=default)


def bounds_of(params: Sequence[Real]) -> dict[str, Bounds]:
    return {param.name: (param.low, param.high) for param in params}
