"""The tournament's figures. Each draws the rows of `gamut.results` that it is given on the given axes."""

import textwrap
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch

from gamut.analysis.estimates import Estimate
from gamut.benchmarks.turing.standings import Standings, facts_of, no_people
from gamut.benchmarks.turing.verdict import CHANCE
from gamut.core.errors import did_you_mean, require
from gamut.plotting.drawing import category_rows, colour, heat_map, label_text, legend_above, line_style, marker

Results = pandas.DataFrame | Standings
_BINS = 5


def _standings(table: Results) -> Standings:
    return table if isinstance(table, Standings) else Standings(table)


def _label(axes: Axes, facts: dict[str, Any], text: str) -> None:
    lines = [text, *(label_text(line, 50) for line in textwrap.wrap(no_people(facts), 40))]
    axes.set_xlabel("\n".join(lines))


def _short(source: str) -> str:
    return source.removesuffix(" (no people)")


def _board(axes: Axes, estimates: Mapping[str, Estimate], first_apart: bool = False) -> None:
    category_rows(axes, [*map(_short, estimates)])
    for row, (value, low, high) in enumerate(estimates.values()):
        shade = "black" if first_apart and not row else colour(0)
        axes.hlines(row, low, high, color=shade, linewidth=1.1)
        axes.plot(value, row, "o", color=shade, markersize=3.5)


def detector_leaderboard(axes: Axes, table: Results) -> None:
    """Each detector's logarithmic score, with a 95% interval over sessions. The dashed line is always saying 0.5."""
    standings = _standings(table)
    _board(axes, standings.scores())
    axes.axvline(CHANCE, color="#555555", linestyle="--", linewidth=0.7)
    axes.set_xlim(right=0)
    _label(axes, standings.facts, "Score a data set (dashed: chance)")


def emulator_leaderboard(axes: Axes, table: Results) -> None:
    """The best detector's mean rating of the people and of each emulator, with 95% intervals over sessions."""
    standings = _standings(table)
    _board(axes, standings.rated(standings.ranking[0]), first_apart=True)
    axes.set_xlim(-0.02, 1.02)
    _label(axes, standings.facts, f"Mean rating by {label_text(standings.detectors[standings.ranking[0]], 20)}")


def detector_by_emulator(axes: Axes, table: Results) -> None:
    """Each detector's mean rating of each source, with 95% intervals over sessions."""
    standings = _standings(table)
    sources, rated = list(standings.rated(standings.ranking[0])), [*map(standings.rated, standings.ranking)]
    cells = [[each[source] for each in rated] for source in sources]
    heat_map(axes, [*map(_short, sources)], [standings.detectors[each] for each in standings.ranking], cells, (0, 1))
    _label(axes, standings.facts, "Mean rating by each detector")


def calibration(axes: Axes, table: Results) -> None:
    """For each detector and band of ratings, the people's share of the data sets, with both sides weighted equally."""
    standings, legend = _standings(table), []
    axes.plot([0, 1], [0, 1], color="#888888", linewidth=0.6)
    for index, (name, ratings) in enumerate(zip(standings.detectors, standings.ratings, strict=True)):
        sides = ratings[:, 0].ravel(), ratings[:, 1:].ravel()
        people, machines = (np.histogram(side, _BINS, (0, 1))[0] / len(side) for side in sides)
        said = sum(np.histogram(side, _BINS, (0, 1), weights=side)[0] / len(side) for side in sides)
        weight = people + machines
        used = weight > 0.02
        x, y = (each[used] / weight[used] for each in (np.asarray(said), people))
        legend.append((axes.plot(x, y, linewidth=0.8, **line_style(index))[0], name))
        axes.scatter(x, y, 6 + 40 * weight[used], color=colour(index), marker=marker(index), linewidths=0)
    axes.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), ylabel=f"Share that is from {standings.judged}")
    _label(axes, standings.facts, "Rating")
    legend_above(axes, legend, 3)


def play_side_by_side(axes: Axes, table: Results, game: str) -> None:
    """The outcome of each round, for a dozen pairs of people and of each emulator."""
    facts = table.facts if isinstance(table, Standings) else facts_of(table)
    games, sources = facts["behaviour"]["games"], facts["roster"]["sources"]
    require(game in games, f"The tournament has no game {game!r}.{did_you_mean(game, games)}")
    pairs, outcomes = (
        games[game]["pairs"],
        [f"{a}, {b}" for a in games[game]["row_labels"] for b in games[game]["col_labels"]],
    )
    height, width = len(pairs[0]) + 2, max(map(len, pairs[0]))
    image = np.full((len(sources) * height - 2, width), np.nan)
    for source, shown in enumerate(pairs):
        for row, cells in enumerate(shown, start=source * height):
            image[row, : len(cells)] = cells
    few = len(outcomes) <= 4
    shades: list[Any] = (
        [colour(0), "#F0E442", "#D55E00", "#CFCFCF"]
        if few
        else list(colormaps["cividis"](np.linspace(0, 1, len(outcomes))))
    )
    extent = 0.5, width + 0.5, len(image), 0
    axes.imshow(
        image,
        ListedColormap(shades[: len(outcomes)]),
        vmin=-0.5,
        vmax=len(outcomes) - 0.5,
        aspect="auto",
        interpolation="none",
        extent=extent,
    )
    axes.set_yticks(
        np.arange(len(sources)) * height + height / 2 - 1, [label_text(_short(name), 22) for name in sources]
    )
    axes.tick_params(axis="y", length=0)
    axes.spines[:].set_visible(False)
    axes.locator_params("x", integer=True)
    _label(axes, facts, f"Round of {label_text(game)}")
    keyed = np.unique(np.linspace(0, len(outcomes) - 1, 9).astype(int))
    legend_above(axes, [(Patch(color=shades[each]), outcomes[each]) for each in keyed], 2 if few else 3)
