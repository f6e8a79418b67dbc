"""`gamut taxonomy`."""

import textwrap
from collections.abc import Iterator

import networkx

from gamut.cli.console import say
from gamut.cli.parser import Parser
from gamut.core.extras import require_installed
from gamut.taxonomy.relations import ROOT, members_of, subsets_of, taxonomy_graph
from gamut.taxonomy.verified import DEFINITIONS, PREFIX

_WIDTH = 110


def _tree(graph: "networkx.DiGraph[str]", name: str, lead: str, indent: str, shown: set[str]) -> Iterator[str]:
    if name in shown:
        yield f"{lead}{name} (as above)"
        return
    shown.add(name)
    definition = DEFINITIONS.get(name.removeprefix(PREFIX))
    yield f"{lead}{name}: {definition}" if definition else lead + name
    subsets = subsets_of(graph, name)
    margin = indent + ("|   " if subsets else "    ")
    members = ", ".join(members_of(graph, name)).replace(" (", "\0(")
    for line in textwrap.wrap(members, _WIDTH, initial_indent=margin, subsequent_indent=margin, break_on_hyphens=False):
        yield line.replace("\0", " ")
    for subset in subsets:
        last = subset == subsets[-1]
        yield from _tree(
            graph, subset, indent + ("`-- " if last else "|-- "), indent + ("    " if last else "|   "), shown
        )


def run(arguments: list[str]) -> int:
    parser = Parser("taxonomy", "Print the sets of games as trees: the verified ones, then GAMUT's.", "--plot sets.pdf")
    parser.add_argument("--plot", metavar="FILE", help="draw the verified sets instead, as .pdf, .png or .svg")
    plot = parser.parse_args(arguments).plot
    if plot is not None:
        require_installed("Drawing", "matplotlib")
        from gamut.plotting.style import save_figure
        from gamut.plotting.taxonomy import taxonomy_figure

        save_figure(taxonomy_figure, plot)
        say(f"Wrote {plot}")
        return 0
    print("Verified sets. A set holds the generators listed under it and under its subsets.\n")
    print("\n".join(_tree(taxonomy_graph(), ROOT, "", "", set())))
    print("\nGAMUT 1.0.1's sets, nested by their members. (false) marks one whose games can lack the property.\n")
    print("\n".join(_tree(taxonomy_graph(original=True), ROOT, "", "", set())))
    return 0
