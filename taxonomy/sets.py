"""GAMUT 1.0.1's sets. Seeds pick from them by position, so they are frozen, errors and omissions included.

A set is a list of generators, and guarantees nothing about the games that they make.
"""

from gamut.core.registry import NamedSet

GAME_SETS = {
    "ClassicalMatrixgame": """
        BattleOfTheSexes Chicken CollaborationGame CoordinationGame HawkAndDove MatchingPennies PrisonersDilemma
        RockPaperScissors
    """,
    "CompactlyRepresentable": """
        BidirectionalLEG CoordinationGame GraphicalGame-Road PolymatrixGame RandomLEG UniformLEG
    """,
    "CompleteOpposition": "GreedyGame MatchingPennies RandomZeroSum RockPaperScissors SimpleInspectionGame",
    "CompoundGame": "NPlayerChicken NPlayerPrisonersDilemma RandomCompoundGame",
    "CongestionGameClass": "BidirectionalLEG CongestionGame DispersionGame UniformLEG",
    "CoordinationGameClass": "BattleOfTheSexes CollaborationGame MinimumEffortGame",
    "DominanceSolvableEq": """
        ArmsRace BertrandOligopoly CournotDuopoly NPlayerPrisonersDilemma PrisonersDilemma TravelersDilemma
    """,
    "DominantStrategies": "NPlayerPrisonersDilemma PrisonersDilemma TravelersDilemma",
    "ESSGames": "BattleOfTheSexes Chicken HawkAndDove PrisonersDilemma",
    "Game2ActionOrParam": """
        BattleOfTheSexes BertrandOligopoly BidirectionalLEG CollaborationGame CoordinationGame CournotDuopoly
        CovariantGame DispersionGame GrabTheDollar GuessTwoThirdsAve HawkAndDove LocationGame MajorityVoting
        MatchingPennies MinimumEffortGame NPlayerChicken NPlayerPrisonersDilemma PolymatrixGame PrisonersDilemma
        RandomCompoundGame RandomGame RandomGraphicalGame RandomLEG RandomZeroSum TravelersDilemma TwoByTwoGame
        UniformLEG WarOfAttrition
    """,
    "Game2PlayerOrParam": """
        BattleOfTheSexes BertrandOligopoly BidirectionalLEG Chicken CollaborationGame CongestionGame CoordinationGame
        CournotDuopoly CovariantGame DispersionGame GrabTheDollar GuessTwoThirdsAve HawkAndDove LocationGame
        MajorityVoting MatchingPennies MinimumEffortGame NPlayerChicken NPlayerPrisonersDilemma PolymatrixGame
        PrisonersDilemma RandomCompoundGame RandomGame RandomGraphicalGame RandomLEG RandomZeroSum RockPaperScissors
        TravelersDilemma TwoByTwoGame UniformLEG WarOfAttrition
    """,
    "GameWithActionParam": """
        BertrandOligopoly BidirectionalLEG CournotDuopoly CovariantGame DispersionGame GrabTheDollar GuessTwoThirdsAve
        LocationGame MajorityVoting MinimumEffortGame PolymatrixGame RandomGame RandomGraphicalGame RandomLEG
        RandomZeroSum TravelersDilemma UniformLEG WarOfAttrition
    """,
    "GameWithPlayerParam": """
        BertrandOligopoly BidirectionalLEG CollaborationGame CongestionGame CoordinationGame CovariantGame
        DispersionGame GuessTwoThirdsAve MajorityVoting MinimumEffortGame NPlayerChicken NPlayerPrisonersDilemma
        PolymatrixGame RandomCompoundGame RandomGame RandomGraphicalGame RandomLEG TravelersDilemma UniformLEG
    """,
    "GeometricGame": "GreedyGame MatchingPennies SimpleInspectionGame",
    "NoDominantStrategies": "BattleOfTheSexes DispersionGame MatchingPennies RockPaperScissors",
    "NoPSNE": "MatchingPennies RockPaperScissors SimpleInspectionGame",
    "OriginalPaperNPlayerDist": """
        BertrandOligopoly BidirectionalLEG-CG BidirectionalLEG-RG BidirectionalLEG-SG CovariantGame-Pos
        CovariantGame-Zero DispersionGame GraphicalGame-RG GraphicalGame-Road GraphicalGame-SG GraphicalGame-SW
        MinimumEffortGame PolymatrixGame-CG PolymatrixGame-RG PolymatrixGame-Road PolymatrixGame-SW RandomGame
        TravelersDilemma UniformLEG-CG UniformLEG-RG UniformLEG-SG
    """,
    "OritinalPaper2PlayerDist": """
        BertrandOligopoly BidirectionalLEG-CG BidirectionalLEG-RG BidirectionalLEG-SG CovariantGame-Neg
        CovariantGame-Pos CovariantGame-Zero DispersionGame GraphicalGame-RG GraphicalGame-Road GraphicalGame-SG
        GraphicalGame-SW LocationGame MinimumEffortGame PolymatrixGame-CG PolymatrixGame-RG PolymatrixGame-Road
        PolymatrixGame-SW RandomGame TravelersDilemma UniformLEG-CG UniformLEG-RG UniformLEG-SG WarOfAttrition
    """,
    "PSNEGameClass": """
        ArmsRace BattleOfTheSexes BertrandOligopoly BidirectionalLEG Chicken CollaborationGame CongestionGame
        CournotDuopoly DispersionGame MinimumEffortGame NPlayerPrisonersDilemma PrisonersDilemma TravelersDilemma
        UniformLEG
    """,
    "PotentialGameClass": "BidirectionalLEG CongestionGame DispersionGame UniformLEG",
    "StrictEqGameClass": """
        ArmsRace BertrandOligopoly CournotDuopoly HawkAndDove LocationGame MatchingPennies NPlayerPrisonersDilemma
        PrisonersDilemma
    """,
    "StronglySymmetricGames": """
        ArmsRace BattleOfTheSexes BidirectionalLEG Chicken HawkAndDove MatchingPennies NPlayerChicken
        NPlayerPrisonersDilemma PrisonersDilemma RandomCompoundGame RandomLEG UniformLEG
    """,
    "SupermodularGames": "ArmsRace BertrandOligopoly CournotDuopoly",
    "SymmetricTwoByTwo": "BattleOfTheSexes Chicken HawkAndDove PrisonersDilemma",
    "UniqueNEGames": """
        ArmsRace BertrandOligopoly CournotDuopoly GuessTwoThirdsAve NPlayerPrisonersDilemma PrisonersDilemma
        TravelersDilemma
    """,
    "WeaklySymmetricGames": """
        ArmsRace BattleOfTheSexes BidirectionalLEG Chicken HawkAndDove MatchingPennies NPlayerChicken
        NPlayerPrisonersDilemma PrisonersDilemma RandomCompoundGame RandomLEG UniformLEG
    """,
}
RESPELT = {"OriginalPaper2PlayerDist": "OritinalPaper2PlayerDist", "ClassicalMatrixGame": "ClassicalMatrixgame"}
"""Correct spellings, each with the misspelt name that 1.0.1 uses. Both are accepted."""

ORIGINAL_SETS = {name: NamedSet.of(members) for name, members in GAME_SETS.items()}
ORIGINAL_SETS |= {name: ORIGINAL_SETS[misspelt] for name, misspelt in RESPELT.items()}
