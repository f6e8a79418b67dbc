"""The built-in solvers. A module here is found without being listed, and imports its library only when it loads."""

import math
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from gamut.analysis.profiles import split_by_player
from gamut.analysis.regret import quick_regret
from gamut.core.arrays import Floats
from gamut.core.limits import DEFAULT_SIZE_LIMIT, count_text
from gamut.core.parameters import Bool, Parameter
from gamut.core.registry import Registry
from gamut.games.contents import Contents
from gamut.games.models.layout import table_size
from gamut.games.models.polymatrix import Polymatrix
from gamut.solvers.compact_game import CompactGame
from gamut.solvers.concepts import Concept

UNLIMITED = 2**62
"""A budget of steps that is never reached, and that still fits a kernel's integers."""
MOST_ACTIONS = math.isqrt(DEFAULT_SIZE_LIMIT)
"""Of all players together, for a solver that keeps a matrix with a row and a column for each."""
LINEAR_PROGRAM = "linear program"
BEST_RESPONSES = "best responses"
ON_COMPACT = " on a compact game"
TABLE = Bool("table", "use a large compact game's table, and not its structure", default=False)
FIRST_ANSWERS_CHECKED = 100
"""In an anytime run, so many of a solver's answers are all checked. After those, only some are."""

_FIRST_BUDGET = 1000
_BUDGET_GROWTH = 1.5
_LAST_GROWING_TURN = 70
"""The budget stops growing here, so that it always fits a kernel's integers."""

SolverOptions = Mapping[str, bool | int | float]


class Unsupported(Exception):
    """A solver does not take this game. The message says why, as a row's `detail` does."""


class Problem(NamedTuple):
    """What a solver is given."""

    table: Floats | None
    """None if the solver said that it needs none. Read it as `payoffs`."""
    seed: int
    tolerance: float
    """The most regret that an answer may have."""
    options: SolverOptions
    """A value for each of the solver's `params`."""
    require_warm: Callable[[str], None] = lambda method: None
    """Call it with another solver's name, LINEAR_PROGRAM or BEST_RESPONSES, before using that.

    If that must first be compiled or imported, it raises. The solve then starts again, with its clock at 0.
    """
    compact: CompactGame | None = None
    """None if the game has no structure. Read it as `compact_game`."""
    original: Floats | None = None
    """The table before it was scaled, if that differs. Read it as `original_payoffs`."""
    concept: Concept = "nash"
    folder: str = ""
    """For the files of a solver that is a program."""
    is_cancelled: Callable[[], bool] = lambda: False
    """For a solve in a thread, which nothing else can stop. It is asked between paths."""

    @property
    def payoffs(self) -> Floats:
        """The table in C order, with each player's scaled to 0..1, which keeps the equilibria."""
        assert self.table is not None
        return self.table

    @property
    def original_payoffs(self) -> Floats:
        """The table in the game's own units, for welfare, and for ties that scaling would break."""
        return self.payoffs if self.original is None else self.original

    @property
    def compact_game(self) -> CompactGame:
        assert self.compact is not None
        return self.compact

    @property
    def actions(self) -> tuple[int, ...]:
        return self.compact.model.actions if self.compact else tuple(self.payoffs.shape[1:])

    @property
    def is_polymatrix(self) -> bool:
        return self.compact is not None and isinstance(self.compact.model, Polymatrix)

    def regret(self, profile: Sequence[Floats]) -> float:
        """The quick check for a solver's own loop."""
        return self.compact_game.regret(profile) if self.table is None else quick_regret(self.payoffs, profile)

    def prepare_terms(self) -> None:
        """Convert the compact game for the kernels now, so that this is not timed."""
        _ = self.compact_game.terms

    @property
    def target_regret(self) -> float:
        """The regret that our solvers aim for, which leaves the verifier room for its own rounding."""
        return 0.9 * self.tolerance

    def split(self, vector: Floats) -> list[Floats]:
        return split_by_player(vector, self.actions)

    def rays(self) -> Callable[[], Floats]:
        """A source of random unit vectors. With one seed, every solver gets the same ones."""
        rng = np.random.default_rng(self.seed)

        def next_ray() -> Floats:
            ray = rng.random(sum(self.actions))
            return ray / np.linalg.norm(ray)

        return next_ray


