"""The figures of the ratings. Each draws the rows of `gamut.results` that it is given on the given axes."""

from collections.abc import Mapping

import numpy as np
import pandas
from matplotlib.axes import Axes

from gamut.analysis.estimates import Estimate
from gamut.benchmarks.turing.announcement import no_people_warning
from gamut.benchmarks.turing.facts import EMULATED, NO_PEOPLE, REFERENCE, Roster
from gamut.benchmarks.turing.standings import Standings
from gamut.benchmarks.turing.verdict import CHANCE
from gamut.core.arrays import Floats
from gamut.plotting.drawing import (
    LegendEntry,
    category_rows,
    colour,
    legend_above,
    line_style,
    marker,
    points_with_ranges,
)
from gamut.plotting.labels import label_text, label_x_axis
from gamut.plotting.matrices import heat_map
from gamut.plotting.style import in_shared_style

Results = pandas.DataFrame | Standings
"""A report summarises the table once for all its figures."""

_CALIBRATION_BANDS = 5
_LEAST_WEIGHT_OF_A_BAND = 0.02


def _standings(table: Results) -> Standings:
    return table if isinstance(table, Standings) else Standings(table)


def label_with_warning(axes: Axes, roster: Roster, text: str) -> None:
    """With the warning that no people took part, where that is so."""
    label_x_axis(axes, text, no_people_warning(roster))


def short_name(source: str) -> str:
    return source.removesuffix(NO_PEOPLE)


def _leaderboard(
    axes: Axes, estimates: Mapping[str, Estimate], styles: Mapping[str, int], places: Mapping[str, str]
) -> None:
    """The reference has no style and no place, and is a black star."""
    category_rows(axes, [short_name(name) for name in estimates])
    for row, name in enumerate(estimates):
        axes.text(1.02, row, places.get(name, ""), transform=axes.get_yaxis_transform(), va="center")
    for row, (name, (value, low, high)) in enumerate(estimates.items()):
        if name in styles:
            points_with_ranges(axes, styles[name], y=row, low=low, middle=value, high=high).set_label(name)
        else:
            axes.hlines(row, low, high, color="black", linewidth=0.9)
            axes.plot(value, row, "k*", markersize=5)


@in_shared_style
def detector_leaderboard(axes: Axes, table: Results) -> None:
    """Each detector's logarithmic score, with a 95% interval over sessions. The dashed line is always saying 0.5."""
    standings = _standings(table)
    _leaderboard(axes, standings.scores(), standings.detector_styles, standings.detector_places)
    axes.axvline(CHANCE, color="#555555", linestyle="--", linewidth=0.7)
    axes.set_xlim(right=0)
    label_with_warning(axes, standings.roster, "Score a data set (dashed: chance)")


@in_shared_style
def emulator_leaderboard(axes: Axes, table: Results) -> None:
    """The best detector's mean rating of the people and of each emulator, with 95% intervals over sessions."""
    standings = _standings(table)
    ratings = standings.mean_ratings(standings.best_detector)
    _leaderboard(axes, ratings, standings.emulator_styles, standings.emulator_places)
    axes.set_xlim(-0.02, 1.02)
    label_with_warning(axes, standings.roster, f"Mean rating by {label_text(standings.best_detector)}")


@in_shared_style
def detector_by_emulator(axes: Axes, table: Results) -> None:
    """Each detector's mean rating of each source, with 95% intervals over sessions."""
    standings = _standings(table)
    ratings = {detector: standings.mean_ratings(detector) for detector in standings.ranked_detectors}
    sources = list(ratings[standings.best_detector])
    cells = {(short_name(source), detector): ratings[detector][source] for detector in ratings for source in sources}
    heat_map(axes, [short_name(source) for source in sources], list(ratings), cells, (0, 1))
    label_with_warning(axes, standings.roster, "Mean rating by each detector")


def _share_in_bands(ratings: Floats, weights: Floats | None = None) -> Floats:
    totals, _ = np.histogram(ratings, _CALIBRATION_BANDS, (0, 1), weights=weights)
    shares: Floats = totals / len(ratings)
    return shares


@in_shared_style
def calibration(axes: Axes, table: Results) -> None:
    """For each detector and band of ratings, the people's share of the data sets, with both sides weighted equally."""
    standings = _standings(table)
    axes.plot([0, 1], [0, 1], color="#888888", linewidth=0.6)
    legend: list[LegendEntry] = []
    for detector, style in standings.detector_styles.items():
        reference = standings.ratings(detector)[:, REFERENCE].ravel()
        emulated = standings.ratings(detector)[:, EMULATED].ravel()
        weight = _share_in_bands(reference) + _share_in_bands(emulated)
        total_rating = _share_in_bands(reference, weights=reference) + _share_in_bands(emulated, weights=emulated)
        shown = weight > _LEAST_WEIGHT_OF_A_BAND
        mean_rating = total_rating[shown] / weight[shown]
        reference_share = _share_in_bands(reference)[shown] / weight[shown]

        (line,) = axes.plot(mean_rating, reference_share, linewidth=0.8, **line_style(style))
        line.set_markevery(None)
        legend.append((line, detector))
        sizes = 6 + 40 * weight[shown]
        axes.scatter(mean_rating, reference_share, sizes, color=colour(style), marker=marker(style), linewidths=0)
    ylabel = f"Share that is from {standings.roster.reference_in_words}"
    axes.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), ylabel=ylabel)
    label_with_warning(axes, standings.roster, "Rating")
    legend_above(axes, legend)
