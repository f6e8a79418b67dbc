"""Each generator's defining properties, over many seeds and sizes.

A check gets a game and `u`, its payoffs, indexed [player, a1, ..., an].
"""

import collections
import itertools
import math
from typing import NamedTuple

import networkx
import numpy as np
import pytest

import gamut
from gamut.generators import GAMES
from tests import brute
from tests.support import scattered_seeds

PROPERTIES = {}
SIZES = [(2, 2), (2, 3), (2, 5), (3, 2), (3, 3), (4, 2)]


def holds_for(*names):
    def register(check):
        for name in names:
            PROPERTIES[name] = check
        return check

    return register


def size_params(name, players, actions):
    """The parameters that give this size, as far as the generator takes one, and otherwise keep the game small."""
    size = {"players": players, "actions": 2 * actions if name == "MorrisGame" else actions}
    small = {"CongestionGame": {"facilities": 2}, "GreedyGame": {"set_size": 3}, "SGCGame": {"k": players}}
    return {key: value for key, value in size.items() if key in GAMES[name].params} | small.get(name, {})


def instances(name, count=24):
    for seed, (players, actions) in zip(scattered_seeds(count), itertools.cycle(SIZES)):
        yield gamut.generate(name, seed=seed, random_params=True, **size_params(name, players, actions))


@holds_for("MatchingPennies", "RockPaperScissors", "ShapleysGame")
def cyclic(game, u):
    assert not brute.pure_equilibria(u)
    assert np.ptp(u[0].mean(axis=1)) == 0
    assert np.ptp(u[1].mean(axis=0)) == 0
    assert u.sum(axis=0).any() == (game.generator == "ShapleysGame")
    assert brute.is_symmetric(u) == (game.generator != "MatchingPennies")


@holds_for("PrisonersDilemma", "HawkAndDove", "Chicken")
def dilemma(game, u):
    (reward, sucker), (temptation, punishment) = u[0]
    assert brute.is_symmetric(u)
    assert temptation > reward > max(sucker, punishment)
    assert brute.strict_equilibria(u) == ({(0, 1), (1, 0)} if game.generator == "Chicken" else {(1, 1)})
    if game.generator == "PrisonersDilemma":
        assert 2 * reward > sucker + temptation


@holds_for("BattleOfTheSexes")
def battle(game, u):
    assert brute.strict_equilibria(u) == {(0, 0), (1, 1)}
    assert (u[0, 0, 0] - u[0, 1, 1]) * (u[1, 0, 0] - u[1, 1, 1]) < 0
    assert brute.is_symmetric(u[:, :, ::-1])


class Ordinal(NamedTuple):
    types: range
    players_with_a_dominant_action: int
    pure_equilibria: int


STRICT_ORDINALS = [
    Ordinal(range(1, 22), players_with_a_dominant_action=2, pure_equilibria=1),
    Ordinal(range(22, 58), players_with_a_dominant_action=1, pure_equilibria=1),
    Ordinal(range(58, 70), players_with_a_dominant_action=0, pure_equilibria=2),
    Ordinal(range(70, 79), players_with_a_dominant_action=0, pure_equilibria=0),
]


@holds_for("TwoByTwoGame")
def two_by_two(game, u):
    kind = game.params["type"]
    for ordinal in STRICT_ORDINALS:
        if kind in ordinal.types:
            with_dominant = [player for player in (0, 1) if brute.dominant_actions(u, player)]
            assert len(with_dominant) == ordinal.players_with_a_dominant_action
            assert len(brute.pure_equilibria(u)) == ordinal.pure_equilibria
    is_strict = len(set(u[0].flat)) == len(set(u[1].flat)) == 4
    assert is_strict == (kind <= 78)


def ordinal_form(u):
    """The payoffs' ranks, in a form that does not depend on the order of the players or of their actions."""
    ranks = np.array([np.searchsorted(np.unique(matrix), matrix) for matrix in u])
    players_exchanged = ranks[::-1].swapaxes(1, 2)
    return min(
        tuple(view[:, ::row_step, ::column_step].flat)
        for view in (ranks, players_exchanged)
        for row_step in (1, -1)
        for column_step in (1, -1)
    )


