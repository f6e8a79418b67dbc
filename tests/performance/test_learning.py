"""The learners against plain Python and QuantEcon, and the whole protocol against its kernels."""

import itertools
import os
import time

import numpy as np
import pytest

from gamut.benchmarks.learning.configuration import DEFAULT_AGENTS
from gamut.learners.entrant import agent_for, scaled
from gamut.learners.matches import MatchBatch
from gamut.learners.random_streams import streams, uniforms
from gamut.learners.state import LANES
from tests.learners.plain_learners import plain_match
from tests.performance.table import Cost, Row
from tests.support import run_process

GAMES = scaled(np.random.default_rng(0).random((LANES, 2, 2, 2)))
PAIRINGS = list(itertools.product(map(agent_for, DEFAULT_AGENTS), repeat=2))
MATCHES_AN_INSTANCE = 1170
"""The paper's 13 distributions, nine pairings and ten runs."""
ROUNDS = 100_000


def seconds_a_round(play, rounds):
    start = time.process_time()
    play()
    return (time.process_time() - start) / rounds


def compiled(pairing, matches=LANES):
    """The time of one round of one match, when so many are played at once."""
    batch = MatchBatch(pairing, GAMES[:matches], streams(range(matches)), ROUNDS)
    batch.advance(0)
    return seconds_a_round(lambda: batch.advance(ROUNDS), matches * ROUNDS)


def plain(pairing, rounds=10_000):
    drawn = uniforms(streams([0]), rounds).tolist()
    return seconds_a_round(lambda: plain_match(pairing, GAMES[0], drawn), rounds)


def record_both_ways(record, work, beside, times):
    """The peers play one match at a time, so only the first row is like for like."""
    alone, in_a_batch, theirs = times
    record(Row(f"{work}, one match", Cost(alone), beside, Cost(theirs)))
    record(Row(f"  ours {LANES} matches at once, theirs one", Cost(in_a_batch), beside, Cost(theirs)))


def test_the_papers_agents(benchmark, record):
    def side_by_side():
        return [(compiled(pairing, matches=1), compiled(pairing), plain(pairing)) for pairing in PAIRINGS]

    times = benchmark.pedantic(lambda: [side_by_side() for _ in range(5)])
    mean_times = np.median(times, axis=0).mean(axis=0)
    record_both_ways(record, "A round of the paper's nine pairings", "plain Python", mean_times)


def test_fictitious_play(benchmark, record):
    theory = pytest.importorskip("quantecon.game_theory")
    peer = theory.FictitiousPlay(theory.NormalFormGame(np.moveaxis(GAMES[0], 0, -1)))
    peer.play(num_reps=10)
    pairing = [agent_for("fictitious-play")] * 2

    def side_by_side():
        return compiled(pairing, matches=1), compiled(pairing), seconds_a_round(lambda: peer.play(num_reps=5000), 5000)

    times = benchmark.pedantic(lambda: [side_by_side() for _ in range(15)])
    record_both_ways(record, "A round of fictitious play", "QuantEcon", np.median(times, axis=0))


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
