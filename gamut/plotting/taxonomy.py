"""The verified taxonomy as a figure. Generators are listed inside their sets, which spares it a hundred arrows."""

from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch, Patch, Rectangle

from gamut.plotting.style import COLOURS
from gamut.taxonomy.relations import ROOT, members_of, subsets_of, taxonomy_graph
from gamut.taxonomy.verified import PREFIX

# Lengths are in inches, and y grows downwards.
_BOX_WIDTH = 1.42
_TITLE_HEIGHT = 0.22
_LINE_HEIGHT = 0.108
_LIST_PADDING = 0.07
_COLUMN_GAP = 0.12
_ROW_GAP = 0.4
_MARGIN = 0.08

_SET_COLOUR = COLOURS[0]
_GENERATOR_COLOUR = "#FDF0D5"
_ARROW_COLOUR = "#444444"


class _Point(NamedTuple):
    x: float
    y: float


class _Box(NamedTuple):
    """A set, the set that it is drawn under, and the generators listed in it."""

    name: str
    parent: str | None
    members: list[str]


def _rows_of_boxes() -> list[list[_Box]]:
    """The root, then its subsets, then theirs, and so on."""
    graph = taxonomy_graph()
    rows = []
    row = [_Box(ROOT, parent=None, members=[])]
    while row:
        rows.append(row)
        parents = {subset: box.name for box in row for subset in subsets_of(graph, box.name)}
        leaves = [name for name in parents if not subsets_of(graph, name)]
        branches = [name for name in parents if name not in leaves]
        # A set with subsets goes in the middle, so that its arrows fan out without crossing any box.
        middle = len(leaves) // 2
        names = leaves[:middle] + branches + leaves[middle:]
        row = [_Box(name, parents[name], members_of(graph, name)) for name in names]
    return rows


def _draw_box(axes: Axes, box: _Box, left: float, top: float) -> _Point:
    """Draw a set's name above its generators, and return the middle of the box's lower edge."""
    centre = left + _BOX_WIDTH / 2
    list_top = top + _TITLE_HEIGHT
    list_height = len(box.members) * _LINE_HEIGHT + _LIST_PADDING if box.members else 0
    axes.add_patch(Rectangle((left, top), _BOX_WIDTH, _TITLE_HEIGHT, color=_SET_COLOUR, linewidth=0))
    axes.add_patch(Rectangle((left, list_top), _BOX_WIDTH, list_height, color=_GENERATOR_COLOUR, linewidth=0))
    title = box.name.removeprefix(PREFIX)
    axes.text(centre, top + _TITLE_HEIGHT / 2, title, color="white", weight="bold", size=7.5, ha="center", va="center")
    first_line = _Point(left + 0.04, list_top + 0.09)
    for line, member in enumerate(box.members):
        text = member.replace("2 players", "2p")
        axes.text(first_line.x, first_line.y + line * _LINE_HEIGHT, text, size=6, va="center")
    return _Point(centre, list_top + list_height)


def _draw_arrow(axes: Axes, start: _Point, end: _Point) -> None:
    """The arrow goes down, across between two rows, and down again."""
    across = end.y - _ROW_GAP / 2
    axes.plot([start.x, start.x, end.x], [start.y, across, across], color=_ARROW_COLOUR, linewidth=0.7)
    head = FancyArrowPatch(
        (end.x, across),
        end,
        arrowstyle="-|>",
        mutation_scale=7,
        linewidth=0.7,
        color=_ARROW_COLOUR,
        shrinkA=0,
        shrinkB=0,
    )
    axes.add_patch(head)


def _draw_rows(axes: Axes, rows: list[list[_Box]], width: float) -> float:
    """Draw the rows, each centred in `width`, and return the height that they need."""
    feet: dict[str, _Point] = {}
    top = _MARGIN
    for row in rows:
        indent = (width - len(row) * (_BOX_WIDTH + _COLUMN_GAP) + _COLUMN_GAP) / 2
        for column, box in enumerate(row):
            left = indent + column * (_BOX_WIDTH + _COLUMN_GAP)
            feet[box.name] = _draw_box(axes, box, left, top)
            if box.parent is not None:
                _draw_arrow(axes, feet[box.parent], _Point(left + _BOX_WIDTH / 2, top))
        top = max(feet[box.name].y for box in row) + _ROW_GAP
    return top - _ROW_GAP + _MARGIN


def taxonomy_figure() -> Figure:
    """Draw every verified set with its generators. The figure is as large as they need."""
    figure = Figure()
    axes = figure.add_axes((0, 0, 1, 1))
    rows = _rows_of_boxes()
    columns = max(len(row) for row in rows)
    width = columns * (_BOX_WIDTH + _COLUMN_GAP) - _COLUMN_GAP + 2 * _MARGIN
    height = _draw_rows(axes, rows, width)
    legend = [
        Patch(color=_SET_COLOUR, label="The set Verified-NAME; arrows lead to its subsets"),
        Patch(color=_GENERATOR_COLOUR, label="Its generators, beside those of its subsets"),
        Patch(color="none", label="(2p): with two players only"),
    ]
    axes.legend(handles=legend, loc="lower left")
    axes.set(xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    figure.set_size_inches(width, height)
    return figure