def test_the_two_by_two_types_are_all_different():
    forms = set()
    for kind in range(1, 86):
        game = gamut.generate("TwoByTwoGame", type=kind, seed=kind)
        two_by_two(game, game.payoffs)
        forms.add(ordinal_form(game.payoffs))
    assert len(forms) == 85


@holds_for("RandomGame", "RandomZeroSum")
def uniform(game, u):
    assert np.abs(u).max() <= 100
    assert len(np.unique(u)) == u.size
    assert u.sum(axis=0).any() == (game.generator == "RandomGame")


@holds_for("CovariantGame")
def covariant(game, u):
    players = game.players
    r = game.params["r"]
    large = gamut.generate("CovariantGame", players=players, actions=[4000] + [1] * (players - 1), r=r, seed=game.seed)
    assert np.cov(large.payoffs.reshape(players, -1)) == pytest.approx(r + (1 - r) * np.eye(players), abs=0.1)
    least = gamut.generate("CovariantGame", players=players, actions=2, r=-1 / (players - 1), seed=game.seed)
    assert np.abs(least.payoffs.sum(axis=0)).max() < 1e-6


@holds_for("CoordinationGame", "CollaborationGame")
def unanimity(game, u):
    agreed = [u[0][profile] for profile in brute.unanimous(u)]
    assert game.actions == (game.players,) * game.players
    assert (u == u[0]).all()
    assert (u[0] >= min(agreed)).sum() == game.players
    assert brute.unanimous(u) <= brute.strict_equilibria(u)
    assert (len(set(agreed)) == 1) == (game.generator == "CollaborationGame")


@holds_for("RandomCompoundGame")
def compound(game, u):
    assert brute.is_symmetric(u)
    assert brute.has_exact_potential(u)
    assert np.abs(u).max() <= 100 * (game.players - 1)
    others = game.players - 1
    for own in (0, 1):
        by_count = [u[0][(own, *[0] * count, *[1] * (others - count))] for count in range(others + 1)]
        assert np.diff(by_count, 2) == pytest.approx(0, abs=1e-9)


@holds_for("MajorityVoting")
def voting(game, u):
    for profile in brute.profiles(u):
        winner = min(profile, key=lambda candidate: (-profile.count(candidate), candidate))
        assert (u[:, *profile] == u[:, *[winner] * game.players]).all()
    if game.players > 2:
        assert brute.unanimous(u) <= brute.pure_equilibria(u)
    else:
        assert (0, 0) in brute.pure_equilibria(u)


@holds_for("DispersionGame")
def dispersion(game, u):
    counts = {profile: np.bincount(profile, minlength=game.actions[0]) for profile in brute.profiles(u)}
    assert (u == u[0]).all()
    assert brute.is_symmetric(u)
    partitions_with_payoffs = {(tuple(sorted(count)), u[0][profile]) for profile, count in counts.items()}
    assert len(partitions_with_payoffs) == len(np.unique(u))
    assert brute.pure_equilibria(u) == {profile for profile, count in counts.items() if np.ptp(count) <= 1}


def test_partitions_with_one_entropy_share_a_payoff():
    game = gamut.generate("DispersionGame", players=8, actions=5, seed=1)
    assert game.payoff([0, 0, 0, 0, 1, 2, 3, 4])[0] == game.payoff([0, 0, 1, 1, 2, 2, 3, 3])[0]


@holds_for("GuessTwoThirdsAve")
def guessing(game, u):
    assert brute.is_symmetric(u)
    assert u.sum(axis=0) == pytest.approx(100)
    assert brute.pure_equilibria(u) == brute.strict_equilibria(u) == {(0,) * game.players}


