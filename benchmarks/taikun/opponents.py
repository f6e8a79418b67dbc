"""The adversaries of a Taikun run's rows, in a report's order and under its names. Their scenarios are the entrants."""

from typing import NamedTuple

import pandas

from gamut.benchmarks.report.identity import warn_of_repeats
from gamut.benchmarks.report.lineup import CHOSEN, former_label
from gamut.benchmarks.taikun.published import TABLE_1, was_retrained
from gamut.benchmarks.taikun.settings import GULLIBLE, PENALTIES, SCENARIOS, Adversary
from gamut.core.errors import GamutError, require


class Opponent(NamedTuple):
    """An adversary, as a report shows it."""

    adversary: Adversary
    scenario_name: str
    rows: pandas.DataFrame

    @property
    def name(self) -> str:
        if self.adversary.penalty == "none":
            return self.scenario_name
        return f"{self.scenario_name} ({self.adversary.penalty})"

    @property
    def style(self) -> int:
        return SCENARIOS.index(self.adversary.scenario)

    def tests(self, retrained: bool) -> pandas.DataFrame:
        """Those of a trader that was trained against it, or else against the baseline. Each is one seed's."""
        return self.rows[self.rows["retrained"] == retrained]

    def tests_after_training(self) -> pandas.DataFrame:
        """With the trader trained against it. Against the baseline that is the first training, and not a retraining."""
        return self.tests(retrained=self.adversary != GULLIBLE)

    def tests_as_published(self) -> pandas.DataFrame:
        """With the trader trained as it was for the paper's Table 1."""
        return self.tests(was_retrained(self.adversary))


def row_key(table: pandas.DataFrame) -> pandas.DataFrame:
    """What no two rows may share."""
    return table[["scenario", "penalty", "retrained", "seed"]]


def opponents(table: pandas.DataFrame) -> list[Opponent]:
    """Those that have rows, by penalty and then by scenario."""
    require({"scenario", "agent_wins"} <= set(table.columns), "This needs the rows of a Taikun run.")
    warn_of_repeats(row_key(table))
    known: dict[tuple[str, str], Adversary] = {adversary: adversary for adversary in TABLE_1}
    found = []
    for (name, penalty), rows in table.groupby(["scenario", "penalty"], observed=True):
        adversary = known.get((former_label(table, str(name)), str(penalty)))
        if adversary is None:
            raise GamutError(f"Taikun has no scenario {name} with the penalty {penalty}. Correct those rows.")
        found.append(Opponent(adversary, str(name), rows))

    chosen = list(table.attrs.get(CHOSEN, ()))

    def place(opponent: Opponent) -> tuple[int, int]:
        among_scenarios = chosen.index(opponent.scenario_name) if chosen else opponent.style
        return PENALTIES.index(opponent.adversary.penalty), among_scenarios

    return sorted(found, key=place)
