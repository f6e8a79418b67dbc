"""Gambit's solvers get the tolerance and the rays that ours get, and their conversion can be told from their search."""

from types import SimpleNamespace

import numpy as np
import pytest

import gamut
from gamut.analysis.regret import quick_regret
from gamut.analysis.tolerance import unit_scaled
from gamut.solvers.algorithms import SOLVERS, Problem, ray_text
from gamut.solvers.algorithms import gambit as adapters
from tests.performance import races
from tests.performance.conversion import SPLITTERS, Split, with_two_pivots

pytestmark = pytest.mark.slow

PENNIES = np.array([[[1.0, 0.0], [0.0, 1.0]], [[0.0, 1.0], [1.0, 0.0]]])
EQUILIBRIUM = [[0.5, 0.5], [0.5, 0.5]]
NEAR_MISS = [[0.501, 0.499], [0.5, 0.5]]
FAR_MISS = [[1.0, 0.0], [1.0, 0.0]]
ZEROS = [[0.0, 0.0], [0.0, 0.0]]
NOT_NUMBERS = [[np.nan, np.nan], [0.5, 0.5]]


@pytest.fixture
def pygambit():
    return pytest.importorskip("pygambit")


def answer_of(name, payoffs, tolerance=1e-6, seed=0, **options):
    defaults = {param.name: param.default for param in SOLVERS[name].params}
    return SOLVERS[name].load(Problem(payoffs, seed, tolerance, defaults | options)).solve()


@pytest.mark.parametrize("name", ["gambit-logit", "gambit-simpdiv", "gambit-gnm"])
def test_a_tight_tolerance_is_met(name, pygambit):
    rows = gamut.bench_solvers(name, games="RandomGame", size="3x2", instances=12, tolerance=1e-9, jobs=1)
    assert list(rows["status"]) == ["solved"] * 12


@pytest.mark.parametrize("tolerance", [1e-2, 1e-6, 1e-12])
@pytest.mark.parametrize("name", ["gambit-logit", "gambit-simpdiv"])
def test_they_stop_soon_after_reaching_the_tolerance_at_any_scale(name, tolerance, pygambit):
    row_payoffs, column_payoffs = np.array([[[3.0, 0.0], [0.0, 0.7]], [[0.0, 1.0], [2.3, 0.0]]])
    game = gamut.Game([1e6 * row_payoffs, 1e-3 * column_payoffs - 5])
    solution = gamut.solve(game, name, tolerance=tolerance)
    assert solution.status == "solved"
    assert solution.regret > tolerance / 100


def test_gnm_solves_with_our_rays_what_it_cannot_with_one(pygambit):
    games = gamut.sample("RandomGame", 20, players=4, actions=4, seed=1)
    lost = [
        (seed, payoffs)
        for seed, payoffs in enumerate(unit_scaled(game.payoffs) for game in games)
        if answer_of("gambit-gnm", payoffs, seed=seed, rays=1).profile is None
    ]
    assert lost
    for seed, payoffs in lost:
        assert quick_regret(payoffs, answer_of("gambit-gnm", payoffs, seed=seed).profile) <= 1e-6


class Profile(dict):
    """A profile of pygambit 16, which maps the strategies of all players to their probabilities."""

    def __init__(self, strategies):
        super().__init__(enumerate(np.ravel(strategies)))


@pytest.fixture
def scripted(monkeypatch):
    """A function that puts a stand-in for pygambit 16 in place, with an outcome for each ray. It returns the rays."""

    def install(*outcomes):
        waiting = iter(outcomes)
        rays = []

        def solve(perturbation):
            rays.append(np.concatenate(perturbation))
            outcome = next(waiting)
            if isinstance(outcome, Exception):
                raise outcome
            return SimpleNamespace(equilibria=[Profile(strategies) for strategies in outcome])

        players = [SimpleNamespace(strategies=[0, 1]), SimpleNamespace(strategies=[2, 3])]
        game = SimpleNamespace(players=players, mixed_strategy_profile=lambda data, rational: data)
        library = SimpleNamespace(nash=SimpleNamespace(gnm_solve=solve, ipa_solve=solve))
        monkeypatch.setattr(adapters, "_pygambit", lambda: library)
        monkeypatch.setattr(adapters, "_gambit_game", lambda problem: game)
        return rays

    return install


