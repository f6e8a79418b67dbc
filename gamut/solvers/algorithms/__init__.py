"""The built-in solvers. A module here is found without being listed, and imports its library only when it loads."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Floats
from gamut.core.parameters import Parameter
from gamut.core.registry import Registry

UNLIMITED = 2**62
"""A budget of steps that is never reached, and that still fits a kernel's integers."""
LINEAR_PROGRAM = "linear program"


class Problem(NamedTuple):
    """What a solver is given."""

    payoffs: Floats
    """In C order, with each player's scaled to 0..1. That keeps the equilibria, and several solvers need it."""
    seed: int
    tolerance: float
    """The most regret that an answer may have."""
    options: Mapping[str, bool | int | float]
    """A value for each of the solver's `params`."""
    require_warm: Callable[[str], None] = lambda method: None
    """Call it with another solver's name, or LINEAR_PROGRAM, before using that.

    If that must first be compiled or imported, it raises. The solve then starts again, with its clock at 0.
    """

    @property
    def actions(self) -> tuple[int, ...]:
        return tuple(self.payoffs.shape[1:])

    @property
    def target_regret(self) -> float:
        """The regret that our solvers aim for, which leaves the verifier room for its own rounding."""
        return 0.9 * self.tolerance

    def split(self, vector: Floats) -> list[Floats]:
        """Cut a vector with a number for every action of every player into one view for each player."""
        actions = self.actions
        ends = itertools.accumulate(actions)
        return [vector[end - count : end] for end, count in zip(ends, actions, strict=True)]

    def rays(self) -> Callable[[], Floats]:
        """A source of random unit vectors. With one seed, every solver gets the same ones."""
        rng = np.random.default_rng(self.seed)

        def next_ray() -> Floats:
            ray = rng.random(sum(self.actions))
            return ray / np.linalg.norm(ray)

        return next_ray


class Answer(NamedTuple):
    """What a solver returns. It has not been verified yet."""

    profile: list[Floats] | None
    """One mixed strategy for each player, or None if the solver gave up. A user's solver may return anything."""
    steps: int | None = None
    detail: str = ""
    reported_seconds: float | None = None
    """The solving time that a program states itself. It is only recorded: the cap goes by what we measure."""


class Loaded(NamedTuple):
    """A solver that is ready to start on one problem."""

    solve: Callable[[], Answer]
    """The part that is timed."""
    start: str = ""
    """The ray, starting profile or label, for the record."""


Load = Callable[[Problem], Loaded]


class SolverDeclaration(NamedTuple):
    """A built-in solver, as `solver` registers it."""

    name: str
    load: Load
    """Does the work that is not timed. Its docstring is the solver's help."""
    package: str
    """The package that must be installed."""
    two_players: bool = False
    """Whether it takes two-player games only."""
    params: Sequence[Parameter] = ()


SOLVERS: Registry[SolverDeclaration] = Registry("solver", __name__)


def solver(
    name: str, package: str, *, two_players: bool = False, params: Sequence[Parameter] = ()
) -> Callable[[Load], Load]:
    """Register the decorated function as a solver's `load`. The arguments are the fields of `SolverDeclaration`."""

    def declare(load: Load) -> Load:
        SOLVERS.add(name, SolverDeclaration(name, load, package, two_players, params))
        return load

    return declare


def ray_text(ray: Floats) -> str:
    """A ray as `Loaded.start` records it, with every digit."""
    return "ray " + " ".join(repr(entry) for entry in ray.tolist())
