"""Giving each solver or agent of a run the same colour in all of its figures."""

from collections.abc import Iterable
from typing import Literal

import pandas


def positions(table: pandas.DataFrame, kind: Literal["solver", "agent"], names: Iterable[str]) -> dict[str, int]:
    """Find the place of some solvers or agents among all those of their run.

    Parameters
    ----------
    table : pandas.DataFrame
        Rows of the run. Its ``attrs`` have a key such as ``"agent q"`` for each entrant, in the run's order.
    kind : {"solver", "agent"}
        What the names are.
    names : iterable of str
        The entrants that a figure shows. Those that the run does not know come last, in alphabetical order.

    Returns
    -------
    dict
        Each name's position, which picks its colour, marker and dashes. The names are in that order.

    Examples
    --------
    >>> table = pandas.DataFrame()
    >>> table.attrs = {"rounds": 100, "agent wolf": "wolf", "agent q": "q"}
    >>> positions(table, "agent", ["mine", "q"])
    {'q': 1, 'mine': 2}
    """
    shown = set(names)
    titles = (str(key).partition(" ") for key in table.attrs)
    entered = [label for role, _, label in titles if role == kind]
    everyone = entered + sorted(shown - set(entered))
    return {name: position for position, name in enumerate(everyone) if name in shown}
