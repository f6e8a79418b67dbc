"""The maximal sets of equilibria whose strategies mix freely."""

import collections
from collections.abc import Hashable, Sequence


def maximal_sets(equilibria: Sequence[tuple[Hashable, Hashable]]) -> list[tuple[int, ...]]:
    """The positions of each set's equilibria. In a set, every row strategy is paired with every column strategy.

    These are the maximal complete subgraphs of the bipartite graph of strategies. The column strategies of each are the
    partners that some row strategies have in common.

    Examples
    --------
    >>> maximal_sets([("up", "left"), ("up", "right"), ("down", "right")])
    [(0, 1), (1, 2)]
    """
    positions = {equilibrium: position for position, equilibrium in enumerate(equilibria)}
    partners_of_row, partners_of_column = collections.defaultdict(set), collections.defaultdict(set)
    for row, column in equilibria:
        partners_of_row[row].add(column)
        partners_of_column[column].add(row)

    found = []
    seen = {frozenset(columns) for columns in partners_of_row.values()}
    waiting = list(seen)
    while waiting:
        columns = waiting.pop()
        partners = [partners_of_column[column] for column in columns]
        found.append(tuple(sorted(positions[row, column] for row in set.intersection(*partners) for column in columns)))
        smaller = {columns & partners_of_row[row] for row in set.union(*partners)} - seen
        seen |= smaller
        waiting += smaller
    return sorted(found)
