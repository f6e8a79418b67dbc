"""Where a grid has its payoffs, its labels and its title.

The fullest form is below. Any of the title, the players' names and the labels may be missing, and the corner may hold
both names, as `Rose \\ Colin`.

    Prisoner's Dilemma
                    Colin
                    Left    Right
    Rose    Up      3,3     0,5
            Down    5,0     1,1
"""

import itertools
from collections.abc import Callable, Sequence
from typing import NamedTuple

from gamut.core.errors import GamutError, counted
from gamut.core.sheets import Row
from gamut.readers.payoff_tables.cells import is_number, is_pair
from gamut.readers.payoff_tables.splitting import SPACE, Grid, first_filled

_BETWEEN_NAMES = "\\"


class CellForm(NamedTuple):
    """One way of writing a table's payoffs."""

    is_payoff: Callable[[str], bool]
    name: str
    columns_per_action: int = 1


PAIRS = CellForm(is_pair, "a pair of payoffs such as 3,0 or (1,5; 2)")
NUMBERS = CellForm(is_number, "a number")
PAIRS_IN_TWO_COLUMNS = CellForm(is_number, "a number", columns_per_action=2)


class Layout(NamedTuple):
    """A table's parts. Those that it lacks are empty."""

    grid: Grid
    form: CellForm
    body: list[Row]
    """The rows of payoffs, without their labels."""
    above: Row
    """The last row before the payoffs. It has no cells if there is none."""
    has_corner: bool
    """Whether that row marks itself as the labels, by a first cell that is empty or names the players."""
    row_labels: Sequence[str] = ()
    column_labels: Sequence[str] = ()
    player_names: Sequence[str] = ()
    title: str = ""

    @property
    def actions(self) -> tuple[int, int]:
        return len(self.body), len(self.body[0].cells) // self.form.columns_per_action


def find_layout(grid: Grid, form: CellForm, check_size: Callable[[tuple[int, int]], object]) -> Layout:
    """Read the table upwards from its last row. `check_size` may refuse its actions before the cells are looked at."""
    *higher_rows, last_row = _without_notes(grid, form)
    left = _left_edge(last_row, form)
    rows = [last_row]
    while higher_rows and _ends_with_payoffs(higher_rows, left, form, len(last_row.cells)):
        rows.append(higher_rows.pop())
    rows.reverse()

    above = higher_rows[-1] if higher_rows else Row(0, [])
    has_corner = _has_corner(above, left)
    has_row_labels = has_corner or not form.is_payoff(last_row.cells[left])
    first_payoff = left + 1 if has_row_labels else left
    body = [Row(row.number, row.cells[first_payoff:]) for row in rows]
    layout = Layout(grid, form, body, above, has_corner, [row.cells[left] for row in rows] if has_row_labels else [])
    check_size(layout.actions)
    _require_payoffs(layout)

    row_player = _text_beside(layout, rows, left)
    column_labels = _column_labels(layout, left)
    player_names: Sequence[str] = ()
    if column_labels:
        higher_rows.pop()
        player_names = _names_in_corner(_cell(above, left))
        if row_player and not player_names and higher_rows and _names_the_column_player(higher_rows[-1], left):
            player_names = row_player, higher_rows.pop().cells[-1]
    return layout._replace(column_labels=column_labels, player_names=player_names, title=_title(layout, higher_rows))


