import numpy as np
import pytest

import gamut


def test_sampled_games_are_independent_and_stand_alone():
    games = list(gamut.sample("RandomGame", 300, players=2, actions=2, seed=1))
    first_payoffs = np.array([game.payoffs[0, 0, 0] for game in games])
    assert 52 < first_payoffs.std() < 63
    correlation_with_the_next = np.corrcoef(first_payoffs[1:], first_payoffs[:-1])[0, 1]
    assert abs(correlation_with_the_next) < 0.2
    assert max(game.seed for game in games) < 2**48
    later_game = games[7]
    assert np.array_equal(gamut.from_args(later_game.command).payoffs, later_game.payoffs)


def test_what_a_sampled_seed_depends_on():
    def seed(name="CovariantGame", **keywords):
        games = gamut.sample(name, 10**12, **{"players": 2, "actions": 2, "r": 1, "seed": 1} | keywords)
        return next(games).seed

    assert seed() == seed(actions=[2, 2], r=1.0, normalize=(0, 1), int_payoffs=True)
    assert len({seed(), seed(seed=2), seed(r=0.5), seed(actions=3), seed("RandomGame", r=None)}) == 5


@pytest.mark.parametrize(("count", "keywords"), [(-1, {}), (2.5, {}), (1, {"players": 3})])
def test_a_bad_sample_is_refused_at_once(count, keywords):
    with pytest.raises(gamut.GamutError):
        gamut.sample("Chicken", count, **keywords)
