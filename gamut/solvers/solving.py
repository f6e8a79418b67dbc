"""Solving one game."""

import warnings

from gamut.analysis.gains import Gains
from gamut.core.checks import checked_seed
from gamut.core.errors import GamutWarning, require
from gamut.games.game import Game
from gamut.solvers.options import DEFAULT_SOLVER, DEFAULT_TOLERANCE, Dominance, SolveOptions
from gamut.solvers.shortcuts import shortcut
from gamut.solvers.solution import Solution, Solver


def solve(
    game: Game,
    solver: str | Solver = DEFAULT_SOLVER,
    cap: float = 60,
    *,
    tolerance: float = DEFAULT_TOLERANCE,
    dominance: Dominance = "none",
    memory: float | None = None,
    seed: int = 0,
    debug: bool = False,
) -> Solution:
    """Find one Nash equilibrium, and verify it.

    A solver that fails raises nothing: check that the result's `status` is "solved".

    Parameters
    ----------
    game : Game
        The game to solve.
    solver : str or callable
        A built-in solver's name, "module:function", "cmd:PROGRAM {nfg}", or a `Solver`. Where outliers such as a huge
        penalty set the payoff range, the default one goes on until the gain is negligible beside the other payoffs.
    cap : float
        The most CPU seconds to spend. Compiling does not count.
    tolerance : float
        The largest regret that counts as solved, as a share of the payoff range.
    dominance : {"none", "strict", "weak"}
        Which dominated actions to remove first.
    memory : float, optional
        The most megabytes that the solver's processes may use.
    seed : int
        The seed of random rays.
    debug : bool
        Run the solver in this process, with no limits. A debugger then works, and the solver's exceptions are raised.

    Returns
    -------
    Solution

    Warns
    -----
    GamutWarning
        If a player gains more by deviating than the tolerance's share of the payoffs at stake.

    Examples
    --------
    >>> import gamut
    >>> solution = gamut.solve(gamut.Game([[[3, 0], [5, 1]], [[3, 5], [0, 1]]]))
    >>> solution.status, solution.profile, solution.gain
    ('solved', (array([0., 1.]), array([0., 1.])), 0.0)
    """
    options = SolveOptions(cap=cap, tolerance=tolerance, memory=memory, dominance=dominance)
    require(isinstance(game, Game), "solve takes a Game. Use gamut.read(path), or gamut.Game(array).")
    seed = checked_seed(seed)
    is_default = solver == DEFAULT_SOLVER
    answer = shortcut(game, options, seed) if is_default else None
    if answer is None:
        from gamut.solvers.in_worker import solve_in_worker  # Importing it takes longer than most shortcuts.

        answer = solve_in_worker(game, solver, options, seed, debug)
    solution, gains = answer
    if gains and gains.share_of_stakes > options.tolerance:
        warnings.warn(_gain_warning(solution, gains, is_default), GamutWarning, stacklevel=2)
    return solution


def _gain_warning(solution: Solution, gains: Gains, is_default: bool) -> str:
    message = f"A player gains {gains.gain:.3g} by deviating, which is not negligible beside the payoffs at stake."
    if solution.status != "solved":
        return message
    cure = "Try a higher cap, or another seed." if is_default else f"Try the solver {DEFAULT_SOLVER}, which goes on."
    return f"{message} The answer counts as solved only because outliers set the payoff range. {cure}"
