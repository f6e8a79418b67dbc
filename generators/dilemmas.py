"""The classic 2 x 2 games, with random payoffs in the order that defines each. Action 1 is the cooperative one.

For many games, each payoff is an array with an entry for each.
"""

import numpy as np

from gamut.core.arrays import Floats
from gamut.generation.settings import Settings
from gamut.generators import vectorized_generator
from gamut.generators._tables import bimatrix


def symmetric_two_by_two(reward: float, sucker: float, temptation: float, punishment: float) -> Floats:
    return bimatrix([[reward, sucker], [temptation, punishment]], [[reward, temptation], [sucker, punishment]])


def _does_cooperating_beat_taking_turns(levels: list[float]) -> object:
    # 1.0.1 makes this test in single precision, which decides a few seeds.
    sucker, _, reward, temptation = np.array(levels, dtype=np.float32)
    return 2 * reward > sucker + temptation


@vectorized_generator("PrisonersDilemma", "Prisoner's Dilemma")
def prisoners_dilemma(p: Settings) -> Floats:
    """Self-interest defeats cooperation (Rapoport and Chammah 1965).

    The row player gets [[R, S], [T, P]] with T > R > P > S and 2R > S + T. Action 2 is strictly dominant.
    """
    levels = p.stream.first_accepted(lambda stream: stream.sorted_distinct(4), _does_cooperating_beat_taking_turns)
    sucker, punishment, reward, temptation = levels
    return symmetric_two_by_two(reward, sucker, temptation, punishment)


@vectorized_generator("HawkAndDove", "Two by Two Hawk and Dove Game")
def hawk_and_dove(p: Settings) -> Floats:
    """A contest for a prize that is worth more than a fight costs (Maynard Smith and Price 1973).

    T > R > P > S, as in the prisoner's dilemma, so hawk (action 2) is strictly dominant and there is no mixed stable
    state. For a costly fight, use Chicken.
    """
    sucker, punishment, reward, temptation = p.stream.sorted_distinct(4)
    return symmetric_two_by_two(reward, sucker, temptation, punishment)


@vectorized_generator("Chicken", "Chicken")
def chicken(p: Settings) -> Floats:
    """Brinkmanship: it is worst if neither yields.

    T > R > S > P. The pure equilibria are the two profiles in which exactly one player yields.
    """
    punishment, sucker, reward, temptation = p.stream.sorted_distinct(4)
    return symmetric_two_by_two(reward, sucker, temptation, punishment)


@vectorized_generator("BattleOfTheSexes", "Battle of the Sexes")
def battle_of_the_sexes(p: Settings) -> Floats:
    """Two players want to meet, but favour different places (Luce and Raiffa 1957).

    Both meetings are strict equilibria, which the players rank oppositely.
    """
    apart, lesser, greater = p.stream.sorted_distinct(3)
    row_favours_first = p.stream.below(2)
    row_first, row_second = np.where(row_favours_first, [greater, lesser], [lesser, greater])
    p.stream.below(1)  # This draw is not used, but it moves the draws of whatever follows this game.
    return bimatrix([[row_first, apart], [apart, row_second]], [[row_second, apart], [apart, row_first]])


@vectorized_generator("StagHunt", "Stag Hunt", original=False)
def stag_hunt(p: Settings) -> Floats:
    """Hunting the stag (action 1) pays best together and worst alone (Skyrms 2004).

    The row player gets [[R, S], [T, P]] with R > T > P > S. Both unanimous profiles are strict equilibria.
    """
    sucker, punishment, temptation, reward = p.stream.sorted_distinct(4)
    return symmetric_two_by_two(reward, sucker, temptation, punishment)
