"""Table 1 of Vourliotakis, Efstathiou and Rieser (2014), to be set beside our figures."""

from gamut.benchmarks.taikun.settings import Adversary

TABLE_1: dict[Adversary, tuple[float, float, float]] = {
    ("baseline", "none"): (59.170, 39.755, 1.075),
    ("case1", "refusal"): (55.725, 42.295, 1.980),
    ("case1+2", "refusal"): (54.035, 43.920, 2.045),
    ("case1+3", "refusal"): (54.275, 43.810, 1.915),
    ("frequency", "refusal"): (50.86, 46.33, 2.81),
    ("case1", "automatic-win"): (39.996, 58.895, 1.110),
    ("case1+2", "automatic-win"): (35.950, 62.945, 1.105),
    ("case1+3", "automatic-win"): (36.985, 62.025, 0.990),
    ("frequency", "automatic-win"): (49.7, 46.225, 4.075),
}
"""Percentages of the agent's wins, the adversary's, and draws."""


def was_retrained(adversary: Adversary) -> bool:
    """The table's frequency rows are of an agent trained against that adversary; its other rows are the baseline's."""
    return adversary[0] == "frequency"
