"""The group form: the tidy form for more than two players. Its plays.csv has a line for each player and round."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from gamut.benchmarks.turing.data.games_file import GroupGame, games_text
from gamut.benchmarks.turing.data.tidy import GROUP_COLUMNS, optional_columns, write_folder
from gamut.core.arrays import Ints
from gamut.core.sheets import csv_lines


class GroupUnit(NamedTuple):
    """The play of one game in one session."""

    id: str
    session: str
    game: GroupGame
    groups: Sequence[Ints]
    """Each group's actions, indexed [round, player]."""
    simulated: bool


def write_group_form(folder: Path, units: Sequence[GroupUnit]) -> None:
    extra_columns = optional_columns(units)

    def rows() -> Iterator[tuple[int | str, ...]]:
        for position, unit in enumerate(units):
            extra_cells = [values[position] for values in extra_columns.values()]
            for group, actions in enumerate(unit.groups, start=1):
                for round_number, profile in enumerate(actions.tolist(), start=1):
                    for player, action in enumerate(profile, start=1):
                        yield unit.id, unit.game.name, group, round_number, player, action, *extra_cells

    plays = csv_lines([*GROUP_COLUMNS, *extra_columns], rows())
    write_folder(folder, games_text(unit.game for unit in units), plays)
