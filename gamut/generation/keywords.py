"""Python keywords as GAMUT's tokens, so that `generate` and the command line share one path."""

import math
import numbers
import sys
from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np

from gamut.core.errors import GamutError, require
from gamut.generation.flags import MAX_GROUP_DEPTH, is_flag


def tokens_for(keywords: Mapping[str, Any], depth: int = 0) -> list[str]:
    """None leaves a flag out, a mapping is a group, and a list is several values."""
    if depth > MAX_GROUP_DEPTH:
        raise GamutError(f"The groups are nested more than {MAX_GROUP_DEPTH} deep. Use fewer.")
    tokens = []
    for name, value in keywords.items():
        if value is None:
            continue
        if not (isinstance(name, str) and name.isidentifier()):
            raise GamutError(f"{name!r} is not a parameter's name. Write it without dashes.")
        tokens.append(f"-{name}")
        if isinstance(value, str) and "_params" in name and name != "random_params":
            tokens += value.split() if value.lstrip().startswith("[") else ["[", *value.split(), "]"]
        elif isinstance(value, (int, float, str)):
            tokens += [] if value is True else [_token(name, value)]
        elif isinstance(value, Mapping):
            tokens += ["[", *tokens_for(value, depth + 1), "]"]
        elif isinstance(value, (list, tuple, range, np.ndarray)) and getattr(value, "ndim", True) and len(value):
            tokens += [_token(name, item) for item in value]
        else:
            tokens.append(_token(name, value))
    return tokens


def _token(name: str, value: object) -> str:
    if isinstance(value, str):
        if not (is_flag(value) or value.startswith("[") or value.endswith("]")):
            return value
    elif isinstance(value, (int, np.bool_, np.integer)):
        if int(value).bit_length() < 1000:
            return str(int(value))
        raise GamutError(f"{name} is far too large.")
    elif isinstance(value, (float, numbers.Real)) and math.isfinite(value):
        return repr(float(value))
    raise GamutError(f"{name} cannot be {value!r}. Give a finite number, a name, a list of those, or a dict of flags.")


def is_networkx_graph(value: object) -> bool:
    # Whoever holds such a graph has imported NetworkX, and nobody else should wait for it.
    networkx = sys.modules.get("networkx")
    return networkx is not None and isinstance(value, networkx.Graph)


def listed_graph(graph: Any) -> tuple[dict[str, Any], list[Hashable]]:
    """The flags of the ListedGraph that equals a NetworkX graph, and its nodes in the order of their numbers."""
    require(not graph.is_multigraph(), "A multigraph cannot carry a game. Pass networkx.Graph(graph).")
    require(len(graph) >= 2, f"The graph has {len(graph)} nodes. It needs at least 2.")
    require(not any(u == v for u, v in graph.edges), "The graph has a loop. Remove networkx.selfloop_edges(graph).")
    names = sorted(graph) if set(graph) == set(range(len(graph))) else list(graph)
    number = {name: position for position, name in enumerate(names)}
    edges = [[number[u], number[v]] for u, v in graph.edges]
    edges = sorted(edges if graph.is_directed() else map(sorted, edges))
    pairs = [end for edge in edges for end in edge]
    return {"nodes": len(names), "pairs": pairs or None, "sym_edges": not graph.is_directed()}, names
