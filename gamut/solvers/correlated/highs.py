"""One call of SciPy's linear programming, at its tightest tolerances."""

from typing import Any

from scipy.optimize import linprog

from gamut.analysis.maximin import TIGHTEST_TOLERANCES
from gamut.core.errors import Unfinished
from gamut.solvers.deadline import Deadline

_OUT_OF_TIME = 1


def linear_program(deadline: Deadline, **program: Any) -> Any:
    """The result of `linprog` for these keywords. Raises `Unfinished` unless it is optimal."""
    deadline.check()
    options: Any = {**TIGHTEST_TOLERANCES, "presolve": False, "time_limit": deadline.seconds_left}
    result = linprog(**program, options=options)
    if result.status == _OUT_OF_TIME:
        raise deadline.reached()
    if not result.success:
        raise Unfinished("rounding errors defeated the linear program")
    return result