@pytest.mark.parametrize("name", ["gambit-gnm", "gambit-ipa"])
class TestRays:
    def test_every_kind_of_failure_leads_to_our_next_ray(self, name, scripted):
        failures = [[], RuntimeError("not finite"), ValueError("a tie"), [ZEROS], [NOT_NUMBERS], [NEAR_MISS]]
        rays = scripted(*failures, [FAR_MISS, EQUILIBRIUM])
        problem = Problem(PENNIES, 5, 1e-6, {"rays": 100})
        loaded = SOLVERS[name].load(problem)
        answer = loaded.solve()
        assert np.array_equal(answer.profile, EQUILIBRIUM)
        assert answer.detail == "rays: 7"
        our_next_ray = problem.rays()
        assert np.array_equal(rays, [our_next_ray() for _ in range(7)])
        assert loaded.start == ray_text(rays[0])

    def test_they_get_as_many_as_ours(self, name, scripted):
        (ours,) = [param.default for param in SOLVERS["govindan-wilson"].params if param.name == "rays"]
        rays = scripted(*[RuntimeError("not finite")] * (ours + 1))
        answer = answer_of(name, PENNIES)
        assert len(rays) == ours
        assert answer.profile is None
        assert answer.detail == f"rays: {ours}; all failed, the last with RuntimeError: not finite"

    def test_the_nearest_miss_is_kept(self, name, scripted):
        scripted([FAR_MISS], [NEAR_MISS], [FAR_MISS], [])
        assert np.allclose(answer_of(name, PENNIES, rays=4).profile, NEAR_MISS)

    def test_an_answer_within_a_loose_tolerance_is_good_enough(self, name, scripted):
        scripted([NEAR_MISS])
        assert answer_of(name, PENNIES, tolerance=0.01).detail == "rays: 1"

    def test_a_lack_of_memory_is_no_failed_ray(self, name, scripted):
        scripted(MemoryError())
        with pytest.raises(MemoryError):
            answer_of(name, PENNIES)


@pytest.mark.parametrize("name", ["RandomGame", "BertrandOligopoly", "WarOfAttrition"])
def test_the_twin_that_measures_the_conversion_needs_no_search(name):
    payoffs = unit_scaled(gamut.generate(name, players=2, actions=20, random_params=True, seed=1).payoffs)
    twin = with_two_pivots(payoffs)
    assert np.array_equal(twin[:, 1:, 1:], payoffs[:, 1:, 1:])
    assert answer_of("lemke-howson", twin).steps == 2


@pytest.mark.parametrize("name", SPLITTERS)
def test_the_conversion_can_be_timed_alone(name, pygambit):
    split = SPLITTERS[name](Problem(PENNIES, 0, 1e-6, {}), rays=1, with_search=False)
    assert split.conversion > 0
    assert split.search is None


def test_a_race_gives_the_ratio_with_and_without_the_conversion():
    pandas = pytest.importorskip("pandas")
    ours = pandas.DataFrame({"status": ["solved"] * 3, "cpu_seconds": [0.001] * 3})
    theirs = pandas.DataFrame({"status": ["solved", "solved", "timeout"], "cpu_seconds": [0.1, 1.0, 10.0]})
    lines = list(races.race_lines(ours, theirs, [Split(0.1, None), Split(0.1, 0.9), Split(0.1, 9.9)]))
    assert "all: 1.00 ms and 1,000.00 ms, 1,000.0 times, on 3 games" in lines
    assert "solved by both: 1.00 ms and 316.23 ms, 316.2 times, on 2 games" in lines
    assert "solved by both, without conversion: 1.00 ms and 30.00 ms, 30.0 times, on 2 games" in lines


def test_the_races_run_from_a_suite_to_the_printed_ratios(pygambit, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "small.toml").write_text('sizes = ["3x2"]\ndistributions = ["RandomGame"]\n')
    monkeypatch.setattr(races, "RACES", {"small.toml": [("govindan-wilson", "gambit-gnm")]})
    races.main(tmp_path / "races")
    printed = capsys.readouterr().out
    assert "statuses: {'solved': 2} and {'solved': 2}" in printed
    assert "all, without conversion: " in printed