@holds_for("GrabTheDollar")
def grabbing(game, u):
    assert brute.is_symmetric(u)
    assert brute.pure_equilibria(u) == {profile for profile in brute.profiles(u) if profile.count(0) == 1}


@holds_for("TravelersDilemma")
def travelers(game, u):
    lowest = (0,) * game.players
    assert brute.is_symmetric(u)
    assert lowest in brute.pure_equilibria(u) - brute.strict_equilibria(u)
    if game.players == 2:
        assert brute.pure_equilibria(u) == {(0, 0), (0, 1), (1, 0)}
    basu = gamut.generate("TravelersDilemma", **game.params, penalty=game.params["reward"])
    assert brute.pure_equilibria(basu.payoffs) == {lowest}


@holds_for("MinimumEffortGame")
def effort(game, u):
    assert brute.is_symmetric(u)
    assert brute.has_exact_potential(u)
    assert brute.pure_equilibria(u) == brute.strict_equilibria(u) == brute.unanimous(u)
    assert (np.diff([u[0][profile] for profile in sorted(brute.unanimous(u))]) > 0).all()
    assert np.diff(np.diff(u[0], axis=0), axis=1).min() > -1e-9


@holds_for("WarOfAttrition")
def attrition(game, u):
    last = game.actions[0] - 1
    assert not u[0, 0, 1:].any()
    assert not u[1, 1:, 0].any()
    assert brute.pure_equilibria(u) & {(0, last), (last, 0), (last, last)}


@holds_for("LocationGame")
def location(game, u):
    close = gamut.generate("LocationGame", actions=10, a=4, b=3, l=10, c=1, price_low=1)
    for street in (game, close):
        sold = street.payoffs / (np.indices(street.actions) + street.params["price_low"])
        assert sold.min() > -1e-6
        assert sold.sum(axis=0) == pytest.approx(street.params["l"])


@holds_for("NPlayerChicken")
def volunteers(game, u):
    cutoff = game.params["cutoff"]
    stable_counts = {cutoff, 0} if cutoff > 1 else {cutoff}
    expected = {profile for profile in brute.profiles(u) if profile.count(0) in stable_counts}
    assert brute.is_symmetric(u)
    assert brute.has_exact_potential(u)
    assert brute.pure_equilibria(u) == brute.strict_equilibria(u) == expected


@holds_for("NPlayerPrisonersDilemma")
def social_dilemma(game, u):
    assert brute.is_symmetric(u)
    assert brute.dominant_actions(u, 0, strict=True) == [1]
    assert (u[:, *[0] * game.players] > u[:, *[1] * game.players]).all()


@holds_for("GreedyGame", "SimpleInspectionGame")
def search(game, u):
    size, searched = game.params["set_size"], game.params["max_r"]
    limits = searched, game.params.get("max_b", size)
    assert game.actions == tuple(sum(math.comb(size, k) for k in range(1, limit + 1)) for limit in limits)
    assert not u.sum(axis=0).any()
    has_saddle_point = u[0].min(axis=1).max() == u[0].max(axis=0).min()
    assert has_saddle_point == (searched == size)


@holds_for("RandomGraphicalGame")
def graphical(game, u):
    for i, j in itertools.permutations(range(game.players), 2):
        assert np.diff(u[i], axis=j).any() == game.graph.has_edge(i, j)


@holds_for("PolymatrixGame")
def polymatrix(game, u):
    for i in range(game.players):
        others = set(range(game.players)) - {i}
        assert not any(np.diff(u[i], axis=j).any() for j in others - set(game.graph[i]))
        for j, k in itertools.combinations(others, 2):
            assert np.abs(np.diff(np.diff(u[i], axis=j), axis=k)).max() <= 1e-12 * np.abs(u).max()


def edges_of(game):
    """Each edge's ends, and both players' matrices indexed [first's action, second's]. They must give the table."""
    polymatrix(game, game.payoffs)
    matrices = game.structure.matrices
    assert {arc for arc in matrices if arc[0] < arc[1]} == {tuple(sorted(edge)) for edge in game.graph.edges}
    return [(i, j, matrices[i, j], matrices[j, i].T) for i, j in game.graph.edges]


