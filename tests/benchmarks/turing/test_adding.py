"""Adding entrants to a finished tournament. The data is simulated."""

import collections
import json
from pathlib import Path

import pandas
import pytest

import gamut
from tests.benchmarks.turing import cheats, turing_entrants
from tests.benchmarks.turing.support import entrants
from tests.support import quietly

pytestmark = pytest.mark.slow

EMULATORS = {"ewa": "ewa:fit=1", **entrants(cheats, "SpyingEmulator")}
DETECTORS = {"nash": "nash", **entrants(cheats, "SpyingDetector")}


@pytest.fixture
def run(data, tmp_path, monkeypatch):
    """Gives the ratings, and the steps that the spies were asked for."""
    log = tmp_path / "log"
    monkeypatch.setenv("GAMUT_TEST_LOG", str(log))
    monkeypatch.chdir(tmp_path)

    def tournament(emulators=EMULATORS, detectors=DETECTORS, out="run"):
        log.write_text("")
        entered = {"emulators": emulators, "detectors": detectors}
        table = quietly(gamut.turing_tournament, data, **entered, iterations=3, jobs=1, out=out)
        return table, collections.Counter(json.loads(line)["step"] for line in log.read_text().splitlines())

    return tournament


def assert_same_results(table, other):
    pandas.testing.assert_frame_equal(table, other)
    assert json.loads(table.attrs["facts"]) == json.loads(other.attrs["facts"])


def test_a_new_detector_runs_no_other_entrant_of_the_users_again(run):
    run()
    more = DETECTORS | {"coordination": "coordination"}
    table, steps = run(detectors=more)
    assert not steps
    assert_same_results(table, run(detectors=more, out=None)[0])


def test_a_new_emulator_has_the_detectors_fitted_again_but_no_other_emulator(run):
    run()
    more = {"cournot": "cournot"} | EMULATORS
    table, steps = run(emulators=more)
    assert set(steps) == {"train", "rate"}
    assert_same_results(table, run(emulators=more, out=None)[0])


def test_a_newcomer_that_fails_costs_nothing_and_can_be_mended_or_dropped(run):
    before, _ = run()
    Path("new.py").write_text("class New:\n    def play(self, game, rounds, rng):\n        raise KeyError\n")
    table, steps = run(EMULATORS | {"new": "new.py:New"}, DETECTORS | entrants(turing_entrants, "Nonsense"))
    assert not steps
    assert len(json.loads(table.attrs["facts"])["disqualified"]) == 2
    pandas.testing.assert_frame_equal(table, before)

    Path("new.py").write_text(
        Path("new.py").read_text().replace("raise KeyError", "return [[[0, 1]] * n for n in rounds]")
    )
    table, _ = run(EMULATORS | {"new": "new.py:New"})
    assert not json.loads(table.attrs["facts"])["disqualified"]
    assert "new" in set(table["source"])


def test_the_order_does_not_matter_but_no_entrant_may_be_left_out(run):
    before, _ = run()
    table, steps = run(emulators=dict(reversed(EMULATORS.items())))
    assert not steps
    pandas.testing.assert_frame_equal(table, before)
    with pytest.raises(gamut.GamutError, match="with the detector SpyingDetector"):
        run(detectors=["nash", "classifier"])