class Answer(NamedTuple):
    """What a solver returns. It has not been verified yet."""

    profile: Any
    """One mixed strategy for each player, or None if the solver gave up. For another concept, it is a list of such
    profiles or a distribution. A user's solver may return anything."""
    steps: int | None = None
    detail: str = ""
    reported_seconds: float | None = None
    """The solving time that a program states itself. It is only recorded: the cap goes by what we measure."""
    is_wrong: bool = False
    """Whether it has no profile because the solver gave something else, as the detail says."""


class Progress(NamedTuple):
    """One of the answers of a built-in solver that goes on improving."""

    probabilities: Floats
    """Those of all the players' actions, in one vector."""
    regret: float
    """By the solver's own reckoning, which is never recorded."""
    steps: int
    detail: str = ""


class Loaded(NamedTuple):
    """A solver that is ready to start on one problem."""

    solve: Callable[[], Answer]
    """The part that is timed."""
    start: str = ""
    """The ray, starting profile or label, for the record."""
    untimed_seconds: Callable[[], float] = lambda: 0.0
    """How much of the CPU time so far went into making the game after all."""
    progress: Callable[[], Iterator[Progress | None]] | None = None
    """What an anytime run calls in place of `solve`, for a built-in solver. None is only a chance to stop it."""
    printed_answers: Callable[[], Generator[Iterator[Answer], None, None]] | None = None
    """The same for a program. A batch has the answers that were read together. Use it up before asking for the next."""


class Conditions(NamedTuple):
    """What a solver may know besides its game."""

    seed: int
    tolerance: float
    cap: float
    """The CPU seconds that are left for it."""
    concept: Concept = "nash"


Load = Callable[[Problem], Loaded]
NeedsTable = Callable[[Contents, SolverOptions], bool]
"""Whether a solver is to be given this game's table. It may raise `Unsupported`."""


def _always(game: Contents, options: SolverOptions) -> bool:
    return True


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
    needs_table: NeedsTable = _always
    concepts: Sequence[Concept] = ("nash",)
    program: str = ""
    """The package's program that it runs, if the package is not Python's."""


SOLVERS: Registry[SolverDeclaration] = Registry("solver", __name__)


def solver(
    name: str,
    package: str,
    *,
    two_players: bool = False,
    params: Sequence[Parameter] = (),
    needs_table: NeedsTable = _always,
    concepts: Sequence[Concept] = ("nash",),
    program: str = "",
) -> Callable[[Load], Load]:
    """Register the decorated function as a solver's `load`. The arguments are the fields of `SolverDeclaration`."""

    def declare(load: Load) -> Load:
        SOLVERS.add(name, SolverDeclaration(name, load, package, two_players, params, needs_table, concepts, program))
        return load

    return declare


def require_table(game: Contents, needer: str) -> None:
    if not game.has_payoff_array:
        size = count_text(table_size(game.model.actions))
        raise Unsupported(f"{needer} needs the payoff table, which with {size} numbers is too large to build")


def require_square_fits(problem: Problem) -> None:
    if (total := sum(problem.actions)) > MOST_ACTIONS:
        raise Unsupported(f"this solver takes {MOST_ACTIONS:,} actions in all, not {total:,}; auto takes more")


def on_compact(method: str) -> str:
    """What `require_warm` calls a solver's kernels for compact games, which are compiled apart."""
    return method + ON_COMPACT


def turn_budget(turn: int) -> int:
    """The steps that a method gets in this turn, where several take turns."""
    return int(_FIRST_BUDGET * _BUDGET_GROWTH ** min(turn, _LAST_GROWING_TURN))


def ray_text(ray: Floats) -> str:
    """A ray as `Loaded.start` records it, with every digit."""
    return "ray " + " ".join(repr(entry) for entry in ray.tolist())
