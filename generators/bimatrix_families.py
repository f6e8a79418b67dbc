"""The test families of Fearnley, Igwe and Savani (2015), "An Empirical Study of Finding Approximate Equilibria"."""

import itertools
import math
from collections.abc import Iterator

import numpy as np

from gamut.core.arrays import Floats
from gamut.core.parameters import Bool, Int, Real
from gamut.games.models import Formula, Grid, Table
from gamut.generation.settings import Settings
from gamut.generation.sizes import EQUAL_ACTIONS
from gamut.generators import generator


def _draw_blotto(p: Settings) -> None:
    p.draw("hills", p.stream.long, 2, 3)
    p.draw("troops", p.stream.long, 2, 6)
    p.draw("r", p.stream.uniform, -1, 1)


@generator(
    "ColonelBlotto",
    "Colonel Blotto Game",
    Int("hills", 2, 100, "the number of hills; drawn from 2..3"),
    Int("troops", 1, 1000, "each player's troops; drawn from 2..6"),
    Real("r", -1, 1, "the correlation between the players' values of a hill", default=0.0),
    Real("mean", -100, 100, "the mean value of a hill", default=0.0, drawn=False),
    actions=lambda p: (math.comb(p["troops"] + p["hills"] - 1, p["troops"]),) * 2,
    sized_by=("hills", "troops"),
    draw=_draw_blotto,
    original=False,
)
def colonel_blotto(p: Settings) -> Formula:
    """Each splits troops among hills, and gets their own value of every hill on which they have more.

    The non-zero-sum version of Hortala-Vallve and Llorente-Saguer (2012), as in Fearnley, Igwe and Savani (2015).
    Values are normal with variance 1, and a tie pays half. Actions are the splits in lexicographic order.
    """
    hills, places = p["hills"], p["troops"] + p["hills"] - 1
    p.context.reserve(p.actions[0] * hills, "The list of ways to split the troops")
    dividers = np.fromiter(itertools.chain.from_iterable(itertools.combinations(range(places), hills - 1)), np.int64)
    troops = np.diff(dividers.reshape(-1, hills - 1), prepend=-1, append=places).T - 1
    first, noise = p.stream.gaussians(2 * hills).reshape(hills, 2).T
    values = p["mean"] + np.array([first, p["r"] * first + math.sqrt(1 - p["r"] ** 2) * noise])

    def payoffs(a: Grid) -> Iterator[Floats]:
        for i in (0, 1):
            shares = ((np.sign(hill[a[i]] - hill[a[1 - i]]) + 1) / 2 for hill in troops)
            yield sum((value * share for value, share in zip(values[i], shares, strict=True)), np.zeros(1))

    return Formula(p.actions, payoffs)


@generator(
    "RankingGame",
    "Ranking Game",
    EQUAL_ACTIONS,
    Int("steps", 1, 1000, "the largest step in score or cost from one effort to the next", default=10, drawn=False),
    original=False,
)
def ranking_game(p: Settings) -> Formula:
    """Each picks an effort with a rising score and cost; the higher score wins 1, and a tie splits it.

    From Goldberg, Goldberg, Krysta and Ventre (2013), as in Fearnley, Igwe and Savani (2015). The least effort is
    free and the greatest costs under 1.
    """
    count, steps = p.actions[0], p["steps"]
    p.context.reserve(4 * count, "The scores and costs")
    scores, costs = np.cumsum(np.floor(p.stream.uniforms(4 * count, 0, steps)).reshape(2, 2, count) + 1, axis=2)
    costs = (costs - costs[:, :1]) / (count * steps)
    return Formula(
        p.actions,
        lambda a: ((np.sign(scores[i, a[i]] - scores[1 - i, a[1 - i]]) + 1) / 2 - costs[i, a[i]] for i in (0, 1)),
    )


def _draw_tournament(p: Settings) -> None:
    size = p.draw("subset_size", p.stream.long, 1, min(3, p["nodes"] or 3))
    p.draw("nodes", p.stream.long, size + 1, size + 4)


