"""Ranking agents by their mean scores against the same opponents on the same games."""

import pandas

from gamut.analysis.paired import Design
from gamut.benchmarks.learning.blame import failing_agents
from gamut.benchmarks.learning.comparing import against_all, agents_of, common_opponents, finished_matches, level_field
from gamut.benchmarks.report.answer import answer
from gamut.benchmarks.report.contents import Answer
from gamut.benchmarks.report.identity import game_numbers
from gamut.benchmarks.report.ranking import Measure, Ranking
from gamut.core.errors import counted, short_listing
from gamut.core.spelling import option

SCORE = "the mean payoff of the last rounds, with each game's payoffs scaled to -1..1"
_MEAN_SCORE = Measure(
    "mean score", "Mean score", f"{SCORE}, over both seats and all the opponents that every agent met.", decimals=3
)


def rankings(table: pandas.DataFrame) -> list[Ranking]:
    """One, or none if the agents have no opponent and game in common."""
    finished_matches(table)  # It refuses rows that no statistic may be made of.
    matches = finished_matches(level_field(table))
    scores = against_all(matches, "payoff").dropna()
    if not len(scores):
        return []
    ranking = Ranking(
        role="agent",
        unit="game",
        measure=_MEAN_SCORE,
        design=Design(),
        scores=scores,
        styles={agent: style for agent, style in agents_of(matches).items() if agent in scores},
        parts=scores.groupby("distribution").mean(),
    )
    return [ranking]


def answer_of(table: pandas.DataFrame, ranked: list[Ranking]) -> Answer:
    """The answer of the `rankings`, with whatever they leave out."""
    omissions = []
    if blamed := failing_agents(table):
        omissions.append(f"An agent that fails could gain by it, so the ranking leaves out {short_listing(blamed)}.")
    if not ranked:
        if set(blamed) == set(agents_of(table)):
            return Answer(["There is no ranking, since every agent failed in some match."])
        cure = f"Run them in one folder, or choose some with {option('only')}."
        return Answer(["There is no ranking, since the agents have no opponent and game in common.", cure, *omissions])

    (ranking,) = ranked
    opponents = common_opponents(level_field(table), "row")
    if len(opponents) < len(ranking.styles):
        omissions.append(f"Not all the agents have met, so each is scored against {short_listing(opponents)} only.")
    if unranked_games := len(set(game_numbers(table))) - ranking.comparison.units:
        omissions.append(f"This leaves out {counted(unranked_games, 'game')} that not every agent finished.")
    sentences, standings = answer(ranking)
    return Answer([*sentences, *omissions], standings)
