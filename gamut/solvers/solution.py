"""What a user's solver is, and what a solve returns."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol, get_args

from gamut.core.arrays import Floats
from gamut.games.game import Game

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Status = Literal["solved", "timeout", "none", "wrong", "error", "crash", "memory", "unsupported"]
STATUSES: tuple[Status, ...] = get_args(Status)


class Solver(Protocol):
    """The type of your own solver, for `solve` and `bench_solvers`. Any function of this form will do.

    Examples
    --------
    >>> import gamut
    >>> def uniform(game):
    ...     return [[1 / count] * count for count in game.actions]
    >>> solver: gamut.Solver = uniform
    >>> gamut.solve(gamut.generate("RockPaperScissors"), solver).status
    'solved'
    """

    def __call__(self, game: Game, /) -> "Iterable[ArrayLike] | None":
        """Look for a Nash equilibrium.

        Parameters
        ----------
        game : Game
            A copy of the game to solve.

        Returns
        -------
        iterable of array_like, or None
            Each player's mixed strategy, or None to give up.
        """


class Solution(NamedTuple):
    """What `solve` returns.

    Attributes
    ----------
    status : str
        "solved"; or "timeout", "none", "wrong", "error", "crash", "memory" or "unsupported".
    profile : tuple of ndarray, or None
        Each player's mixed strategy. It is None unless the status is "solved".
    regret : float or None
        The most that any player gains by deviating, as a share of that player's payoff range.
    steps : int or None
        The solver's own count of its work, such as pivots.
    cpu_seconds : float or None
        The time that the solver took. After a timeout it is the cap.
    detail : str
        How the equilibrium was found, or why none was.

    Examples
    --------
    >>> import gamut
    >>> solution = gamut.solve(gamut.generate("MatchingPennies", seed=1), "lemke-howson")
    >>> isinstance(solution, gamut.Solution), solution.status
    (True, 'solved')
    >>> solution.profile
    (array([0.5, 0.5]), array([0.5, 0.5]))
    """

    status: Status
    profile: tuple[Floats, ...] | None = None
    regret: float | None = None
    steps: int | None = None
    cpu_seconds: float | None = None
    detail: str = ""