@holds_for("CoordinationZeroSumPolymatrix")
def coordination_or_zero_sum(game, u):
    for _, _, first, second in edges_of(game):
        assert np.array_equal(first, second) != np.array_equal(first, -second)


@holds_for("GroupZeroSumPolymatrix")
def groupwise_zero_sum(game, u):
    coordination_or_zero_sum(game, u)
    allies = networkx.Graph([(i, j) for i, j, first, second in edges_of(game) if np.array_equal(first, second)])
    for group in networkx.connected_components(allies):
        assert len(group) <= math.ceil(game.players / game.params["groups"])
        assert allies.subgraph(group).number_of_edges() == game.graph.subgraph(group).number_of_edges()


@holds_for("StrictlyCompetitivePolymatrix")
def strictly_competitive(game, u):
    for _, _, first, second in edges_of(game):
        assert np.corrcoef(first.ravel(), second.ravel())[0, 1] == pytest.approx(-1)
        assert np.ptp(first + second) > 1e-6


@holds_for("WeightedCooperationPolymatrix")
def weighted_cooperation(game, u):
    assert brute.has_exact_potential(u)
    for _, _, first, second in edges_of(game):
        rows, columns = np.nonzero(first)
        assert np.array_equal(first, second)
        assert len(set(first[rows, columns])) <= 1
        assert first.min() >= 0
        # Both players list their colours in ascending order.
        assert (np.diff(rows) > 0).all()
        assert (np.diff(columns) > 0).all()


@holds_for("RandomLEG", "UniformLEG", "BidirectionalLEG")
def local_effect(game, u):
    seen = collections.defaultdict(set)
    graph = game.graph
    for profile in brute.profiles(u):
        for player, node in enumerate(profile):
            users = tuple(profile.count(nearby) for nearby in (node, *graph[node]))
            seen[node, users].add(u[player][profile])
    assert all(len(values) == 1 for values in seen.values())


@holds_for("CongestionGame")
def congestion(game, u):
    # With two facilities, the actions are to use the first, the second, or both.
    assert game.actions == (3,) * game.players
    for others in itertools.product(range(3), repeat=game.players - 1):
        assert u[0][2, *others] == pytest.approx(u[0][0, *others] + u[0][1, *others])
    assert u[0][0, *[1] * (game.players - 1)] >= u[0][(0,) * game.players]
    if game.params["sym_funcs"]:
        assert brute.has_exact_potential(u)
        assert brute.is_symmetric(u)


@holds_for("ArmsRace")
def arms_race(game, u):
    # The cost drops out along a row, which leaves a function of the lead alone.
    steps = np.diff(u[0], axis=1)
    assert brute.is_symmetric(u)
    assert steps[1:, 1:] == pytest.approx(steps[:-1, :-1], abs=1e-12 * np.abs(u).max())


@holds_for("BertrandOligopoly")
def bertrand(game, u):
    assert brute.is_symmetric(u)
    assert not any(u[0][profile] for profile in brute.profiles(u) if profile[0] > min(profile))


@holds_for("CournotDuopoly")
def cournot(game, u):
    # One more unit from the rival changes the price by an amount that depends on the total alone.
    price_steps = np.diff(u[0], axis=1) / np.arange(1, game.actions[0] + 1)[:, None]
    tolerance = 1e-12 * np.abs(u).max()
    assert price_steps.min() >= -tolerance
    assert price_steps[1:, :-1] == pytest.approx(price_steps[:-1, 1:], abs=tolerance)


@holds_for("StagHunt")
def stag_hunt(game, u):
    (reward, sucker), (temptation, punishment) = u[0]
    assert brute.is_symmetric(u)
    assert reward > temptation > punishment > sucker


@holds_for("RandomNoPureNashGame")
def no_pure_nash(game, u):
    assert not brute.pure_equilibria(u)
    assert np.abs(u).max() <= 100


