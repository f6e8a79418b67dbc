"""The learners against plain Python and QuantEcon, and the whole protocol against its kernels."""

import itertools
import os
import time

import numpy as np
import pytest

from gamut.benchmarks.learning.plan import DEFAULT_AGENTS
from gamut.learners.entrant import agent_for, scaled
from gamut.learners.matches import Batch
from gamut.learners.random_streams import streams, uniforms
from gamut.learners.state import LANES
from tests.learners.plain_learners import plain_match
from tests.support import run_process

GAMES = scaled(np.random.default_rng(0).random((LANES, 2, 2, 2)))
PAIRINGS = list(itertools.product(map(agent_for, DEFAULT_AGENTS), repeat=2))


def nanoseconds(function, rounds):
    start = time.process_time()
    function()
    return 1e9 * (time.process_time() - start) / rounds


def compiled(pairing, rounds=100_000):
    batch = Batch(pairing, GAMES, streams(range(LANES)), rounds)
    batch.advance(0)
    return nanoseconds(lambda: batch.advance(rounds), LANES * rounds)


def plain(pairing, rounds=10_000):
    drawn = uniforms(streams([0]), rounds).tolist()
    return nanoseconds(lambda: plain_match(pairing, GAMES[0], drawn), rounds)


def test_the_papers_agents(benchmark, report):
    times = benchmark.pedantic(lambda: [[(compiled(each), plain(each)) for each in PAIRINGS] for _ in range(5)])
    ours, theirs = np.median(times, axis=0).mean(axis=0)
    report(f"the paper's nine pairings: {ours:.1f} ns a round, plain Python {theirs:,.0f} ns: {theirs / ours:.0f}x")


def test_fictitious_play(benchmark, report):
    theory = pytest.importorskip("quantecon.game_theory")
    peer = theory.FictitiousPlay(theory.NormalFormGame(np.moveaxis(GAMES[0], 0, -1)))
    peer.play(num_reps=10)

    def both():
        return compiled([agent_for("fictitious-play")] * 2), nanoseconds(lambda: peer.play(num_reps=5000), 5000)

    ours, theirs = np.median(benchmark.pedantic(lambda: [both() for _ in range(5)]), axis=0)
    report(f"fictitious play: {ours:.1f} ns a round, QuantEcon {theirs:,.0f} ns: {theirs / ours:,.0f}x")


@pytest.mark.skipif(os.name != "posix", reason="needs the CPU time of child processes")
def test_the_whole_protocol(benchmark, report, tmp_path):
    instances = int(os.environ.get("GAMUT_LEARNING_INSTANCES", 20))

    def protocol():
        before, start = sum(os.times()[2:4]), time.perf_counter()
        done = run_process(
            f"bench learning --suite paper-learning --instances {instances} --jobs 1 --out", tmp_path, timeout=900
        )
        assert f"{1170 * instances:,} played" in done.stderr
        return sum(os.times()[2:4]) - before, time.perf_counter() - start

    before = [compiled(each) for each in PAIRINGS * 3]
    cpu, wall = benchmark.pedantic(protocol)
    kernels = 0.117 * instances * np.mean(before + [compiled(each) for each in PAIRINGS * 3])
    report(
        f"{instances} instances: {cpu:.0f} s of CPU ({wall:.0f} s wall), kernels {kernels:.0f} s: {cpu / kernels:.2f}x"
    )
