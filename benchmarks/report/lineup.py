"""The order of the entrants, and the colour and marker that each keeps in every figure.

A table's `attrs` have a key such as "agent q" for each entrant of its run, even one whose rows have been dropped.
"""

import itertools
import zlib
from collections.abc import Iterable, Sequence

import pandas

from gamut.plotting.style import COLOURS

CHOSEN = "chosen entrants"
"""The key of `attrs` that lists the entrants that a report was asked for, in their order."""
FORMER_LABELS = "former labels"
"""The key of `attrs` that maps each renamed entrant to the label that its run gave it."""


def entered(table: pandas.DataFrame, role: str) -> list[str]:
    """The labels that the table's `attrs` have for a role, in the run's order."""
    titles = (str(key).partition(" ") for key in table.attrs)
    return [label for own_role, _, label in titles if own_role == role]


def former_label(table: pandas.DataFrame, name: str) -> str:
    """The label that an entrant had before it was renamed, if it was."""
    return str(table.attrs.get(FORMER_LABELS, {}).get(name, name))


def lineup(table: pandas.DataFrame, role: str, names: Iterable[str], defaults: Sequence[str]) -> dict[str, int]:
    """Put some entrants in order, and give each its style.

    Parameters
    ----------
    table : pandas.DataFrame
        Rows of a run.
    role : str
        What the names are, such as "solver".
    names : iterable of str
        The entrants that a figure shows. Those that the run does not know come last, in alphabetical order.
    defaults : sequence of str
        The experiment's default entrants, which have the first styles.

    Returns
    -------
    dict
        Each name's style, which picks its colour, marker and dashes. It follows from the label, so it is the same in
        every run, unless an earlier entrant of this run has taken it.

    Examples
    --------
    >>> table = pandas.DataFrame()
    >>> table.attrs = {"rounds": 100, "agent wolf": "wolf", "agent q": "q"}
    >>> lineup(table, "agent", ["mine", "q", "wolf"], defaults=["q", "wolf"])
    {'wolf': 1, 'q': 0, 'mine': 3}
    """
    shown = set(names)
    everyone = list(dict.fromkeys([*entered(table, role), *sorted(shown)]))
    styles: dict[str, int] = {}
    for name in sorted(everyone, key=lambda name: former_label(table, name) not in defaults):
        wishes = _wished_styles(former_label(table, name), defaults)
        styles[name] = next(style for style in wishes if style not in styles.values())
    order = dict.fromkeys([*table.attrs.get(CHOSEN, ()), *everyone])
    return {name: styles[name] for name in order if name in shown}


def _wished_styles(label: str, defaults: Sequence[str]) -> Iterable[int]:
    """Endless, with the first choice first."""
    own = [defaults.index(label)] if label in defaults else []
    spare = list(range(len(defaults), len(COLOURS)))
    start = zlib.crc32(label.encode(errors="replace")) % len(spare)
    return itertools.chain(own, spare[start:], spare[:start], itertools.count())