@holds_for("RandomDominantGame")
def dominant(game, u):
    assert all(len(brute.dominant_actions(u, player, strict=True)) == 1 for player in range(game.players))


@holds_for("RandomConstantSumGame")
def constant_sum(game, u):
    assert np.abs(u.sum(axis=0)).max() < 1e-12
    assert len(np.unique(u)) == u.size


@holds_for("RandomPotentialGame")
def potential(game, u):
    assert brute.has_exact_potential(u)
    assert len(np.unique(u)) == u.size


@holds_for("RandomSymmetricGame")
def symmetric(game, u):
    count = game.actions[0]
    assert brute.is_symmetric(u)
    assert len(np.unique(u)) == count * math.comb(count + game.players - 2, count - 1)


@holds_for("PublicGoodsGame")
def public_goods(game, u):
    assert brute.is_symmetric(u)
    assert brute.dominant_actions(u, 0, strict=True) == [0]
    assert u.sum(axis=0).argmax() == u[0].size - 1
    assert u[0].flat[0] == game.actions[0] - 1


@holds_for("FirstPriceAuction", "AllPayAuction")
def auction(game, u):
    values = list(range(5, 5 + game.players))
    u = gamut.generate(game.generator, **game.params, values=values).payoffs
    for bids in brute.profiles(u):
        for player, bid in enumerate(bids):
            chance = 1 / bids.count(bid) if bid == max(bids) else 0
            paid = bid if game.generator == "AllPayAuction" else chance * bid
            assert u[player][bids] == pytest.approx(chance * values[player] - paid)


@holds_for("ColonelBlotto")
def blotto(game, u):
    hills, troops = game.params["hills"], game.params["troops"]
    splits = np.array([split for split in itertools.product(range(troops + 1), repeat=hills) if sum(split) == troops])
    won = (np.sign(splits[:, None] - splits) + 1).reshape(-1, hills) / 2
    for own, shares in zip(u, (won, 1 - won), strict=True):
        values, *_ = np.linalg.lstsq(shares, own.ravel())
        assert shares @ values == pytest.approx(own.ravel())
    alike = gamut.generate("ColonelBlotto", hills=hills, troops=troops, r=1, seed=game.seed).payoffs
    assert np.ptp(alike.sum(axis=0)) < 1e-12


@holds_for("RankingGame")
def ranking(game, u):
    # The prizes sum to 1, which leaves each player's own cost.
    costs = 1 - u.sum(axis=0)
    first, second = costs[:, 0], costs[0]
    assert costs == pytest.approx(first[:, None] + second)
    assert costs[0, 0] == 0
    assert (np.diff(first) > 0).all()
    assert (np.diff(second) > 0).all()
    assert max(first[-1], second[-1]) < 1
    prizes = np.round(2 * (u[0] + first[:, None]), 9)
    assert set(prizes.flat) <= {0, 1, 2}
    assert (np.diff(prizes, axis=0) >= 0).all()


@holds_for("TournamentGame")
def tournament(game, u):
    nodes, size = game.params["nodes"], game.params["subset_size"]
    beats = gamut.generate("TournamentGame", nodes=nodes, subset_size=1, seed=game.seed).payoffs[0]
    assert np.array_equal(beats + beats.T, 1 - np.eye(nodes))
    u = gamut.generate("TournamentGame", nodes=nodes, subset_size=size, seed=game.seed).payoffs
    for column, subset in enumerate(itertools.combinations(range(nodes), size)):
        assert np.array_equal(u[0, :, column], beats[:, subset].all(axis=1))
        assert tuple(np.flatnonzero(u[1, :, column])) == subset


@holds_for("SGCGame")
def sgc(game, u):
    cycle = 2 * game.params["k"] - 1
    assert game.actions == (2 * cycle + 1,) * 2
    assert (u.min(), u.max()) == (0, 1)
    assert not brute.pure_equilibria(u)
    for own in (u[0], u[1].T):
        assert own[:, :cycle].mean(axis=1) == pytest.approx([0.75] * cycle + [0] * (cycle + 1))


