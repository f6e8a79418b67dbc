"""Whether two payoff models are defined by the same numbers and the same code."""

import functools
from types import FunctionType

import numpy as np

from gamut.games.models import Model

_SCALARS = (int, float, str, bytes, range, np.generic)


def have_same_definition(ours: Model, theirs: Model, *, same_parameters: bool) -> bool:
    """True proves that two models of one size have the same payoffs. False proves nothing.

    A formula often refers to its game's parameters, which may have been spelt in different ways. So the caller, who
    has them in a standard form, says whether they are the same.
    """
    if type(ours) is not type(theirs):
        return False
    return _Matcher(same_parameters).same(ours.definition(), theirs.definition())


class _Matcher:
    """Compares values of the few types whose meaning lies open. Anything else matches only itself."""

    def __init__(self, same_parameters: bool) -> None:
        self._same_parameters = same_parameters
        self._functions_met: set[tuple[FunctionType, FunctionType]] = set()

    def same(self, ours: object, theirs: object) -> bool:
        if ours is theirs:
            return True
        if type(ours) is not type(theirs):
            return False
        if isinstance(ours, _SCALARS):
            return bool(ours == theirs)
        if type(ours) is np.ndarray and isinstance(theirs, np.ndarray):
            return ours.dtype == theirs.dtype and ours.dtype.kind != "O" and np.array_equal(ours, theirs)
        if isinstance(ours, (list, tuple)) and isinstance(theirs, (list, tuple)):
            return len(ours) == len(theirs) and all(map(self.same, ours, theirs))
        if type(ours) is dict and isinstance(theirs, dict):
            return self.same(list(ours.items()), list(theirs.items()))
        if _is_game_settings(ours) and _is_game_settings(theirs):
            return self._same_parameters
        if isinstance(ours, FunctionType) and isinstance(theirs, FunctionType):
            return self._same_function(ours, theirs)
        if isinstance(ours, functools.partial) and isinstance(theirs, functools.partial):
            return self.same((ours.func, ours.args, ours.keywords), (theirs.func, theirs.args, theirs.keywords))
        return False

    def _same_function(self, ours: FunctionType, theirs: FunctionType) -> bool:
        if ours.__code__ is not theirs.__code__ or ours.__globals__ is not theirs.__globals__:
            return False
        if (ours, theirs) in self._functions_met:
            return True  # A function may refer to itself. The first meeting decides.
        self._functions_met.add((ours, theirs))
        return self.same(_bound_values(ours), _bound_values(theirs))


def _is_game_settings(value: object) -> bool:
    """Whether this is the `p` that a generator was given, whose class lies in a higher layer."""
    return isinstance(value, dict) and hasattr(value, "stream") and hasattr(value, "actions")


def _bound_values(function: FunctionType) -> list[object]:
    """What tells apart two functions that one `def` or `lambda` made."""
    values: list[object] = [function.__defaults__, function.__kwdefaults__, vars(function)]
    for cell in function.__closure__ or ():
        try:
            values.append([cell.cell_contents])
        except ValueError:
            values.append([])  # The variable was never assigned.
    return values
