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

    if original:
        set_names = list(GAME_SETS)
        generators = [name for name, declared in GAMES.entries().items() if declared.original]
        inclusions = _inclusions_by_members(set_names)
        notes = dict.fromkeys(REFUTED, "false")
    else:
        set_names = [PREFIX + name for name in DEFINITIONS]
        generators = list(GAMES.entries())
        inclusions = [(PREFIX + name, PREFIX + subset) for name, subsets in SUBSETS.items() for subset in subsets]
        notes = {
            (PREFIX + name, member): "2 players" for name, members in TWO_PLAYERS_ONLY.items() for member in members
        }

    graph: networkx.DiGraph[str] = networkx.DiGraph()
    graph.add_edges_from((ROOT, name) for name in set_names + generators)
    graph.add_edges_from((name, member) for name in set_names for member in GAMES.members(name))
    graph.add_edges_from(inclusions)
    graph = networkx.transitive_reduction(graph)
    # An arc with a note is kept even where a longer path implies it.
    for (name, member), note in notes.items():
        graph.add_edge(name, member, note=note)
    for name in graph:
        graph.nodes[name]["kind"] = _kind(name, set_names)
    return graph


def _inclusions_by_members(set_names: list[str]) -> list[tuple[str, str]]:
    """Each set, paired with each of its proper subsets."""
    members = {name: set(GAMES.members(name)) for name in set_names}
    return [(name, other) for name in set_names for other in set_names if members[other] < members[name]]


def _kind(name: str, set_names: list[str]) -> str:
    if name == ROOT or name in set_names:
        return "set"
    if name in GAMES.presets():
        return "preset"
    return "generator"


def subsets_of(graph: "networkx.DiGraph[str]", name: str) -> list[str]:
    """The sets directly under a set."""
    return sorted(child for child in graph[name] if graph.nodes[child]["kind"] == "set")


def members_of(graph: "networkx.DiGraph[str]", name: str) -> list[str]:
    """The generators and presets directly under a set, each with its note."""
    labels = []
    for child in sorted(graph[name]):
        if graph.nodes[child]["kind"] != "set":
            note = graph[name][child].get("note")
            labels.append(f"{child} ({note})" if note else child)
    return labels
