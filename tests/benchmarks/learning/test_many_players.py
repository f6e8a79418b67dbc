"""Rows of games with more than two players, under noise, and of users' rules."""

import json

import numpy as np
import pandas
import pytest

import gamut
from gamut.analysis.maximin import maximin
from gamut.benchmarks.learning.measures import window_ends
from tests.learners import own_rules

RULES = own_rules.__name__


def gaps_of(game, profiles):
    """Each player's regret, and the NashConv of the frequencies."""
    regrets, nash_conv = [], 0
    frequencies = [
        np.bincount(own, minlength=count) / len(own) for own, count in zip(profiles.T, game.actions, strict=True)
    ]
    for player, payoffs in enumerate(game.payoffs):
        by_action = np.moveaxis(payoffs, player, 0)[:, *np.delete(profiles, player, axis=1).T]
        regrets.append(by_action.mean(axis=1).max() - payoffs[*profiles.T].mean())
        expected = gamut.deviation_payoffs(game, frequencies)[player]
        nash_conv += expected.max() - expected @ frequencies[player]
    return np.array(regrets), nash_conv


@pytest.mark.parametrize("actions", [[2, 2], [2, 2, 2], [3, 2, 4, 2]])
def test_every_measure_follows_from_the_replayed_match(actions):
    game = gamut.generate("RandomGame", players=len(actions), actions=actions, seed=5)
    noise = {"actions": 0.1, "payoffs": 0.05}
    agents = ["wolf:delta=0.01", "hedge"]
    rows = gamut.bench_learning(agents, games=game, runs=5, rounds=300, scored=70, noise=noise, jobs=1)
    assert rows.attrs["noise"] == "actions=0.1,payoffs=0.05"
    assert (rows["row_seat"] == (rows["run"] % game.players if game.players > 2 else 0)).all()
    for row in rows.itertuples():
        replay = {"rounds": 300, "seed": row.match_seed, "row_seat": row.row_seat, "noise": noise}
        history = gamut.play(game, row.row_agent, row.col_agent, **replay)
        scores = history.payoffs[-70:].mean(axis=0)
        regrets, nash_conv = gaps_of(game, history.actions)
        frozen = [policies[230] for policies in history.policies]
        tables = [np.moveaxis(own, player, 0).reshape(actions[player], -1) for player, own in enumerate(game.payoffs)]
        by_player = {
            "payoff": scores,
            "regret": regrets,
            "frozen_payoff": np.array(list(map(np.dot, gamut.deviation_payoffs(game, frozen), frozen))),
            "maximin_distance": scores - [maximin(table)[1] for table in tables],
        }
        best_welfare = game.payoffs.sum(axis=0).max()
        expected = {
            **{f"row_{name}": values[row.row_seat] for name, values in by_player.items()},
            **{f"col_{name}": np.delete(values, row.row_seat).mean() for name, values in by_player.items()},
            "welfare": scores.sum(),
            "optimal_share": np.isclose(history.payoffs[-70:].sum(axis=1), best_welfare).mean(),
            "cce_gap": max(*regrets, 0),
            "nash_conv": nash_conv,
        }
        assert {name: getattr(row, name) for name in expected} == pytest.approx(expected, abs=1e-7)

        half_range = np.ptp(game.payoffs) / 2
        so_far = [gaps_of(game, history.actions[:end]) for end in window_ends(300)]
        assert json.loads(row.cce_gap_curve) == pytest.approx(
            [max(*own, 0) / half_range for own, _ in so_far], abs=1e-6
        )
        assert json.loads(row.nash_conv_curve) == pytest.approx([own / half_range for _, own in so_far], abs=1e-6)


def test_every_outcome_of_a_constant_sum_game_is_the_best():
    rows = gamut.bench_learning("q", games="RandomZeroSum", size="2x3", instances=5, runs=1, rounds=100, jobs=1)
    assert (rows["optimal_share"] == 1).all()


