"""The taxonomy as a graph of subset relations."""

from typing import TYPE_CHECKING

from gamut.generators import GAMES
from gamut.taxonomy.sets import GAME_SETS
from gamut.taxonomy.verified import DEFINITIONS, PREFIX, REFUTED, SUBSETS, TWO_PLAYERS_ONLY

if TYPE_CHECKING:
    import networkx

ROOT = "Games"


def taxonomy_graph(original: bool = False) -> "networkx.DiGraph[str]":
    """The taxonomy, as arcs from each set to its largest subsets, down to generators and presets. "Games" is the root.

    Each node's `kind` is "set", "generator" or "preset", and an arc may have a `note`. The sets are the verified ones,
    and every arc holds for every game of two or more actions. With `original`, they are GAMUT 1.0.1's lists instead,
    nested by their members.
    """
    import networkx

    sets = list(GAME_SETS) if original else [PREFIX + name for name in DEFINITIONS]
    members = {name: set(GAMES.members(name)) for name in sets}
    graph: networkx.DiGraph[str] = networkx.DiGraph()
    graph.add_edges_from((ROOT, name) for name in sets)
    graph.add_edges_from(
        (ROOT, name) for name, declared in GAMES.entries().items() if declared.original or not original
    )
    graph.add_edges_from((name, member) for name in sets for member in members[name])
    if original:
        graph.add_edges_from((big, small) for big in sets for small in sets if members[small] < members[big])
        notes = dict.fromkeys(REFUTED, "false")
    else:
        graph.add_edges_from((PREFIX + big, PREFIX + small) for big, smalls in SUBSETS.items() for small in smalls)
        notes = {(PREFIX + name, each): "2 players" for name, some in TWO_PLAYERS_ONLY.items() for each in some}
    graph = networkx.transitive_reduction(graph)
    for (name, member), note in notes.items():
        graph.add_edge(name, member, note=note)
    for name in graph:
        kind = "set" if name == ROOT or name in members else "preset" if name in GAMES.presets() else "generator"
        graph.nodes[name]["kind"] = kind
    return graph


def subsets_of(graph: "networkx.DiGraph[str]", name: str) -> list[str]:
    return sorted(child for child in graph[name] if graph.nodes[child]["kind"] == "set")


def members_of(graph: "networkx.DiGraph[str]", name: str) -> list[str]:
    """The generators and presets directly under a set, each with its note."""
    children = sorted((child, arc) for child, arc in graph[name].items() if graph.nodes[child]["kind"] != "set")
    return [f"{child} ({arc['note']})" if "note" in arc else child for child, arc in children]