def _cell(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def _without_notes(grid: Grid, form: CellForm) -> list[Row]:
    """Text below the table is a note if a blank row sets it apart. Otherwise it may be a row with mistakes."""
    notes = list(itertools.takewhile(lambda row: not any(map(form.is_payoff, row.cells)), reversed(grid.rows)))
    rows = grid.rows[: len(grid.rows) - len(notes)]
    if not rows:
        raise GamutError(f"No cell holds {form.name}.")
    if notes:
        first_note = notes[-1]
        is_set_apart = first_note.number > rows[-1].number + row_spacing(rows)
        is_as_long_as_a_row = grid.separator != SPACE and len(first_note.cells) == len(rows[-1].cells) > 1
        if is_as_long_as_a_row or not is_set_apart:
            cure = "Correct it, or remove it if it is a note."
            raise GamutError(f"{grid.place(first_note)} has no cell with {form.name}. {cure}")
    return rows


def row_spacing(rows: Sequence[Row]) -> int:
    """2 where every row is followed by a blank one."""
    return min((below.number - row.number for row, below in itertools.pairwise(rows)), default=1)


def _left_edge(last_row: Row, form: CellForm) -> int:
    """The column of the row labels, or else of the first payoffs. The row player's name may stand left of it."""
    first = first_filled(last_row)
    first_cell, second_cell = last_row.cells[first], _cell(last_row, first + 1)
    starts_with_name = second_cell and not any(character.isdigit() for character in second_cell)
    return first + 1 if starts_with_name and not form.is_payoff(first_cell) else first


def _has_corner(row: Row, left: int) -> bool:
    """Whether the row is empty above the row labels, or names the players there, and has labels further right."""
    corner = _cell(row, left)
    return len(row.cells) > left + 1 and (not corner or _BETWEEN_NAMES in corner)


def _ends_with_payoffs(rows: Sequence[Row], left: int, form: CellForm, width: int) -> bool:
    """Whether the last of these rows is meant as one of payoffs, though it may have mistakes."""
    row = rows[-1]
    has_payoffs = any(map(form.is_payoff, row.cells[left:]))
    if has_payoffs and not _has_corner(row, left):
        return True
    corners = [higher.cells[left] for higher in rows[:-1] if _has_corner(higher, left) and len(higher.cells) == width]
    if not _has_corner(row, left):
        return bool(corners) and len(row.cells) > 1
    # Below a corner, a label may have a backslash. In our own files, whose corner has names, it may be empty too.
    return has_payoffs and bool(corners) and bool(row.cells[left] or any(corners))


def _require_payoffs(layout: Layout) -> None:
    """The rows must be equally long, and hold payoffs only."""
    grid, form = layout.grid, layout.form
    longest = max(layout.body, key=lambda row: len(row.cells))
    for row in layout.body:
        for text in itertools.filterfalse(form.is_payoff, row.cells):
            found = repr(text[:30]) if text else "an empty cell"
            cure = "Correct it"
            if row is layout.body[0] and text == row.cells[0] and not layout.row_labels:
                cure += ", or leave it empty if it is the corner above labels"
            if grid.separator is None:
                cure += ". Merge no cells, and type a pair as (3; 0), which no spreadsheet takes for a number or a date"
            raise GamutError(f"{grid.place(row)}: expected {form.name}, but found {found}. {cure}.")
        if len(row.cells) < len(longest.cells) or not row.cells:
            raise GamutError(
                f"{grid.place(row)} has {counted(len(row.cells), 'cell')} of payoffs, but "
                f"{grid.place(longest).lower()} has {len(longest.cells):,}. Complete it, or remove it."
            )
    if len(longest.cells) % form.columns_per_action:
        raise GamutError(f"Each row has {counted(len(longest.cells), 'number')}, which cannot be pairs.")


def _column_labels(layout: Layout, left: int) -> list[str]:
    """The labels in the row above the payoffs. There are none if that row belongs to the title."""
    _, columns = layout.actions
    above, has_corner = layout.above, layout.has_corner
    if _cell(above, 0).partition(SPACE)[0] == "#" and not has_corner:
        return []
    if has_corner:
        labels = above.cells[left + 1 :]
        if layout.form == PAIRS and not above.cells[left] and any(map(is_pair, labels)):
            raise GamutError(
                f"{layout.grid.place(above)} may be labels, or a row whose first cell is missing. Fill that cell, with "
                f"Row {_BETWEEN_NAMES} Column if they are labels."
            )
        if layout.form.columns_per_action > 1:
            labels = list(filter(None, labels))
        elif _BETWEEN_NAMES in above.cells[left]:
            labels += [""] * (columns - len(labels))  # Our own files may have empty labels.
    else:
        labels = list(filter(None, above.cells))
        if layout.row_labels and len(labels) == columns + 1:
            labels = labels[1:]
    if len(labels) == columns:
        return labels
    has_too_many = (
        len(labels) > columns and layout.grid.separator != SPACE and not any(SPACE in cell for cell in labels)
    )
    if has_corner or has_too_many:
        raise GamutError(
            f"{layout.grid.place(above)} has {counted(len(labels), 'label')}, but the rows below have "
            f"{counted(columns, 'column')} of payoffs. Give each column one label."
        )
    return []


def _text_beside(layout: Layout, rows: Sequence[Row], left: int) -> str:
    """What stands left of the row labels. That can only be the row player's name."""
    beside = [(row, cell) for row in rows for cell in row.cells[:left] if cell]
    if len(beside) > 1 or (beside and not layout.row_labels):
        row, cell = beside[-1]
        raise GamutError(
            f"{layout.grid.place(row)}: {cell!r:.30} stands left of the table. Give every row one label, and one line. "
            "If labels have spaces in them, put commas or tabs between the cells."
        )
    return "".join(cell for _, cell in beside)


def _names_in_corner(corner: str) -> list[str]:
    """Both players' names, or none."""
    for divider in (f" {_BETWEEN_NAMES} ", _BETWEEN_NAMES):
        names = corner.split(divider)
        if len(names) == 2:
            return [name.strip() for name in names]
    return []


def _names_the_column_player(row: Row, left: int) -> bool:
    has_one_cell = first_filled(row) == len(row.cells) - 1
    return has_one_cell and first_filled(row) > left


def _title(layout: Layout, rows: Sequence[Row]) -> str:
    """The text above the table, which may not be a part of it, or another table."""
    grid = layout.grid
    _, columns = layout.actions
    lines = []
    for row in rows:
        filled = list(filter(None, row.cells))
        holds_payoffs = sum(map(layout.form.is_payoff, filled)) >= columns
        if holds_payoffs or (len(filled) > 1 and not row.cells[0]):
            raise GamutError(
                f"{grid.place(row)} is cut off from the payoffs that start on {grid.place(layout.body[0]).lower()}. "
                "Keep one table in the file, with one line of column labels, and a label for every row or for none."
            )
        between = SPACE if grid.separator in (None, SPACE, "\t") else grid.separator + SPACE
        lines.append(between.join(filled).removeprefix("#").strip())
    return "\n".join(lines)
