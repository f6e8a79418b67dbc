"""Symmetric games of any number of players with two actions each."""

from collections.abc import Iterator

import numpy as np

from gamut.core.arrays import Floats
from gamut.core.parameters import Int, Real
from gamut.games.models import Formula, Grid
from gamut.generation.settings import Settings
from gamut.generation.sizes import PLAYERS
from gamut.generators import vectorized_generator
from gamut.generators._profiles import how_many
from gamut.generators._tables import looked_up

_VOLUNTEER = 0
_COOPERATE = 0


@vectorized_generator("RandomCompoundGame", "Random Compound Game", PLAYERS)
def random_compound_game(p: Settings) -> Formula:
    """Everyone plays one random symmetric 2 x 2 game against each of the others, with the same action throughout."""
    matrix_by_rows = p.stream.uniforms(4, -100, 100)

    def payoffs(a: Grid) -> Iterator[Floats]:
        for i, own in enumerate(a):
            against_others = (looked_up(matrix_by_rows, 2 * own + other) for j, other in enumerate(a) if j != i)
            yield sum(against_others, np.zeros(1))

    return Formula(p.actions, payoffs)


def _check_chicken(p: Settings) -> None:
    p.require(p["cutoff"] <= p["players"], "{cutoff:name} to be at most the number of players, {players}, not {cutoff}")


@vectorized_generator(
    "NPlayerChicken",
    "N-Player Chicken",
    PLAYERS,
    Int("cutoff", 1, 100, "how many volunteers it takes"),
    draw=lambda p: p.draw("cutoff", p.stream.long, 1, p["players"]),
    check=_check_chicken,
)
def n_player_chicken(p: Settings) -> Formula:
    """A threshold public good: volunteers (action 1) bear a cost, and all benefit if there are enough of them.

    With a cutoff of 2 or more, nobody volunteering is an equilibrium too; with all players needed it is a stag hunt.
    """
    cost, benefit = p.stream.sorted_distinct(2, 1, 100)

    def payoffs(a: Grid) -> Iterator[Floats]:
        volunteers = how_many(own == _VOLUNTEER for own in a)
        gain = benefit * (volunteers >= p["cutoff"])
        return (gain - cost * (own == _VOLUNTEER) for own in a)

    return Formula(p.actions, payoffs)


def _draw_dilemma(p: Settings) -> None:
    if p.none_given("function_X", "function_Y", "function_Z"):
        p["function_Y"] = p.stream.uniform(1, 100000)
        p["function_Z"] = p.stream.uniform(p["function_Y"], 100000)
        p["function_X"] = p.stream.uniform(p["function_Z"] - p["function_Y"], 100000)


def _check_dilemma(p: Settings) -> None:
    cost = p["function_Z"] - p["function_Y"]
    p.require(
        (cost > 0) & (cost < p["function_X"]),
        "0 < Z - Y < X, but X = {function_X}, Y = {function_Y} and Z = {function_Z}. "
        "Change {function_X:name}, {function_Y:name} or {function_Z:name}",
    )


@vectorized_generator(
    "NPlayerPrisonersDilemma",
    "N-Player Prisoner's Dilemma",
    PLAYERS,
    Real("function_X", 1, 100000, "X, what each other cooperator brings"),
    Real("function_Y", 1, 100000, "Y, a cooperator's base payoff"),
    Real("function_Z", 1, 100000, "Z, a defector's base payoff"),
    draw=_draw_dilemma,
    check=_check_dilemma,
)
def n_player_prisoners_dilemma(p: Settings) -> Formula:
    """A linear social dilemma: cooperating (action 1) gives X to each of the others and costs Z - Y."""
    base = np.array([p["function_Y"], p["function_Z"]])

    def payoffs(a: Grid) -> Iterator[Floats]:
        cooperators = how_many(own == _COOPERATE for own in a)
        return (p["function_X"] * (cooperators - (own == _COOPERATE)) + looked_up(base, own) for own in a)

    return Formula(p.actions, payoffs)
