"""Whose fault a failed match was, which the column `at_fault` says."""

import collections
from typing import TYPE_CHECKING, Literal

from gamut.learners.errors import SEAT_NAMES

if TYPE_CHECKING:
    import pandas

AtFault = Literal["row", "col", "either", "neither"]
"""It is "either" if two users' agents ran out of time together, say, and "neither" if the game could not be made."""
SEATS: tuple[AtFault, AtFault] = ("row", "col")


def failing_agents(table: "pandas.DataFrame") -> list[str]:
    """The agents that are known to have failed, and then the likeliest suspects until each failure has one."""
    return _blamed(table[table["status"] != "unsupported"])


def unsupported_agents(table: "pandas.DataFrame") -> list[str]:
    """The agents that could not play some game."""
    return _blamed(table[table["status"] == "unsupported"])


def _blamed(table: "pandas.DataFrame") -> list[str]:
    unexplained = [suspects for suspects in _suspects_by_failure(table) if suspects]
    blamed = {agent for suspects in unexplained if len(suspects) == 1 for agent in suspects}
    while unexplained := [suspects for suspects in unexplained if not suspects & blamed]:
        counts = collections.Counter(agent for suspects in unexplained for agent in suspects)
        most = max(counts.values())
        blamed |= {agent for agent, count in counts.items() if count == most}
    return sorted(blamed)


def _suspects_by_failure(table: "pandas.DataFrame") -> list[set[str]]:
    failed = table[table["status"] != "played"].reindex(columns=["row_agent", "col_agent", "at_fault", "detail"])
    found = []
    for row_agent, col_agent, at_fault, detail in failed.itertuples(index=False):
        suspects = {"row": {row_agent}, "col": {col_agent}, "either": {row_agent, col_agent}, "neither": set()}
        found.append(suspects[at_fault if at_fault in suspects else _at_fault_in_layout_1(str(detail))])
    return found


def _at_fault_in_layout_1(detail: str) -> AtFault:
    """Those rows have no such column, but their details name an agent that raised."""
    for seat, name in zip(SEATS, SEAT_NAMES, strict=True):
        if detail.startswith(name):
            return seat
    return "either"
