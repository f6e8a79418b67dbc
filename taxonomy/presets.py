"""Presets: generators with some flags fixed. Headers repeat a preset's groups, so their wording is part of it."""

from gamut.core.registry import Preset


def _on_graph(generator: str, graph: str) -> Preset:
    return Preset(generator, f"-graph {graph} -graph_params [ -reflex_ok 0 -sym_edges ]")


def _turing(number: int) -> Preset:
    return Preset("TuringTournamentGame", f"-type {number}", original=False)


PRESETS = {
    "BidirectionalLEG-CG": _on_graph("BidirectionalLEG", "CompleteGraph"),
    "BidirectionalLEG-RG": _on_graph("BidirectionalLEG", "RandomGraph"),
    "BidirectionalLEG-SG": _on_graph("BidirectionalLEG", "StarGraph"),
    "UniformLEG-CG": _on_graph("UniformLEG", "CompleteGraph"),
    "UniformLEG-RG": _on_graph("UniformLEG", "RandomGraph"),
    "UniformLEG-SG": _on_graph("UniformLEG", "StarGraph"),
    "GraphicalGame-RG": _on_graph("RandomGraphicalGame", "RandomGraph"),
    "GraphicalGame-Road": _on_graph("RandomGraphicalGame", "RoadGraph"),
    "GraphicalGame-SG": _on_graph("RandomGraphicalGame", "StarGraph"),
    "GraphicalGame-SW": _on_graph("RandomGraphicalGame", "SmallWorldGraph"),
    "PolymatrixGame-CG": Preset("PolymatrixGame", "-graph CompleteGraph -subgame RandomGame"),
    "PolymatrixGame-RG": Preset(
        "PolymatrixGame", "-graph RandomGraph -subgame RandomGame -graph_params [ -sym_edges ]"
    ),
    "PolymatrixGame-Road": Preset("PolymatrixGame", "-graph RoadGraph -subgame RandomGame"),
    "PolymatrixGame-SW": Preset("PolymatrixGame", "-graph SmallWorldGraph -subgame RandomGame"),
    "CovariantGame-Neg": Preset("CovariantGame", "-r -0.9"),
    "CovariantGame-Pos": Preset("CovariantGame", "-r 0.9"),
    "CovariantGame-Zero": Preset("CovariantGame", "-r 0"),
    "CovariantGame-Rand": Preset("CovariantGame", ""),
    "CovariantGame-Common": Preset("CovariantGame", "-r 1", original=False),
    "CongestionGame-Sym": Preset("CongestionGame", "-sym_funcs 1", original=False),
    # Basu's game, with claims counted from 1.
    "TravelersDilemma-Textbook": Preset("TravelersDilemma", "-reward 2 -penalty 2", original=False),
    # With m quantities each, the price is 2m + 1 less the total, and every unit costs 1.
    "CournotDuopoly-Textbook": Preset(
        "CournotDuopoly",
        "-cost_func1 IncreasingPoly -cost_params1 [ -coefs 0 1 ]"
        " -cost_func2 IncreasingPoly -cost_params2 [ -coefs 0 1 ]"
        " -p_func DecreasingWrapper -p_params [ -min 1 -base_func IncreasingPoly -base_params [ -coefs 0 1 ] ]",
        original=False,
    ),
    "Turing-Ochs": _turing(1),
    "Turing-StagHunt": _turing(2),
    "Turing-Ultimatum": _turing(3),
    "Turing-Centipede": _turing(4),
    "Turing-PrisonersDilemma": _turing(5),
    "Turing-BattleOfTheSexes": _turing(6),
    "Turing-Chicken": _turing(7),
}