@pytest.mark.slow
def test_rows_do_not_depend_on_how_matches_are_put_side_by_side(tmp_path):
    agents = ["minimax-q", "grim", f"{RULES}:StartsAtRandom"]
    options = {"games": "RandomGame", "size": ["3x2", "2x3"], "rounds": 200, "noise": "actions=0.1"}
    whole = gamut.bench_learning(agents, **options, instances=5, runs=9)
    gamut.bench_learning(agents, **options, instances=1, runs=1, out=tmp_path)
    grown = gamut.bench_learning(agents, **options, instances=5, runs=9, out=tmp_path)
    assert set(whole["status"]) == {"played"}
    assert whole["row_frozen_payoff"].isna().equals((whole[["row_agent", "col_agent"]] == "grim").any(axis=1))
    pandas.testing.assert_frame_equal(whole, grown, check_exact=True)
    with pytest.raises(gamut.GamutError, match=r"noise = actions=0\.1, not None"):
        gamut.bench_learning("q", **options | {"noise": None}, out=tmp_path)


@pytest.mark.slow
def test_a_rule_gives_the_same_rows_under_a_debugger():
    options = {"games": "RandomGame", "size": "3x2", "instances": 2, "runs": 3, "rounds": 100}
    agents = [f"{RULES}:EpsilonGreedy:rate=0.2", "q"]
    compiled, debugged = (gamut.bench_learning(agents, **options, debug=debug) for debug in (False, True))
    assert compiled["row_payoff"].tolist() == debugged["row_payoff"].tolist()


@pytest.mark.slow
def test_a_rule_that_fails_on_some_games_loses_only_those():
    rows = gamut.bench_learning(
        ["q", f"rule={RULES}:FailsOnSomeGames"], games="RandomGame", size="3x2", instances=8, runs=2, rounds=9, jobs=1
    )
    for row in rows.itertuples():
        seats = [row.row_agent if player == row.row_seat else row.col_agent for player in range(3)]
        payoffs = gamut.from_args(row.command).payoffs
        failing = [player for player in range(3) if seats[player] == "rule" and payoffs[player].mean() <= 0]
        assert row.status == ("error" if failing else "played")
        if failing:
            assert row.at_fault == ("row" if failing[0] == row.row_seat else "col")
    assert set(rows["status"]) == {"played", "error"}


@pytest.mark.slow
def test_a_rule_that_never_ends_is_stopped():
    rows = gamut.bench_learning(f"{RULES}:Spins", games="RandomGame", size="2x2", instances=1, runs=1, cap=1, jobs=1)
    assert list(rows["status"]) == ["timeout"]


def test_an_unsupported_agent_is_no_failure(tmp_path, unsaved_figures):
    options = {"games": "PolymatrixGame-Road", "size": ["3x2", "30x2"], "instances": 2, "runs": 1, "rounds": 50}
    rows = gamut.bench_learning(["q", "hedge", "grim"], **options, out=tmp_path, jobs=1)
    is_unsupported = (rows["players"] == 30) & (rows[["row_agent", "col_agent"]] == "grim").any(axis=1)
    assert (rows["status"] == np.where(is_unsupported, "unsupported", "played")).all()
    assert (
        rows["at_fault"][is_unsupported] == np.where(rows["row_agent"][is_unsupported] == "grim", "row", "col")
    ).all()
    page = gamut.report(tmp_path).read_text()
    assert page.count("The ranking leaves out grim") == 1
    assert "failed" not in page


def test_a_users_own_file_keeps_a_name_that_is_now_built_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = "class Mine:\n def __init__(self, seat): pass\n def act(self): return 1\n def learn(self, *shown): pass\n"
    for module in ("grim", "axelrod"):
        (tmp_path / f"{module}.py").write_text(source)
    game = gamut.generate("PrisonersDilemma", seed=1)
    assert (gamut.play(game, "grim:Mine", "axelrod:Mine", rounds=3).actions == 1).all()
    assert (gamut.play(game, "grim:epsilon=0", "grim", rounds=3).actions == 0).all()


@pytest.mark.slow
def test_a_rule_plays_large_games_as_gamut_play_does():
    options = {"games": "PolymatrixGame-Road", "size": "40x3", "instances": 2, "runs": 2, "rounds": 50, "scored": 50}
    rows = gamut.bench_learning({"rule": own_rules.Hedge}, **options, jobs=1)
    for row in rows.itertuples():
        history = gamut.play(
            gamut.from_args(row.command), own_rules.Hedge, own_rules.Hedge, rounds=50, seed=row.match_seed
        )
        assert row.row_payoff == pytest.approx(history.payoffs[:, row.row_seat].mean())
