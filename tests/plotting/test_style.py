"""Saving figures, and the labels on them."""

import pytest
from matplotlib.figure import Figure

from gamut import GamutError, GamutWarning
from gamut.plotting.drawing import category_rows, legend_above
from gamut.plotting.labels import label_log_axis, label_text
from gamut.plotting.sizing import fitted_figure
from gamut.plotting.style import save_figure, shared_style


def test_each_path_gets_the_format_of_its_ending(tmp_path):
    save_figure(Figure, tmp_path / "figure.PDF", tmp_path / "figure.png")
    assert (tmp_path / "figure.PDF").read_bytes().startswith(b"%PDF")
    assert (tmp_path / "figure.png").read_bytes().startswith(b"\x89PNG")


def test_an_unknown_ending_is_refused_before_anything_is_written(tmp_path):
    with pytest.raises(GamutError, match="must end in"):
        save_figure(Figure, tmp_path / "figure.png", tmp_path / "figure.doc")
    assert not list(tmp_path.iterdir())


def test_a_label_is_whole_and_is_never_mathematics():
    long = "simplicial-subdivision:refine=3,reorder=false,another=1"
    assert label_text("lemke-howson:restart=20") == "lemke-howson:restart=20"
    assert label_text(long).replace("\n", "") == long
    assert label_text("$5 or $10") == r"\$5 or \$10"


def test_only_a_label_that_the_font_lacks_is_warned_of(recwarn):
    assert label_text("Лемке η") == "Лемке η"
    assert not recwarn
    with pytest.warns(GamutWarning, match="lacks characters of 求解器.*rename="):
        label_text("求解器")


@pytest.mark.parametrize(("low", "high"), [(1, 10), (3.1e-5, 6.2e-4), (0.11, 2.2), (1e-6, 1800), (2, 1e9)])
def test_a_logarithmic_axis_has_a_few_true_ticks(low, high):
    axis = Figure().add_subplot(xscale="log", xlim=(low, high)).xaxis
    label_log_axis(axis, low, high)
    ticks = axis.get_ticklocs().tolist()
    assert 3 <= len(ticks) <= 5
    assert [float(label.get_text()) for label in axis.get_ticklabels()] == ticks


@pytest.mark.parametrize("name", ["short", "a name of many words, " * 4])
def test_a_figure_is_one_column_or_as_wide_as_its_labels_need(name):
    def draw(axes):
        category_rows(axes, [name])
        legend_above(axes, [(axes.plot([0, 1])[0], name)])
        axes.set(xlabel=name, ylabel="A label that is taller than the axes were to be")

    with shared_style():
        figure = fitted_figure(draw, height=0.5, least_width=1.6)
    drawn = figure.get_tightbbox()
    assert min(drawn.x0, drawn.y0) >= 0
    assert drawn.x1 <= figure.get_figwidth()
    assert drawn.y1 <= figure.get_figheight()
    assert (figure.get_figwidth() == pytest.approx(3.4)) == (name == "short")
