"""Nash averaging and alpha-rank, against their definitions and OpenSpiel's."""

import numpy as np
import pytest

from gamut.analysis.alpha_rank import log_masses
from gamut.analysis.nash_averaging import nash_averaging


def advantages_of(seed, ties):
    rng = np.random.default_rng(seed)
    agents = rng.integers(2, 9)
    upper = np.triu(rng.integers(-1, 2, (agents, agents)) if ties else rng.normal(size=(agents, agents)), 1)
    return (upper - upper.T) / 10


@pytest.mark.parametrize("ties", [False, True])
def test_entering_an_agent_again_moves_no_nash_average(ties):
    for seed in range(60):
        advantages = advantages_of(seed, ties)
        weights, averages = nash_averaging(advantages)
        assert weights.min() >= 0
        assert weights.sum() == pytest.approx(1)
        assert (advantages @ weights).max() < 1e-6  # Advantages are rounded to six decimals.
        entered = [*range(len(advantages)), seed % len(advantages), seed % len(advantages)]
        assert nash_averaging(advantages[np.ix_(entered, entered)]).averages == pytest.approx(
            averages[entered], abs=1e-7
        )


def test_advantages_of_very_different_sizes_get_an_answer():
    rng = np.random.default_rng(0)
    once_infeasible = [[0, 0, 0.25, -5e-5, -2.475e-3], [0, 0, 0.5, -5e-7, 5.0005e-3], [0, 0, 0, 0.5, -0.5]]
    uppers = [np.array([*once_infeasible, [0, 0, 0, 0, 0.25], [0] * 5])]
    uppers += [np.triu(rng.choice([0, 0, 0, 1, -1, 1e-5, -1e-5, 2e-6], (8, 8)), 1) for _ in range(300)]
    for upper in uppers:
        weights, _ = nash_averaging(upper - upper.T)
        assert weights.sum() == pytest.approx(1)
        assert ((upper - upper.T) @ weights).max() < 1e-4


def test_copies_do_not_tilt_the_entropy():
    """The first two tie, and the third does worse against only the first."""
    advantages = np.array([[0, 0, 1], [0, 0, 0], [-1, 0, 0]])
    twice = [0, 0, 1, 2]
    assert nash_averaging(advantages[np.ix_(twice, twice)]).averages == pytest.approx([0, 0, 0, -0.5])


@pytest.mark.slow
@pytest.mark.parametrize("ties", [False, True])
def test_nash_averages_are_open_spiels(ties):
    pytest.importorskip("cvxpy")
    theirs = pytest.importorskip("open_spiel.python.algorithms.nash_averaging")
    import pyspiel

    compared = 0
    for seed in range(150):
        advantages = advantages_of(seed, ties)
        if len(np.unique(advantages, axis=0)) < len(advantages):
            continue  # OpenSpiel counts copies apart.
        weights, averages = theirs.nash_averaging(pyspiel.create_matrix_game(advantages, -advantages), eps=0)
        ours = nash_averaging(advantages)
        assert ours.weights == pytest.approx(weights.ravel(), abs=2e-3), seed
        assert ours.averages == pytest.approx(averages.ravel(), abs=2e-4), seed
        compared += 1
    assert compared > 100


@pytest.mark.slow
@pytest.mark.parametrize(("alpha", "population"), [(100, 50), (1, 50), (10, 5)])
def test_alpha_rank_is_open_spiels(alpha, population):
    theirs = pytest.importorskip("open_spiel.python.egt.alpharank")
    for seed in range(50):
        rng = np.random.default_rng(seed)
        agents = rng.integers(2, 9)
        payoffs = rng.uniform(-0.05, 0.05, (agents, agents)).round(2)
        _, _, masses, _, _ = theirs.compute([payoffs], m=population, alpha=alpha)
        assert np.exp(log_masses(payoffs - payoffs.T, alpha, population)) == pytest.approx(masses, abs=1e-9)


def test_alpha_rank_orders_agents_whose_masses_are_too_small_for_a_double():
    skills = np.array([0.0, 2.0, 1.0, 0.5])
    found = log_masses(np.subtract.outer(skills, skills))
    # In a game of pure skill the chain is reversible, which gives the masses in closed form.
    assert found == pytest.approx(100 * 49 * (skills - skills.max()))
