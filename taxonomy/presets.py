"""Presets: generators with some flags fixed. Headers repeat a preset's groups, so their wording is part of it."""

from gamut.core.kinds import GAMES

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
