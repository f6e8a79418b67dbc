"""Choosing a pool of games."""

from pathlib import Path

import gamut
from gamut.benchmarks.turing.data.tidy import games_in


def test_pools_come_from_the_report_from_distributions_and_from_a_run(cli):
    assert cli("turing pool --out seven")[0] == 0
    games = games_in(Path("seven"))
    assert len(games) == 7
    assert all("own" in game.note for game in games.values())
    assert "already holds other games" in cli("turing pool --points 0 900 --out seven")[2]
    assert cli("turing pool --games RandomGame --size 2x3 --instances 2 --points 10 5000 --out drawn")[0] == 0
    assert [(game.payoffs.min(), game.payoffs.max()) for game in games_in(Path("drawn")).values()] == [(10, 5000)] * 2
    gamut.bench_learning(
        ["q", "q:epsilon=1"],
        games=["MatchingPennies", "PrisonersDilemma"],
        size="2x2",
        instances=2,
        runs=2,
        rounds=3000,
        out="run",
    )
    assert cli("turing pool --from-run run --count 2 --out divisive")[0] == 0
    assert list(games_in(Path("divisive"))) == ["01-PrisonersDilemma", "02-PrisonersDilemma"]
