"""The changes that built-in entrants have had since a release. A run that began before one resumes with a note.

Whenever a built-in entrant comes to give other results for the same options, add a `Change` at the end of `CHANGES`.
Never remove or reorder one, since a run stores how many of an entrant's changes it has seen: its *revision*.
"""

from collections.abc import Mapping
from typing import NamedTuple


class Change(NamedTuple):
    entrant: str
    """Its role and name. An agent's change also counts where it enters a tournament as `learner:NAME`."""
    sentence: str
    new_option: tuple[str, str] | None = None
    """If the change is a new option whose default differs from the old behaviour: its name, and the old value."""


CHANGES = (
    Change("solver gambit-gnm", "It tries up to 100 rays, where it tried one.", new_option=("rays", "1")),
    Change("solver gambit-ipa", "It tries up to 100 rays, where it tried one.", new_option=("rays", "1")),
    Change("solver gambit-logit", "It is given the run's tolerance, where it used Gambit's default."),
    Change("solver gambit-simpdiv", "It is given the run's tolerance, where it used Gambit's default."),
    Change(
        "solver govindan-wilson",
        "On a large compact game it uses the structure, where it used the table.",
        new_option=("table", "True"),
    ),
    Change(
        "solver gambit-gnm",
        "On a large compact game it gets the action graph, where it got the table.",
        new_option=("table", "True"),
    ),
    Change("solver auto", "On a polymatrix game, or any large compact game, it uses the structure."),
)


def changes_of(role: str, built_in: str) -> list[Change]:
    """Those of one entrant, with the earliest first.

    Examples
    --------
    >>> changes_of("solver", "gambit-gnm")[0].sentence
    'It tries up to 100 rays, where it tried one.'
    """
    namespace, _, name = built_in.rpartition(":")
    if namespace == "learner":
        role = "agent"
    elif role == "stand-in":
        role = "emulator"
    return [change for change in CHANGES if change.entrant == f"{role} {name}"]


def keeps_old_behaviour(change: Change, options: Mapping[str, str]) -> bool:
    """Whether these options undo the change."""
    return change.new_option is not None and change.new_option in options.items()
