"""The tournament's figures. Each draws the rows of `gamut.results` that it is given on the given axes."""

from collections.abc import Mapping

import numpy as np
import pandas
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch
from matplotlib.typing import ColorType

from gamut.analysis.estimates import Estimate
from gamut.benchmarks.turing.announcement import no_people_warning
from gamut.benchmarks.turing.facts import EMULATED, NO_PEOPLE, REFERENCE, Roster
from gamut.benchmarks.turing.standings import Participants, Standings
from gamut.benchmarks.turing.verdict import CHANCE
from gamut.core.arrays import Floats
from gamut.core.errors import GamutError, did_you_mean, require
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
_ROWS_BETWEEN_SOURCES = 2
_FEW_OUTCOME_COLOURS = (colour(0), "#F0E442", "#D55E00", "#CFCFCF")
_MOST_OUTCOMES_IN_LEGEND = 9


def _standings(table: Results) -> Standings:
    return table if isinstance(table, Standings) else Standings(table)


def _label_x_axis(axes: Axes, roster: Roster, text: str) -> None:
    """With the warning that no people took part, where that is so."""
    label_x_axis(axes, text, no_people_warning(roster))


def _short(source: str) -> str:
    return source.removesuffix(NO_PEOPLE)


def _leaderboard(axes: Axes, estimates: Mapping[str, Estimate], styles: Mapping[str, int]) -> None:
    """The reference has no style, and is a black star."""
    category_rows(axes, [_short(name) for name in estimates])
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
    _leaderboard(axes, standings.scores(), standings.detector_styles)
    axes.axvline(CHANCE, color="#555555", linestyle="--", linewidth=0.7)
    axes.set_xlim(right=0)
    _label_x_axis(axes, standings.roster, "Score a data set (dashed: chance)")


@in_shared_style
def emulator_leaderboard(axes: Axes, table: Results) -> None:
    """The best detector's mean rating of the people and of each emulator, with 95% intervals over sessions."""
    standings = _standings(table)
    _leaderboard(axes, standings.mean_ratings(standings.best_detector), standings.emulator_styles)
    axes.set_xlim(-0.02, 1.02)
    _label_x_axis(axes, standings.roster, f"Mean rating by {label_text(standings.best_detector)}")


@in_shared_style
def detector_by_emulator(axes: Axes, table: Results) -> None:
    """Each detector's mean rating of each source, with 95% intervals over sessions."""
    standings = _standings(table)
    ratings = {detector: standings.mean_ratings(detector) for detector in standings.ranked_detectors}
    sources = list(ratings[standings.best_detector])
    cells = {(_short(source), detector): ratings[detector][source] for detector in ratings for source in sources}
    heat_map(axes, [_short(source) for source in sources], list(ratings), cells, (0, 1))
    _label_x_axis(axes, standings.roster, "Mean rating by each detector")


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
    _label_x_axis(axes, standings.roster, "Rating")
    legend_above(axes, legend)


@in_shared_style
def play_side_by_side(axes: Axes, table: Results, game: str) -> None:
    """The outcome of each round, for a dozen pairs of people and of each emulator."""
    participants = table if isinstance(table, Standings) else Participants(table)
    behaviour = participants.facts.behaviour
    if behaviour is None:
        raise GamutError("This needs a tournament's table from gamut.results, with its attrs.")
    games = behaviour.games
    require(game in games, f"The tournament has no game {game!r}.{did_you_mean(game, games)}")
    sample, sources = games[game], participants.places_in_the_run()

    rows_a_source = len(sample.pairs[REFERENCE]) + _ROWS_BETWEEN_SOURCES
    rounds = max(len(pair) for pair in sample.pairs[REFERENCE])
    image = np.full((len(sources) * rows_a_source - _ROWS_BETWEEN_SOURCES, rounds), np.nan)
    for position, place in enumerate(sources.values()):
        for row, pair in enumerate(sample.pairs[place], start=position * rows_a_source):
            image[row, : len(pair)] = pair

    outcomes = [f"{row}, {column}" for row in sample.row_labels for column in sample.col_labels]
    are_few = len(outcomes) <= len(_FEW_OUTCOME_COLOURS)
    colours: list[ColorType] = list(_FEW_OUTCOME_COLOURS[: len(outcomes)])
    if not are_few:
        colours = [colormaps["cividis"](share) for share in np.linspace(0, 1, len(outcomes)).tolist()]
    axes.imshow(
        image,
        ListedColormap(colours),
        vmin=-0.5,
        vmax=len(outcomes) - 0.5,
        aspect="auto",
        interpolation="none",
        extent=(0.5, rounds + 0.5, len(image), 0),
    )

    middles = np.arange(len(sources)) * rows_a_source + (rows_a_source - _ROWS_BETWEEN_SOURCES) / 2
    axes.set_yticks(middles, [label_text(_short(source)) for source in sources])
    axes.tick_params(axis="y", length=0)
    axes.spines[:].set_visible(False)
    axes.locator_params("x", integer=True)
    _label_x_axis(axes, participants.roster, f"Round of {label_text(game)}")
    in_legend = np.unique(np.linspace(0, len(outcomes) - 1, _MOST_OUTCOMES_IN_LEGEND).astype(int))
    legend = [(Patch(color=colours[outcome]), outcomes[outcome]) for outcome in in_legend]
    legend_above(axes, legend)
