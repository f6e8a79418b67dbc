"""The most players at which `auto` solves nine games in ten within a minute: `python -m tests.performance.frontier`.

It walks along a ladder of sizes for each family, which takes over an hour in all. Name families to measure only those.
"""

import sys

import gamut
from tests.support import quietly

LADDER = [10, 15, 20, 25, 30, 35, 40, 45, 50, 60, 70, 80, 100, 150, 200, 300, 500, 1000, 2000, 5000, 10_000]
MOST_PLAYERS_ON_A_COMPLETE_GRAPH = 1000
"""The next size takes minutes and many gigabytes to make."""
GAMES = 10
FAILURES_ALLOWED = 1
CAP = 60

ON_A_ROAD = {"actions": 5, "graph": "RoadGraph"}
FAMILIES = {
    "random-road": ("PolymatrixGame-Road", {"actions": 5}, 10_000),
    "mixed-road": ("CoordinationZeroSumPolymatrix", ON_A_ROAD, 10_000),
    "groups-road": ("GroupZeroSumPolymatrix", ON_A_ROAD, 10_000),
    "cooperation-road": ("WeightedCooperationPolymatrix", ON_A_ROAD, 10_000),
    "zero-sum-road": ("CoordinationZeroSumPolymatrix", {**ON_A_ROAD, "zero_sum_chance": 1}, 10_000),
    "graphical-road": ("GraphicalGame-Road", {"actions": 3}, 10_000),
    "local-effect": ("UniformLEG-SG", {"actions": 4, "random_params": True}, 100),
    "congestion": ("CongestionGame", {"facilities": 4, "random_params": True}, 100),
    "competitive-road": ("StrictlyCompetitivePolymatrix", ON_A_ROAD, 1000),
    "random-complete": ("PolymatrixGame-CG", {"actions": 5}, 60),
    "mixed-complete": ("CoordinationZeroSumPolymatrix", {"actions": 5}, 50),
    "groups-complete": ("GroupZeroSumPolymatrix", {"actions": 5}, 60),
    "competitive-complete": ("StrictlyCompetitivePolymatrix", {"actions": 5}, 80),
    "cooperation-complete": ("WeightedCooperationPolymatrix", {"actions": 5}, 1000),
    "zero-sum-complete": ("CoordinationZeroSumPolymatrix", {"actions": 5, "zero_sum_chance": 1}, 300),
}
"""Each has its generator, its parameters, and the size that is tried first."""


def is_solved(name, params, players):
    seconds = []
    failures = 0
    for game in gamut.sample(name, GAMES, players=players, seed=1, **params):
        solution = quietly(gamut.solve, game, cap=CAP)
        seconds.append(solution.cpu_seconds)
        failures += solution.status != "solved"
        if failures > FAILURES_ALLOWED:
            break
    print(f"    {players} players: {failures} of {len(seconds)} failed; {' '.join(f'{s:.1f}' for s in seconds)} s")
    return failures <= FAILURES_ALLOWED


def largest_solved(name, params, first):
    """Step along the ladder from the first size, up while games are solved and down while they are not."""
    rung = LADDER.index(first)
    if is_solved(name, params, first):
        while rung + 1 < len(LADDER) and can_make(name, params, LADDER[rung + 1]):
            if not is_solved(name, params, LADDER[rung + 1]):
                break
            rung += 1
        return LADDER[rung]
    return next((players for players in reversed(LADDER[:rung]) if is_solved(name, params, players)), None)


def can_make(name, params, players):
    if "graph" not in params and not name.endswith("-Road") and players > MOST_PLAYERS_ON_A_COMPLETE_GRAPH:
        return False
    try:
        gamut.generate(name, players=players, seed=1, **params)
    except gamut.GamutError:
        return False
    return True


if __name__ == "__main__":
    for family in sys.argv[1:] or FAMILIES:
        print(family, flush=True)
        print(f"{family}: {largest_solved(*FAMILIES[family])} players", flush=True)
