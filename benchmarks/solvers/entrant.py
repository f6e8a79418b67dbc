"""Any solver that can be asked for, as plain data that a worker can load."""

import functools
import random
from typing import Any, NamedTuple

import numpy as np

from gamut.analysis.tolerance import unit_scaled
from gamut.benchmarks.runs.entrants import UserCode, load, read_options, user_code
from gamut.benchmarks.runs.environment import package_version
from gamut.benchmarks.solvers.algorithms import SOLVERS, Answer, Loaded, Problem
from gamut.benchmarks.solvers.programs import load_program, split_command
from gamut.core.errors import GamutError, did_you_mean
from gamut.core.extras import require_installed
from gamut.core.game import Game, detached
from gamut.core.version import VERSION


class Entrant(NamedTuple):
    """One of: a built-in solver's name with its options; the user's function; a program's words."""

    built_in: str | None = None
    options: tuple[tuple[str, Any], ...] = ()
    code: UserCode | None = None
    program: tuple[str, ...] | None = None

    @property
    def definition(self) -> str:
        """What must stay the same for as long as a run's folder uses this solver's label."""
        if self.built_in:
            return " ".join([self.built_in, *(f"{name}={value}" for name, value in self.options)])
        return self.code.checksum if self.code else " ".join(self.program or ())

    @property
    def version(self) -> str | None:
        if self.built_in is None:
            return None
        package = SOLVERS[self.built_in].package
        return f"gamut-games {VERSION}" if package == "numba" else f"{package} {package_version(package)}"

    def takes(self, players: int) -> bool:
        return players == 2 or not (self.built_in and SOLVERS[self.built_in].two_players)


def entrant_for(given: object, local: bool = True) -> Entrant:
    """From NAME, NAME:option=value, module:function, cmd:PROGRAM, or a function."""
    if isinstance(given, str):
        name, colon, rest = given.partition(":")
        if name == "cmd" and colon:
            return Entrant(program=split_command(rest, local))
        if name in SOLVERS:
            if local:
                require_installed(name, SOLVERS[name].package)
            return Entrant(name, tuple(read_options(name, rest, SOLVERS[name].params).items()))
        if not colon or "=" in rest:
            hint = did_you_mean(name, SOLVERS.names()) or " Use one of 'gamut list solvers', module:function or cmd:..."
            raise GamutError(f"There is no solver named {name!r}.{hint}")
    return Entrant(code=user_code(given, "solver"))


@functools.cache
def _warm_up(name: str) -> None:
    """Solve a small game once, so that no import, compilation or cache load falls into a timing."""
    declared = SOLVERS[name]
    for other in declared.uses:
        _warm_up(other)
    pennies = np.array([[[1.0, 0.0], [0.0, 1.0]], [[0.0, 1.0], [1.0, 0.0]]])
    declared.load(Problem(pennies, 0, 1e-6, {param.name: param.default for param in declared.params})).solve()


def load_entrant(entrant: Entrant, game: Game, seed: int, tolerance: float, folder: str) -> Loaded:
    """In a worker: do all that is not timed. `folder` is for a program's files."""
    if entrant.built_in:
        _warm_up(entrant.built_in)
        return SOLVERS[entrant.built_in].load(
            Problem(unit_scaled(game.payoffs), seed, tolerance, dict(entrant.options))
        )
    if entrant.code is None:
        return load_program(entrant.program or (), game, folder)
    # A copy, so that nothing the function does can reach the game on which its answer is verified.
    function, own = load(entrant.code), detached(game)
    random.seed(seed)
    np.random.seed(seed % 2**32)
    return Loaded(lambda: Answer(function(own)))
