"""Strategies of the Axelrod library, against that library's own matches."""

import itertools

import numpy as np
import pytest

import gamut
from tests.learners.support import DILEMMA

pytestmark = pytest.mark.slow

ROUNDS = 60


@pytest.fixture(scope="module")
def axelrod():
    return pytest.importorskip("axelrod")


def their_scores(axelrod, first, second, rounds=ROUNDS, **keywords):
    match = axelrod.Match([first(), second()], turns=rounds, **keywords)
    match.play()
    return np.array(match.scores())


def test_every_quick_deterministic_strategy_scores_as_in_the_library(axelrod):
    strategies = [own for own in axelrod.short_run_time_strategies if not axelrod.Classifiers["stochastic"](own())]
    assert len(strategies) > 100
    # The row player cooperates with action 1, and the payoffs are not the library's default.
    game = gamut.Game(np.array([[[4, -1], [7, 0]], [[4, 7], [-1, 0]]])[:, ::-1])
    for strategy, opponent in zip(strategies, itertools.cycle(strategies[::-7])):
        ours = gamut.play(game, f"axelrod:{strategy.__name__}", f"axelrod:{opponent.__name__}", rounds=ROUNDS)
        theirs = their_scores(axelrod, strategy, opponent, game=axelrod.Game(r=4, s=-1, t=7, p=0))
        assert (ours.payoffs == theirs).all(), (strategy, opponent)


@pytest.mark.parametrize(
    ("ours", "theirs"), [("tit-for-tat", "TitForTat"), ("grim", "Grudger"), ("win-stay-lose-shift", "WinStayLoseShift")]
)
def test_our_scripts_are_the_librarys(axelrod, ours, theirs):
    for opponent in ("Alternator", "CyclerCCCD", "Prober", "Defector"):
        history = gamut.play(gamut.Game(DILEMMA), ours, f"axelrod:{opponent}", rounds=ROUNDS)
        assert (history.payoffs == their_scores(axelrod, getattr(axelrod, theirs), getattr(axelrod, opponent))).all()


def test_chance_and_noise_give_the_librarys_means(axelrod):
    game = gamut.Game(DILEMMA)
    ours = gamut.play(game, "axelrod:GTFT", "axelrod:Random:p=0.8", rounds=20_000, noise={"actions": 0.1})
    theirs = their_scores(axelrod, axelrod.GTFT, lambda: axelrod.Random(0.8), 20_000, noise=0.1, seed=1)
    assert ours.payoffs.mean(axis=0) == pytest.approx(theirs.mean(axis=0), abs=0.05)


def test_a_run_records_the_version_and_replays(axelrod):
    agents = ["axelrod:Tit For Tat", "axelrod:Random:p=0.2|0.9"]
    rows = gamut.bench_learning(
        agents, games="PublicGoodsGame", size=["2x2", "3x2"], instances=1, runs=1, rounds=30, scored=30, jobs=1
    )
    assert (rows["status"] == np.where(rows["players"] == 2, "played", "unsupported")).all()
    assert rows.attrs["agent axelrod:Tit For Tat"] == f"axelrod {axelrod.__version__} strategy=TitForTat"
    for row in rows[rows["players"] == 2].itertuples():
        history = gamut.play(gamut.from_args(row.command), row.row_agent, row.col_agent, rounds=30, seed=row.match_seed)
        assert history.payoffs.mean(axis=0) == pytest.approx([row.row_payoff, row.col_payoff])


@pytest.mark.parametrize(
    ("name", "message"),
    [("TitForTot", "Did you mean TitForTat"), ("Random:q=1", "has no option 'q'"), ("", "Name a class in axelrod")],
)
def test_a_bad_name_is_refused(axelrod, name, message):
    with pytest.raises(gamut.GamutError, match=message):
        gamut.play(gamut.Game(DILEMMA), f"axelrod:{name}", "q")