@holds_for("UnitVectorGame")
def unit_vector(game, u):
    assert set(u[0].flat) == {0, 1}
    assert (u[0].sum(axis=0) == 1).all()
    assert 0 <= u[1].min() < u[1].max() < 1
    avoiding = gamut.generate("UnitVectorGame", **game.params | {"avoid_pure_nash": True}, seed=game.seed)
    assert not brute.pure_equilibria(avoiding.payoffs)


@holds_for("TuringTournamentGame")
def turing_tournament(game, u):
    equilibria_by_type = {
        1: set(),
        2: {(0, 0), (1, 1)},
        3: {(0, 0), (1, 1), (2, 2)},
        4: {(0, 0)},
        5: {(1, 1)},
        6: {(0, 0), (1, 1)},
        7: {(0, 1), (1, 0)},
    }
    assert brute.pure_equilibria(u) == equilibria_by_type[game.params["type"]]


def test_the_textbook_presets():
    assert brute.pure_equilibria(gamut.generate("TravelersDilemma-Textbook", players=2, actions=9).payoffs) == {(0, 0)}
    cournot = gamut.generate("CournotDuopoly-Textbook", actions=9)
    assert cournot.payoff((2, 4)).tolist() == [(19 - 8 - 1) * 3, (19 - 8 - 1) * 5]
    assert brute.strict_equilibria(cournot.payoffs) == {(5, 5)}


@holds_for("MorrisGame")
def morris(game, u):
    """The published formula, in doubles."""
    m = game.actions[0]
    angles = np.outer(np.pi * np.arange(2 * m) / m, np.arange(1, m // 2 + 1))
    points = np.hstack([np.cos(angles), np.sin(angles)])
    w = points[m:] @ np.linalg.inv(points[:m])
    assert np.allclose(u[1].T, -w / (1 - w.sum(axis=1, keepdims=True)), atol=1e-7)
    tau = [1, *(row + (-1) ** row for row in range(2, m)), m]
    assert np.array_equal(u[0], np.eye(m)[:, np.array(tau[::-1]) - 1])


@holds_for("OrdinalTwoByTwo")
def ordinal(game, u):
    assert [sorted(own.ravel()) for own in u] == [[1, 2, 3, 4]] * 2
    assert u[0, 0, 0] == 4


@holds_for("RandomSkewSymmetric")
def skew_symmetric(game, u):
    assert brute.is_symmetric(u)
    assert not u.sum(axis=0).any()
    assert len(np.unique(u[0])) == u[0].size - len(u[0]) + 1
    assert np.abs(u).max() <= 100


@pytest.mark.parametrize("name", GAMES.entries())
def test_defining_properties(name):
    for game in instances(name):
        PROPERTIES[name](game, game.payoffs)


@pytest.mark.parametrize("name", GAMES.entries())
def test_one_profile_at_a_time_gives_the_table(name):
    for game in instances(name, 6):
        all_profiles = list(np.ndindex(game.actions))
        stride = max(len(all_profiles) // 50, 1)
        profiles = all_profiles[::stride]
        one_by_one = [game.payoff(profile) for profile in profiles]
        assert np.array_equal(one_by_one, [game.payoffs[:, *profile] for profile in profiles])


@pytest.mark.parametrize("name", GAMES.members("OriginalPaperNPlayerDist"))
@pytest.mark.parametrize(("players", "actions"), [(17, 2), (3, 45)])
def test_tables_of_many_blocks_agree_with_single_profiles(name, players, actions):
    game = gamut.generate(name, players=players, actions=actions, random_params=True, seed=5)
    profiles = np.random.default_rng(0).integers(actions, size=(10, players))
    one_by_one = [game.payoff(profile) for profile in profiles]
    assert np.array_equal(one_by_one, [game.payoffs[:, *profile] for profile in profiles])
