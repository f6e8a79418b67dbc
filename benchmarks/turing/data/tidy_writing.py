"""Writing the tidy form. If any game has more than two players, all the play is in the group form."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from gamut.benchmarks.turing.data.games_file import GAMES_FILE, games_text
from gamut.benchmarks.turing.data.tidy import GROUP_COLUMNS, PAIR_COLUMNS, PLAYS_FILE, session_in
from gamut.benchmarks.turing.datasets import Dataset, Unit
from gamut.core.files import make_folder, output
from gamut.core.sheets import csv_lines


def play_lines(named: Sequence[tuple[str, Dataset]], **extra_columns: Sequence[int | str]) -> Iterator[bytes]:
    """The lines of plays.csv for data sets and their names. Each extra column has one value for each data set."""
    are_pairs = all(dataset.game.players == 2 for _, dataset in named)

    def rows() -> Iterator[tuple[int | str, ...]]:
        for position, (name, dataset) in enumerate(named):
            extra_cells = [values[position] for values in extra_columns.values()]
            for group_number, actions in enumerate(dataset.groups, start=1):
                for round_number, profile in enumerate(actions.tolist(), start=1):
                    cells_by_line = [profile] if are_pairs else enumerate(profile, start=1)
                    for cells in cells_by_line:
                        yield name, dataset.game.name, group_number, round_number, *cells, *extra_cells

    return csv_lines([*(PAIR_COLUMNS if are_pairs else GROUP_COLUMNS), *extra_columns], rows())


def _optional_columns(units: Sequence[Unit]) -> dict[str, Sequence[int | str]]:
    """Those that the data needs, with a value for each data set."""
    columns: dict[str, Sequence[int | str]] = {}
    if any(unit.session != session_in(unit.id) for unit in units):
        columns["session"] = [unit.session for unit in units]
    if any(unit.simulated for unit in units):
        columns["simulated"] = [int(unit.simulated) for unit in units]
    return columns


def write_tidy(folder: Path, units: Sequence[Unit]) -> None:
    make_folder(folder)
    with output(folder / PLAYS_FILE) as plays, output(folder / GAMES_FILE) as games:
        games.write(games_text(unit.data.game for unit in units))
        plays.writelines(play_lines([(unit.id, unit.data) for unit in units], **_optional_columns(units)))
