"""Sample games, and the formats that can be read."""

import numpy as np

import gamut

TEXT_FORMATS = [
    "SimpleOutput",
    "TwoPlayerOutput",
    "GambitOutput",
    "GTOutput",
    "DoubleOutput",
    "AGGOutput",
    "JSONOutput",
]
FORMATS = [*TEXT_FORMATS, "NumPyOutput"]
LABELLED = gamut.Game(
    np.arange(12).reshape(2, 2, 3) / 7,
    title='Café "noir" {1}',
    player_names=["Rów", "a\\b"],
    action_names=[["{", 'say "x"'], ["1", "50% & more", "[z]"]],
)
OUTCOME_FORM = """NFG 1 R "Title" {"A" "B"}{{"u" "d"}{"l" "r"}} "A comment"
{{"" 1/3, -2} {"x" .5 5.} {"y" 1e2, 1.0E-4}} 1 2 0 3"""
