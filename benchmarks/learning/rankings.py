"""Ranking agents by their mean scores against the same opponents on the same games."""

from collections.abc import Iterator

import pandas

from gamut.analysis.paired import Design
from gamut.benchmarks.learning.blame import failing_agents
from gamut.benchmarks.learning.comparing import (
    against_all,
    agents_of,
    common_opponents,
    comparable_rows,
    finished_matches,
)
from gamut.benchmarks.report.answer import answer
from gamut.benchmarks.report.contents import Answer
from gamut.benchmarks.report.identity import game_numbers
from gamut.benchmarks.report.lineup import entered
from gamut.benchmarks.report.ranking import Measure, Ranking
from gamut.core.errors import counted, short_listing
from gamut.core.spelling import option

SCORE = "the mean payoff of the last rounds, with each game's payoffs scaled to -1..1"
_MEAN_SCORE = Measure(
    "mean score", "Mean score", f"{SCORE}, over both seats and all the opponents that every agent met.", decimals=3
)


def rankings(table: pandas.DataFrame) -> list[Ranking]:
    """One, or none if the agents have no opponent and game in common."""
    matches = finished_matches(comparable_rows(table))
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
        subsets=scores.groupby("distribution").mean(),
    )
    return [ranking]


def answer_of(table: pandas.DataFrame, comparable: pandas.DataFrame, ranked: list[Ranking]) -> Answer:
    """The answer of the `rankings`, with whatever they leave out. `comparable` has the table's `comparable_rows`."""
    omissions = []
    if blamed := failing_agents(table):
        omissions.append(f"An agent that fails could gain by it, so the ranking leaves out {short_listing(blamed)}.")
    if not ranked:
        if set(blamed) == set(agents_of(table)):
            return Answer(["There is no ranking, since every agent failed in some match."])
        reason = "There is no ranking, since no opponent has met every agent, itself too, in both seats of one game."
        cure = f"Run the agents in one folder, or choose some with {option('only')}."
        return Answer([reason, cure, *omissions])

    (ranking,) = ranked
    sentences, standings = answer(ranking)
    return Answer([*sentences, *omissions, *_what_is_left_out(table, comparable, ranking)], standings)


def _what_is_left_out(table: pandas.DataFrame, comparable: pandas.DataFrame, ranking: Ranking) -> Iterator[str]:
    opponents = common_opponents(comparable, "row")
    if len(opponents) < len(ranking.styles):
        yield f"Not all the agents have met, so each is scored against {short_listing(opponents)} only."
    if set(entered(table, "agent")) - set(agents_of(table)):
        yield "The agents that are not shown do not count as opponents either, so the whole run has other scores."

    matches = pandas.DataFrame({"game": game_numbers(table), "run": table["run"]})
    if unranked_games := matches["game"].nunique() - ranking.comparison.units:
        yield f"This leaves out {counted(unranked_games, 'game')} that not every agent finished."
    used = matches.loc[comparable.index].drop_duplicates()
    available = matches[matches["game"].isin(used["game"])].drop_duplicates()
    if len(used) < len(available):
        yield (
            f"Of the {len(available):,} repetitions of these games, it uses the {len(used):,} that every pairing has."
        )
