"""Any solver that can be asked for, as plain data that a worker can load."""

import copy
import functools
import inspect
import shutil
from collections.abc import Callable
from typing import Any

from gamut.analysis.tolerance import unit_scaled
from gamut.core.errors import GamutError, listing, require
from gamut.core.extras import require_installed
from gamut.core.spelling import option
from gamut.core.version import VERSION
from gamut.execution.entrants import Entrant, entrant_of
from gamut.execution.environment import package_version
from gamut.execution.user_code import load, seed_globals
from gamut.games.game import Game, contents, detached
from gamut.games.models.compact import CompactModel
from gamut.solvers.algorithms import (
    SOLVERS,
    Answer,
    Conditions,
    Loaded,
    Problem,
    SolverDeclaration,
    SolverOptions,
    on_compact,
    require_table,
)
from gamut.solvers.compact_game import CompactGame
from gamut.solvers.concepts import Concept
from gamut.solvers.programs import load_program
from gamut.solvers.warming import require_warm, warm_up


def solver_for(given: object, local: bool = True, concept: Concept = "nash") -> Entrant:
    """From NAME, NAME:option=value, module:function, cmd:PROGRAM, or a function."""
    entrant = entrant_of(given, "solver", SOLVERS, programs=True, local=local)
    if entrant.built_in:
        _require_concept(SOLVERS[entrant.built_in], concept)
    if entrant.built_in and local:
        _require_its_package(SOLVERS[entrant.built_in])
    return entrant


def _require_concept(declared: SolverDeclaration, concept: Concept) -> None:
    if concept in declared.concepts:
        return
    cure = f"Benchmark it with that {option('concept')}."
    if concept != "nash":
        fitting = [name for name, other in SOLVERS.entries().items() if concept in other.concepts]
        cure = f"Use {listing(fitting, 'or')}."
    raise GamutError(f"{declared.name} is for the concept {listing(declared.concepts, 'or')}, not {concept}. {cure}")


def _require_its_package(declared: SolverDeclaration) -> None:
    if declared.program:
        cure = f"Install {declared.package}, from Debian or conda-forge."
        require(shutil.which(declared.program), f"The program {declared.program} is not on the PATH. {cure}")
    else:
        require_installed(declared.name, declared.package)


def version_of(entrant: Entrant) -> str | None:
    """The package that a built-in solver comes from, with its version if it is Python's."""
    if entrant.built_in is None:
        return None
    declared = SOLVERS[entrant.built_in]
    if declared.program:
        return declared.package
    is_our_own = declared.package in ("numba", "numpy")
    return f"gamut-games {VERSION}" if is_our_own else f"{declared.package} {package_version(declared.package)}"


def why_not_taken(entrant: Entrant, players: int, concept: Concept) -> str:
    """Empty if a game of so many players is for this solver."""
    if players == 2:
        return ""
    if concept == "all-nash":
        return f"a list of all equilibria can be verified for two players, not {players}"
    is_for_two = entrant.built_in and SOLVERS[entrant.built_in].two_players
    return f"this solver is for two players, not {players}" if is_for_two else ""


def load_entrant(entrant: Entrant, game: Game, conditions: Conditions, folder: str) -> Loaded:
    """In a worker: do all that is not timed. `folder` is for a program's files."""
    if entrant.built_in:
        problem = problem_for(entrant.built_in, game, conditions.seed, conditions.tolerance, dict(entrant.options))
        warm_up(on_compact(entrant.built_in) if problem.table is None else entrant.built_in)
        problem = problem._replace(require_warm=require_warm, concept=conditions.concept, folder=folder)
        return SOLVERS[entrant.built_in].load(problem)
    if entrant.code is None:
        return load_program(entrant.program or (), game, conditions, folder)

    function = _with_conditions(load(entrant.code), conditions)
    # Nothing that the function does to its copy can reach the game on which its answer is verified.
    own_game = detached(game)
    held = contents(own_game)
    if isinstance(held.model, CompactModel):
        held.model = copy.deepcopy(held.model)
    seed_globals(conditions.seed)
    if held.stays_compact:
        return Loaded(lambda: Answer(function(own_game)), untimed_seconds=lambda: held.seconds_for_table)
    held.table()
    return Loaded(lambda: Answer(function(own_game)))


def _with_conditions(function: Callable[..., Any], conditions: Conditions) -> Callable[[Game], Any]:
    """Only a parameter with no default is filled in, so a solver that has a `tolerance` of its own keeps it.

    A decorator is not looked through, since it may supply that parameter itself.
    """
    try:
        _, *parameters = inspect.signature(function, follow_wrapped=False).parameters.values()
    except (TypeError, ValueError):  # It has no parameters, or they cannot be seen.
        return function
    required = {parameter.name for parameter in parameters if parameter.default is parameter.empty}
    known = {"cap": conditions.cap, "tolerance": conditions.tolerance, "concept": conditions.concept}
    return functools.partial(function, **{name: value for name, value in known.items() if name in required})


def problem_for(name: str, game: Game, seed: int, tolerance: float, options: SolverOptions) -> Problem:
    """The game in the forms that this built-in solver takes."""
    held = contents(game)
    table = original = None
    if SOLVERS[name].needs_table(held, options):
        require_table(held, "this solver")
        table, original = unit_scaled(game.payoffs), game.payoffs
    compact = CompactGame.of_contents(held) if isinstance(held.without_rounding.model, CompactModel) else None
    return Problem(table, seed, tolerance, options, compact=compact, original=original)