@generator(
    "TournamentGame",
    "Tournament Game",
    Int("nodes", 2, 10000, "the number of nodes; drawn from 1 to 4 more than -subset_size"),
    Int("subset_size", 1, 100, "the size of player 2's subsets; drawn from 1..3"),
    actions=lambda p: (p["nodes"], math.comb(p["nodes"], p["subset_size"])),
    sized_by=("nodes", "subset_size"),
    draw=_draw_tournament,
    check=lambda p: p.require(p["subset_size"] <= p["nodes"], "a -subset_size of at most -nodes ({nodes})"),
    original=False,
)
def tournament_game(p: Settings) -> Table:
    """On a random tournament, player 1 picks a node and player 2 a subset, in lexicographic order.

    Player 1 gets 1 if the node beats the whole subset, and player 2 if it lies in the subset. From Anbalagan, Norin,
    Savani and Vetta (2013), as in Fearnley, Igwe and Savani (2015).
    """
    p.reserve_table()
    nodes = p["nodes"]
    p.context.reserve(nodes * nodes, "The tournament")
    upper = np.triu(np.ones((nodes, nodes), dtype=bool), 1)
    beats = upper.copy()
    beats[upper] = p.stream.uniforms(math.comb(nodes, 2)) < 0.5
    beats |= (upper & ~beats).T
    subsets = np.array(list(itertools.combinations(range(nodes), p["subset_size"])))
    table = np.zeros((len(subsets), nodes, 2))
    table[..., 0] = 1
    for members in subsets.T:
        table[..., 0] *= beats.T[members]
        table[np.arange(len(subsets)), members, 1] = 1
    return Table(p.actions, table)


@generator(
    "SGCGame",
    "Sandholm-Gilpin-Conitzer Game",
    Int("k", 2, 10000, "each player has 4k - 1 actions; drawn from 2..4"),
    actions=lambda p: (4 * p["k"] - 1,) * 2,
    sized_by=("k",),
    fit=lambda actions: {"k": actions[0] // 4 + 1} if actions[0] % 4 == 3 and actions[0] > 3 else None,
    draw=lambda p: p.draw("k", p.stream.long, 2, 4),
    original=False,
)
def sgc_game(p: Settings) -> Formula:
    """The only equilibrium mixes evenly over the first 2k - 1 actions, which defeats a search for small supports.

    From Sandholm, Gilpin and Conitzer (2005), scaled to 0..1 as in Fearnley, Igwe and Savani (2015).
    """
    cycle = 2 * p["k"] - 1

    def payoffs(a: Grid) -> Iterator[Floats]:
        for i in (0, 1):
            own, other = a[i], a[1 - i]
            in_cycle = 0.75 + 0.25 * ((own - other) % cycle == 1) - 0.25 * ((other - own) % cycle == 1)
            # The other actions form games of matching pennies, two by two.
            pennies = 0.75 * (((own - cycle) ^ i) == other - cycle)
            yield np.where(own < cycle, np.where(other < cycle, in_cycle, 0.5), pennies)

    return Formula(p.actions, payoffs)


@generator(
    "UnitVectorGame",
    "Unit Vector Game",
    EQUAL_ACTIONS,
    Bool("avoid_pure_nash", "place player 1's ones so that there is no pure equilibrium", default=False, drawn=False),
    original=False,
)
def unit_vector_game(p: Settings) -> Table:
    """Each column of player 1's matrix is a random unit vector; player 2's payoffs are uniform on 0..1.

    From Savani and von Stengel (2016), as in Fearnley, Igwe and Savani (2015).
    """
    p.reserve_table()
    count = p.actions[0]
    p.require(count > 1 or not p["avoid_pure_nash"], "two or more -actions to avoid a pure equilibrium")
    while True:
        second = p.stream.uniforms(count * count).reshape(count, count)
        barred = (second == second.max(axis=1, keepdims=True)) & p["avoid_pure_nash"]
        if not barred.all(axis=0).any():
            break
    first = np.zeros((count, count))
    for column in range(count):
        rows = np.flatnonzero(~barred[:, column])
        first[rows[p.stream.below(len(rows))], column] = 1
    return Table.of(first, second)
