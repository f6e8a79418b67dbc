"""The verified taxonomy as a figure. Generators are listed inside their sets, which spares it a hundred arrows."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch, Patch, Rectangle

from gamut.plotting.style import COLOURS
from gamut.taxonomy.relations import ROOT, members_of, subsets_of, taxonomy_graph
from gamut.taxonomy.verified import PREFIX

# In inches.
_WIDTH, _GAP, _LINE, _HEAD, _MARGIN = 1.42, 0.12, 0.108, 0.22, 0.08
_ROW_GAP = 0.4
_SET_COLOUR, _GENERATOR_COLOUR = COLOURS[0], "#FDF0D5"


def _box(axes: Axes, x: float, top: float, name: str, members: list[str]) -> float:
    """Draw a set above its generators, and return where the box ends."""
    height = len(members) * _LINE + 0.07 * bool(members)
    axes.add_patch(Rectangle((x, top), _WIDTH, _HEAD, color=_SET_COLOUR, linewidth=0))
    axes.add_patch(Rectangle((x, top + _HEAD), _WIDTH, height, color=_GENERATOR_COLOUR, linewidth=0))
    title = name.removeprefix(PREFIX)
    axes.text(x + _WIDTH / 2, top + _HEAD / 2, title, color="white", weight="bold", size=7.5, ha="center", va="center")
    for line, member in enumerate(members):
        axes.text(x + 0.04, top + _HEAD + 0.09 + line * _LINE, member.replace("2 players", "2p"), size=6, va="center")
    return top + _HEAD + height


def taxonomy_figure() -> Figure:
    graph = taxonomy_graph()
    figure = Figure()
    axes = figure.add_axes((0, 0, 1, 1))
    # The row's set with subsets goes in the middle, so that its arrows fan out without crossing any box.
    rows = [[ROOT]]
    parents: dict[str, str] = {}
    while children := {child: parent for parent in rows[-1] for child in subsets_of(graph, parent)}:
        leaves = [child for child in children if not subsets_of(graph, child)]
        branches = [child for child in children if child not in leaves]
        rows.append(leaves[: len(leaves) // 2] + branches + leaves[len(leaves) // 2 :])
        parents |= children
    width = max(map(len, rows)) * (_WIDTH + _GAP) - _GAP + 2 * _MARGIN
    top, feet = _MARGIN, {}
    for row in rows:
        left = (width - len(row) * (_WIDTH + _GAP) + _GAP) / 2
        for column, name in enumerate(row):
            x = left + column * (_WIDTH + _GAP)
            feet[name] = x + _WIDTH / 2, _box(axes, x, top, name, members_of(graph, name) if name != ROOT else [])
            if name in parents:
                _arrow(axes, feet[parents[name]], (x + _WIDTH / 2, top))
        top = max(feet[name][1] for name in row) + _ROW_GAP
    height = top - _ROW_GAP + _MARGIN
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


def _arrow(axes: Axes, start: tuple[float, float], end: tuple[float, float]) -> None:
    level = end[1] - _ROW_GAP / 2
    axes.plot([start[0], start[0], end[0]], [start[1], level, level], color="#444444", linewidth=0.7)
    head = FancyArrowPatch(
        (end[0], level), end, arrowstyle="-|>", mutation_scale=7, linewidth=0.7, color="#444444", shrinkA=0, shrinkB=0
    )
    axes.add_patch(head)
