"""What a stage game's payoffs say about its outcomes."""

import gamut
from gamut.benchmarks.turing import structure
from gamut.benchmarks.turing.stage_game import StageGame


def test_the_battle_and_the_dilemma_are_recognised():
    names = ("BattleOfTheSexes", "PrisonersDilemma", "Chicken", "StagHunt", "Centipede")
    games = [StageGame(name, gamut.generate(f"Turing-{name}").payoffs) for name in names]
    assert [game.name for game in games if structure.is_battle(game)] == ["BattleOfTheSexes"]
    assert [game.name for game in games if structure.cooperation(game)] == ["PrisonersDilemma"]
