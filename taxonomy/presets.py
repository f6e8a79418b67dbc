"""Presets: generators with some flags fixed. Headers repeat a preset's groups, so their wording is part of it."""

from gamut.generation.kinds import GAMES

_GRAPHS = {"CG": "CompleteGraph", "RG": "RandomGraph", "SG": "StarGraph", "SW": "SmallWorldGraph", "Road": "RoadGraph"}

for _stem, _generator, _suffixes in (
    ("BidirectionalLEG", "BidirectionalLEG", ("CG", "RG", "SG")),
    ("UniformLEG", "UniformLEG", ("CG", "RG", "SG")),
    ("GraphicalGame", "RandomGraphicalGame", ("RG", "Road", "SG", "SW")),
):
    for _suffix in _suffixes:
        _flags = f"-graph {_GRAPHS[_suffix]} -graph_params [ -reflex_ok 0 -sym_edges ]"
        GAMES.add_preset(f"{_stem}-{_suffix}", _generator, _flags)

for _suffix, _group in (("CG", ""), ("RG", "-graph_params [ -sym_edges ]"), ("Road", ""), ("SW", "")):
    _flags = f"-graph {_GRAPHS[_suffix]} -subgame RandomGame {_group}"
    GAMES.add_preset(f"PolymatrixGame-{_suffix}", "PolymatrixGame", _flags)

for _suffix, _flags in (("Neg", "-r -0.9"), ("Pos", "-r 0.9"), ("Zero", "-r 0"), ("Rand", "")):
    GAMES.add_preset(f"CovariantGame-{_suffix}", "CovariantGame", _flags)

for _name, _flags in (
    ("CovariantGame-Common", "-r 1"),
    ("CongestionGame-Sym", "-sym_funcs 1"),
    # Basu's game, with claims counted from 1.
    ("TravelersDilemma-Textbook", "-reward 2 -penalty 2"),
    # With m quantities each, the price is 2m + 1 less the total, and every unit costs 1.
    (
        "CournotDuopoly-Textbook",
        "-cost_func1 IncreasingPoly -cost_params1 [ -coefs 0 1 ]"
        " -cost_func2 IncreasingPoly -cost_params2 [ -coefs 0 1 ]"
        " -p_func DecreasingWrapper -p_params [ -min 1 -base_func IncreasingPoly -base_params [ -coefs 0 1 ] ]",
    ),
):
    GAMES.add_preset(_name, _name.partition("-")[0], _flags, original=False)

_TURING = ("Ochs", "StagHunt", "Ultimatum", "Centipede", "PrisonersDilemma", "BattleOfTheSexes", "Chicken")
for _type, _name in enumerate(_TURING, start=1):
    GAMES.add_preset(f"Turing-{_name}", "TuringTournamentGame", f"-type {_type}", original=False)
