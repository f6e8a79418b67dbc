"""The verified sets, whose every game has the property in the set's name, and the errors in GAMUT's own sets.

Seeds pick from the members that fit the requested size, by position, so these lists are frozen.
"""

import functools
from typing import NamedTuple

from gamut.core.registry import NamedSet
from gamut.games.game import Game
from gamut.generation.catalogue import Guarantee

PREFIX = "Verified-"
DEFINITIONS = {
    "ConstantSum": "every profile's payoffs have the same sum",
    "CommonPayoff": "all players get the same at every profile",
    "Symmetric": "exchanging players leaves the game unchanged, with actions as numbered",
    "ExactPotential": "one function tracks every player's gain from every deviation",
    "PureNash": "there is an equilibrium in pure actions",
    "NoPureNash": "there is no equilibrium in pure actions",
    "StrictNash": "at some profile, every deviation strictly loses",
    "DominantStrategy": "every player has an action that is a best reply to everything",
    "DominanceSolvable": "some order of removing weakly dominated actions leaves a single payoff for each player",
    "UniqueNash": "there is exactly one equilibrium, mixed ones included",
    "Supermodular": "under some ordering of the actions, every payoff has increasing differences",
}

SUBSETS = {
    "ExactPotential": ["CommonPayoff"],
    "PureNash": ["ExactPotential", "StrictNash", "DominantStrategy", "DominanceSolvable", "Supermodular"],
}
"""Each property, and the others that imply it in every game."""

_STRICTLY_DOMINANT = "HawkAndDove NPlayerPrisonersDilemma PrisonersDilemma PublicGoodsGame RandomDominantGame"
_COORDINATING = "BattleOfTheSexes Chicken HawkAndDove PrisonersDilemma StagHunt MinimumEffortGame"
_LINEAR = "NPlayerPrisonersDilemma PublicGoodsGame"
_OWN_MEMBERS = {
    "ConstantSum": "GuessTwoThirdsAve MatchingPennies RandomConstantSumGame RandomZeroSum RockPaperScissors",
    "CommonPayoff": "CollaborationGame CoordinationGame CovariantGame-Common DispersionGame",
    "Symmetric": f"""
        {_LINEAR} ArmsRace BertrandOligopoly BidirectionalLEG Chicken CongestionGame-Sym CournotDuopoly-Textbook
        DispersionGame GrabTheDollar GuessTwoThirdsAve HawkAndDove MinimumEffortGame NPlayerChicken PrisonersDilemma
        RandomCompoundGame RandomLEG RandomSymmetricGame RockPaperScissors ShapleysGame StagHunt
        TravelersDilemma TravelersDilemma-Textbook UniformLEG UniformLEG-CG
    """,
    "ExactPotential": f"""
        {_COORDINATING} {_LINEAR} CongestionGame-Sym CournotDuopoly-Textbook NPlayerChicken RandomCompoundGame
        RandomPotentialGame UniformLEG-CG
    """,
    "PureNash": "GrabTheDollar MajorityVoting WarOfAttrition",
    "NoPureNash": "MatchingPennies RandomNoPureNashGame RockPaperScissors SGCGame ShapleysGame",
    "StrictNash": f"""
        {_COORDINATING} {_STRICTLY_DOMINANT} CollaborationGame CoordinationGame CovariantGame-Common GuessTwoThirdsAve
        NPlayerChicken RandomCompoundGame RandomPotentialGame TravelersDilemma-Textbook
    """,
    "DominantStrategy": _STRICTLY_DOMINANT,
    "DominanceSolvable": f"{_STRICTLY_DOMINANT} TravelersDilemma TravelersDilemma-Textbook",
    "UniqueNash": f"""
        {_STRICTLY_DOMINANT} MatchingPennies RandomZeroSum RockPaperScissors SGCGame ShapleysGame
        TravelersDilemma-Textbook
    """,
    "Supermodular": f"{_COORDINATING} {_LINEAR} CournotDuopoly-Textbook",
}
TWO_PLAYERS_ONLY = {"UniqueNash": ("TravelersDilemma-Textbook",)}
"""Members that take more players, but are known to have the property only with two."""


def _members(name: str) -> set[str]:
    """A property's own members, and those of every property that implies it."""
    members = set(_OWN_MEMBERS[name].split())
    for subset in SUBSETS.get(name, ()):
        members |= _members(subset)
    return members


def _test(name: str, game: Game) -> bool | None:
    # Most games need no test, so the command does not wait for this import.
    from gamut.taxonomy.properties import has_property

    return has_property(game, name)


VERIFIED_SETS = {PREFIX + name: NamedSet(frozenset(_members(name)), original=False) for name in DEFINITIONS}
GUARANTEES = {
    PREFIX + name: Guarantee(functools.partial(_test, name), TWO_PLAYERS_ONLY.get(name, ())) for name in DEFINITIONS
}


class _FalseMembers(NamedTuple):
    """The members of one of GAMUT's sets whose games can lack the property in its name."""

    set_name: str
    nearest: str
    """The verified property that is nearest to the set's."""
    members: str


_FALSE_MEMBERS = (
    _FalseMembers("StrictEqGameClass", "StrictNash", "MatchingPennies BertrandOligopoly LocationGame"),
    _FalseMembers("StronglySymmetricGames", "Symmetric", "MatchingPennies"),
    _FalseMembers("UniqueNEGames", "UniqueNash", "TravelersDilemma BertrandOligopoly ArmsRace CournotDuopoly"),
    _FalseMembers(
        "DominanceSolvableEq", "DominanceSolvable", "TravelersDilemma BertrandOligopoly ArmsRace CournotDuopoly"
    ),
    _FalseMembers("DominantStrategies", "DominantStrategy", "TravelersDilemma"),
    _FalseMembers("SupermodularGames", "Supermodular", "BertrandOligopoly CournotDuopoly ArmsRace"),
    _FalseMembers("NoPSNE", "NoPureNash", "SimpleInspectionGame"),
    _FalseMembers("CompoundGame", "Symmetric", "NPlayerChicken"),
    _FalseMembers("CongestionGameClass", "ExactPotential", "CongestionGame UniformLEG BidirectionalLEG"),
    _FalseMembers("PotentialGameClass", "ExactPotential", "CongestionGame UniformLEG BidirectionalLEG"),
    _FalseMembers("PSNEGameClass", "PureNash", "UniformLEG BidirectionalLEG"),
)

REFUTED = {
    (set_name, member): f"Use {PREFIX}{nearest} for a guarantee."
    for set_name, nearest, members in _FALSE_MEMBERS
    for member in members.split()
}
"""For a set and one of its false members: what to use instead."""
REFUTED["CompoundGame", "NPlayerChicken"] = (
    "Use RandomCompoundGame; the nearest verified sets are Verified-Symmetric and Verified-ExactPotential."
)
REFUTED["CompactlyRepresentable", "CoordinationGame"] = "It draws a number for every profile."
