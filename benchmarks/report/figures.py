"""The figures that every experiment has. Each draws the rows of `gamut.results` that it is given on the given axes."""

import pandas
from matplotlib.axes import Axes

from gamut.benchmarks.report.comparisons import draw_differences, draw_mean_ranks
from gamut.benchmarks.report.identity import require_no_repeats
from gamut.benchmarks.report.parts import experiment_of
from gamut.benchmarks.report.ranking import Ranking
from gamut.core.errors import GamutError, listing, require


def _chosen_ranking(table: pandas.DataFrame, name: str | None) -> Ranking:
    declaration = experiment_of(table).report()
    require_no_repeats(declaration.row_key(table))
    rankings = {ranking.name: ranking for ranking in declaration.rankings(table)}
    require(rankings, "The entrants have no results in common to compare. Select some that met the same games.")
    if name is None:
        return next(iter(rankings.values()))
    if name not in rankings:
        cure = f"Choose {listing(map(repr, rankings), 'or')}." if len(rankings) > 1 else "Leave it out."
        raise GamutError(f"These rows have no ranking {name!r}. {cure}")
    return rankings[name]


def mean_ranks(axes: Axes, table: pandas.DataFrame, ranking: str | None = None) -> None:
    """Draw each entrant's mean rank, with a line for each group that cannot be told apart.

    Parameters
    ----------
    axes : matplotlib.axes.Axes
        Where to draw.
    table : pandas.DataFrame
        Rows of any experiment.
    ranking : str, optional
        Which one, if the report has several, such as "3+ players" or "emulators". The default is its first.

    Examples
    --------
    >>> import gamut
    >>> from matplotlib.figure import Figure
    >>> rows = gamut.bench_solvers(["lemke-howson", "auto"], games="RandomGame", size="2x3", instances=3, jobs=1)
    >>> axes = Figure().add_subplot()
    >>> gamut.plots.mean_ranks(axes, rows)
    >>> print(axes.get_xlabel())
    Mean rank (1 is best)
    over 3 games
    """
    draw_mean_ranks(axes, _chosen_ranking(table, ranking))


def pairwise_differences(axes: Axes, table: pandas.DataFrame, ranking: str | None = None) -> None:
    """Draw a matrix of every pair's difference and wins, coloured where the difference is statistically clear.

    Parameters
    ----------
    axes : matplotlib.axes.Axes
        Where to draw.
    table : pandas.DataFrame
        Rows of any experiment.
    ranking : str, optional
        As for `mean_ranks`.

    Examples
    --------
    >>> import gamut
    >>> from matplotlib.figure import Figure
    >>> rows = gamut.bench_solvers(["lemke-howson", "auto"], games="RandomGame", size="2x3", instances=3, jobs=1)
    >>> axes = Figure().add_subplot()
    >>> gamut.plots.pairwise_differences(axes, rows)
    >>> len(axes.get_yticklabels())
    2
    """
    draw_differences(axes, _chosen_ranking(table, ranking))
