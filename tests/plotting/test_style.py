"""Saving figures, and the labels on them."""

import pytest
from matplotlib.figure import Figure

from gamut import GamutError
from gamut.plotting.drawing import label_text
from gamut.plotting.style import save_figure


def test_each_path_gets_the_format_of_its_ending(tmp_path):
    save_figure(Figure, tmp_path / "figure.PDF", tmp_path / "figure.png")
    assert (tmp_path / "figure.PDF").read_bytes().startswith(b"%PDF")
    assert (tmp_path / "figure.png").read_bytes().startswith(b"\x89PNG")


def test_an_unknown_ending_is_refused_before_anything_is_written(tmp_path):
    with pytest.raises(GamutError, match="must end in"):
        save_figure(Figure, tmp_path / "figure.png", tmp_path / "figure.doc")
    assert not list(tmp_path.iterdir())


def test_a_label_is_shortened_in_the_middle_and_is_never_mathematics():
    assert label_text("abcdefghijklmnop", most=10) == "abcd...nop"
    assert label_text("$5 or $10") == r"\$5 or \$10"
