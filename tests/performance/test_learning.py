"""The learners against plain Python and QuantEcon, sizes against each other, and the protocol against its kernels."""

import itertools
import os
import time
from functools import partial

import numpy as np
import pytest

import gamut
from gamut.benchmarks.learning.configuration import DEFAULT_AGENTS
from gamut.learners.entrant import agent_for
from gamut.learners.matches import Matches, around_one_seat
from gamut.learners.stages.choosing import stage_of
from gamut.learners.state import LANES
from tests.learners import own_rules
from tests.learners.support import random_games, started
from tests.performance import plain_q
from tests.performance.table import Cost, Row
from tests.support import run_process

PAIRINGS = list(itertools.product(DEFAULT_AGENTS, repeat=2))
MATCHES_AN_INSTANCE = 1170
"""The paper's 13 distributions, nine pairings and ten runs."""
ROUNDS = 100_000
TURNS = 15


def seconds_a_round(play, rounds):
    start = time.process_time()
    play()
    return (time.process_time() - start) / rounds


def compiled(pairing, matches=LANES, shape=(2, 2), rounds=ROUNDS):
    """The time of one round of one match, when so many are played at once."""
    batch = started(around_one_seat(*pairing, 0, len(shape)), random_games(matches, shape), rounds)
    return seconds_a_round(lambda: batch.advance(rounds), matches * rounds)


def medians_by_turns(benchmark, *timers):
    """The machine's speed drifts, so what is compared takes turns."""
    return np.median(benchmark.pedantic(lambda: [[timer() for timer in timers] for _ in range(TURNS)]), axis=0)


def record_both_ways(record, work, beside, times):
    """The peers play one match at a time, so only the first row is like for like."""
    alone, in_a_batch, theirs = times
    record(Row(f"{work}, one match", Cost(alone), beside, Cost(theirs)))
    record(Row(f"  ours {LANES} matches at once, theirs one", Cost(in_a_batch), beside, Cost(theirs)))


@pytest.mark.parametrize(("shape", "plain"), [((2, 2), plain_q.two_by_two), ((2, 2, 2), plain_q.three_players)])
def test_q_learning(benchmark, record, shape, plain):
    (game,) = random_games(1, shape)
    ours = gamut.play(gamut.Game(game), "q", "q", rounds=ROUNDS).payoffs[:, 0].mean()
    assert plain(game.tolist(), ROUNDS) == pytest.approx(ours, abs=0.05)
    times = medians_by_turns(
        benchmark,
        partial(compiled, ("q", "q"), 1, shape),
        partial(compiled, ("q", "q"), LANES, shape, 20_000),
        partial(seconds_a_round, partial(plain, game.tolist(), 20_000), 20_000),
    )
    record_both_ways(record, f"A round of Q-learning, {len(shape)} players", "plain Python", times)


def test_fictitious_play(benchmark, record):
    theory = pytest.importorskip("quantecon.game_theory")
    peer = theory.FictitiousPlay(theory.NormalFormGame(np.moveaxis(random_games(1, (2, 2))[0], 0, -1)))
    peer.play(num_reps=10)
    pairing = ["fictitious-play"] * 2
    theirs = partial(seconds_a_round, lambda: peer.play(num_reps=5000), 5000)
    times = medians_by_turns(benchmark, partial(compiled, pairing, 1), partial(compiled, pairing), theirs)
    record_both_ways(record, "A round of fictitious play", "QuantEcon", times)


@pytest.mark.parametrize("matches", [1, LANES])
def test_three_players_beside_two(benchmark, record, matches):
    def nine_pairings(shape):
        return np.mean([compiled(pairing, matches, shape, 10_000) for pairing in PAIRINGS])

    three, two = medians_by_turns(benchmark, partial(nine_pairings, (2, 2, 2)), partial(nine_pairings, (2, 2)))
    record(Row(f"The paper's pairings, 3 players, {matches} at once", Cost(three), "2 players", Cost(two)))


def test_a_sparse_polymatrix_game(benchmark, record):
    games = {
        players: gamut.generate("PolymatrixGame-Road", players=players, actions=3, seed=1) for players in (100, 1000)
    }

    def ours(stage):
        matches = Matches([agent_for("q")] * len(stage.actions), stage, [0], 1000)
        return seconds_a_round(lambda: matches.advance(1000), 1000)

    structure = games[1000].structure
    edges = [
        [(other, structure.matrices[player, other].tolist()) for other in others]
        for player, others in enumerate(structure.neighbours)
    ]
    theirs = partial(seconds_a_round, partial(plain_q.polymatrix, edges, 3, 50), 50)
    small, large, plain = medians_by_turns(
        benchmark, *(partial(ours, stage_of(game)) for game in games.values()), theirs
    )
    record(Row("A round of 1,000 players on a road", Cost(large), "100 players", Cost(small)))
    record(Row("A round of 1,000 players on a road", Cost(large), "plain Python", Cost(plain)))


@pytest.mark.parametrize(
    ("rule", "built_in"),
    [(own_rules.EpsilonGreedy, "q"), (own_rules.Hedge, "hedge"), (own_rules.HedgeOnArrays, "hedge")],
)
@pytest.mark.parametrize(("matches", "shape"), [(1, (2, 2)), (LANES, (2, 2)), (LANES, (10, 10))])
def test_a_users_rule(benchmark, record, rule, built_in, matches, shape):
    rounds = 200_000 // matches
    timers = [partial(compiled, (agent, agent), matches, shape, rounds) for agent in (rule, built_in)]
    own, ours = medians_by_turns(benchmark, *timers)
    record(Row(f"A user's {rule.__name__}, 2 x {shape[0]}, {matches} at once", Cost(own), built_in, Cost(ours)))


def test_play(benchmark, record):
    game = gamut.generate("Chicken", seed=1)
    whole = partial(seconds_a_round, partial(gamut.play, game, "q", "wolf", rounds=ROUNDS), ROUNDS)
    with_history, kernel = medians_by_turns(benchmark, whole, partial(compiled, ("q", "wolf"), 1))
    record(Row("A round of gamut.play", Cost(with_history), "its kernel", Cost(kernel)))


def children_cpu_seconds():
    times = os.times()
    return times.children_user + times.children_system


@pytest.mark.skipif(os.name != "posix", reason="needs the CPU time of child processes")
def test_the_whole_protocol(benchmark, record, tmp_path):
    instances = int(os.environ.get("GAMUT_LEARNING_INSTANCES", 20))
    matches = MATCHES_AN_INSTANCE * instances

    def protocol():
        before = children_cpu_seconds()
        command = f"bench learning --suite paper-learning --instances {instances} --jobs 1 --out"
        assert f"{matches:,} played" in run_process(command, tmp_path, timeout=900).stderr
        return children_cpu_seconds() - before

    # The kernels are timed on both sides of the run, since the machine's speed drifts.
    kernel_times = [compiled(pairing) for pairing in PAIRINGS * 3]
    cpu_seconds = benchmark.pedantic(protocol)
    kernel_times += [compiled(pairing) for pairing in PAIRINGS * 3]
    in_kernels = matches * ROUNDS * np.mean(kernel_times)
    record(Row(f"Learning protocol, {instances} instances", Cost(cpu_seconds), "its kernels", Cost(in_kernels)))
