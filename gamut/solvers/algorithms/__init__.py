"""The built-in solvers. A module here is found without being listed, and imports its library only when it loads."""

import itertools
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from gamut.core.arrays import Floats
from gamut.core.parameters import Parameter
from gamut.core.registry import Registry


class Problem(NamedTuple):
    payoffs: Floats
    """C-ordered, with each player's scaled to 0..1: that keeps the equilibria, and several solvers need it."""
    seed: int
    tolerance: float
    options: dict[str, Any]

    @property
    def actions(self) -> tuple[int, ...]:
        return tuple(self.payoffs.shape[1:])

    def split(self, vector: Floats) -> list[Floats]:
        """One number for each action of each player, cut into the players' parts."""
        ends = list(itertools.accumulate(self.actions))
        return [vector[end - count : end] for end, count in zip(ends, self.actions, strict=True)]

    def rays(self) -> "Callable[[], Floats]":
        """A source of random unit vectors. With one seed, every solver gets the same ones."""
        rng = np.random.default_rng(self.seed)

        def draw() -> Floats:
            ray = rng.random(sum(self.actions))
            return ray / np.linalg.norm(ray)

        return draw


class Answer(NamedTuple):
    profile: Any
    """One probability vector a player, or None if the solver gave up."""
    steps: int | None = None
    detail: str = ""


class Loaded(NamedTuple):
    solve: Callable[[], Answer]
    """The part that is timed."""
    start: str = ""
    """The ray, start or label, for the record."""


Load = Callable[[Problem], Loaded]


class Solver(NamedTuple):
    """`load` does the work that is not timed. Its docstring is the help."""

    name: str
    load: Load
    package: str
    two_players: bool = False
    params: Sequence[Parameter] = ()
    uses: Sequence[str] = ()
    """Other solvers that it may call, and that must be warmed up with it."""


SOLVERS: Registry[Solver] = Registry("solver", __name__)


def solver(name: str, package: str, **options: Any) -> Callable[[Load], Load]:
    def declare(load: Load) -> Load:
        SOLVERS.add(name, Solver(name, load, package, **options))
        return load

    return declare


def ray_text(ray: Floats) -> str:
    return "ray " + " ".join(map(repr, ray.tolist()))
