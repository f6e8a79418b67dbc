"""Individual evolutionary learning with regard for others, after Arifovic and Ledyard (2012).

A player remembers many contributions. After each round a few of them *mutate*, and then each is replaced by the better
of two that are drawn at random. Better means more *utility* against what the others just gave. The player picks one of
them in proportion to its utility, which is

    own payoff + altruism * the group's mean payoff - envy * max(0, the group's mean payoff - own payoff).

A selfish player has neither altruism nor envy. Anyone else draws each evenly, from 0 to a bound. The defaults are the
paper's as we recall them, and are unverified. The tremble is ours: without it, most people's play would be impossible.
"""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamut.benchmarks.turing.datasets import Dataset
from gamut.benchmarks.turing.emulators import ModelForEachGame, bounds_of, emulator, fit_option
from gamut.benchmarks.turing.emulators._sampling import draw
from gamut.benchmarks.turing.stage_game import GameKey, StageGame
from gamut.benchmarks.turing.structure import is_public_goods
from gamut.core.arrays import Floats, Ints
from gamut.core.parameters import Real
from gamut.execution.compiling import compiled

_REMEMBERED = 100
_MUTATION_CHANCE = 0.033
_MUTATION_DEVIATION = 0.1
"""As a share of the tokens."""

# For the likelihood, the players who are not selfish are sorted into cells between these edges.
_ALTRUISM_EDGES = np.array([0.0, 1, 2, 4, 8, 16, 32])
_ENVY_EDGES = np.array([0.0, 1, 2, 4, 8, 16])
_PLAYERS_A_CELL = 8
_SMALLEST_TREMBLE = 1e-4
_MOST_DATASETS_REMEMBERED = 256

_PARAMS = (
    Real("selfish", 0, 1, "the share of players with no regard for others", default=0.48),
    Real("altruism", 0.01, 32, "the bound of the weight of the group's mean payoff", default=22.0),
    Real("envy", 0.01, 16, "the bound of the weight of earning less than the mean", default=8.0),
    Real("tremble", 0, 1, "the chance of a random contribution", default=0.01),
)


class Regard(NamedTuple):
    """A model: the emulator's options of the same names."""

    selfish: float
    altruism: float
    envy: float
    tremble: float


@compiled
def _utilities(payoffs: Floats, profile: Ints, player: int, altruism: float, envy: float) -> Floats:
    """Of each contribution, against the others' in `profile`. `payoffs` is indexed [player, own, the others' sum]."""
    players, choices, _ = payoffs.shape
    others_sum = profile.sum() - profile[player]
    utilities = np.empty(choices)
    for given in range(choices):
        own = total = payoffs[player, given, others_sum]
        for other in range(players):
            if other != player:
                total += payoffs[other, profile[other], others_sum - profile[other] + given]
        mean = total / players
        utilities[given] = own + altruism * mean - envy * max(mean - own, 0.0)
    return utilities


@compiled
def _first_memory(choices: int, rng: np.random.Generator) -> Ints:
    return (rng.random(_REMEMBERED) * choices).astype(np.int64)


@compiled
def _learn(remembered: Ints, utilities: Floats, chances: Floats, rng: np.random.Generator) -> None:
    """Change what a player remembers after a round, and fill in the `chances` of the next contribution."""
    tokens = len(utilities) - 1
    for place in range(_REMEMBERED):
        if rng.random() < _MUTATION_CHANCE:
            mutated = round(rng.normal(remembered[place], _MUTATION_DEVIATION * tokens))
            remembered[place] = min(max(mutated, 0), tokens)
    before = remembered.copy()
    for place in range(_REMEMBERED):
        first, second = before[int(rng.random() * _REMEMBERED)], before[int(rng.random() * _REMEMBERED)]
        remembered[place] = first if utilities[first] >= utilities[second] else second

    counts = np.bincount(remembered, minlength=len(utilities))
    floor = min(utilities[counts > 0].min(), 0.0)
    chances[:] = counts * (utilities - floor)
    if chances.sum() == 0:
        chances[:] = counts
    chances /= chances.sum()


@compiled
def _simulate(payoffs: Floats, regard: Regard, rounds: Ints, rng: np.random.Generator) -> Ints:
    players, choices, _ = payoffs.shape
    actions = np.empty((rounds.sum(), players), np.int64)
    start = 0
    for length in rounds:
        is_selfish = rng.random(players) < regard.selfish
        altruism = np.where(is_selfish, 0.0, rng.random(players) * regard.altruism)
        envy = np.where(is_selfish, 0.0, rng.random(players) * regard.envy)
        remembered = [_first_memory(choices, rng) for _ in range(players)]
        chances = np.full((players, choices), 1 / choices)
        for t in range(start, start + length):
            for player in range(players):
                trembles = rng.random() < regard.tremble
                actions[t, player] = int(rng.random() * choices) if trembles else draw(chances[player], rng.random())
            for player in range(players):
                utilities = _utilities(payoffs, actions[t], player, altruism[player], envy[player])
                _learn(remembered[player], utilities, chances[player], rng)
        start += length
    return actions


@compiled
def _chances_of_choices(
    payoffs: Floats, cells: Floats, rounds: Ints, actions: Ints, rng: np.random.Generator
) -> Floats:
    """The chance of each choice without a tremble, indexed [round, player, cell].

    It is the mean over simulated players from that cell, who face the others' real contributions.
    """
    players, choices, _ = payoffs.shape
    found = np.zeros((len(actions), players, len(cells)))
    chances = np.empty(choices)
    start = 0
    for length in rounds:
        for player in range(players):
            for cell in range(len(cells)):
                least_altruism, most_altruism, least_envy, most_envy = cells[cell]
                for _ in range(_PLAYERS_A_CELL):
                    altruism, envy = rng.uniform(least_altruism, most_altruism), rng.uniform(least_envy, most_envy)
                    remembered = _first_memory(choices, rng)
                    chances[:] = 1 / choices
                    for t in range(start, start + length):
                        found[t, player, cell] += chances[actions[t, player]] / _PLAYERS_A_CELL
                        _learn(remembered, _utilities(payoffs, actions[t], player, altruism, envy), chances, rng)
        start += length
    return found


_CHANCES: dict[tuple[GameKey, bytes, bytes], Floats] = {}


def _simulated_chances(dataset: Dataset) -> Floats:
    """The first cell has the selfish. No chance depends on the model, so all fits share them."""
    key = dataset.game.key, dataset.rounds.tobytes(), dataset.actions.tobytes()
    if key not in _CHANCES:
        if len(_CHANCES) == _MOST_DATASETS_REMEMBERED:
            _CHANCES.clear()
        ranges = itertools.product(itertools.pairwise(_ALTRUISM_EDGES), itertools.pairwise(_ENVY_EDGES))
        cells = np.array([(0.0, 0.0, 0.0, 0.0), *((*altruism, *envy) for altruism, envy in ranges)])
        payoffs, rng = dataset.game.own.payoffs, np.random.default_rng(0)
        _CHANCES[key] = _chances_of_choices(payoffs, cells, dataset.rounds, dataset.actions, rng)
    return _CHANCES[key]


def _shares_of_cells(regard: Regard) -> Floats:
    altruism = np.diff(np.minimum(_ALTRUISM_EDGES / regard.altruism, 1))
    envy = np.diff(np.minimum(_ENVY_EDGES / regard.envy, 1))
    return np.concatenate([[regard.selfish], (1 - regard.selfish) * np.outer(altruism, envy).ravel()])


def _log_likelihood(regard: Regard, dataset: Dataset) -> float:
    """It is simulated, and takes a player's choices to be independent once their cell is known."""
    from scipy.special import logsumexp

    tremble = max(regard.tremble, _SMALLEST_TREMBLE)
    chances = (1 - tremble) * _simulated_chances(dataset) + tremble / dataset.game.actions[0]
    by_group = np.add.reduceat(np.log(chances), np.cumsum(dataset.rounds) - dataset.rounds)
    return float(np.sum(logsumexp(by_group, axis=-1, b=_shares_of_cells(regard))))


@emulator("evolutionary", *_PARAMS, fit_option(default=True))
class Evolutionary(ModelForEachGame[Regard]):
    """For public goods: individual evolutionary learning with altruism and envy, after Arifovic and Ledyard."""

    scope = "only public goods games"
    bounds = bounds_of(_PARAMS)

    def __init__(self, fit: bool, **options: float) -> None:
        super().__init__(fit)
        self._regard = Regard(**{name: float(value) for name, value in options.items()})

    def can_play(self, game: StageGame) -> bool:
        return is_public_goods(game)

    def default(self, game: StageGame) -> Regard:
        return self._regard

    def fitted(self, datasets: Sequence[Dataset]) -> Regard:
        """The likelihood has a kink at each edge of a cell, so the search uses no derivatives."""
        from scipy.optimize import minimize

        def loss(point: Floats) -> float:
            return -sum(_log_likelihood(Regard(*point), dataset) for dataset in datasets)

        bounds = [self.bounds[name] for name in Regard._fields]
        best = minimize(loss, np.array(self._regard), bounds=bounds, method="Powell", options={"xtol": 1e-3})
        return Regard(*best.x.tolist())

    def simulate(self, model: Regard, game: StageGame, rounds: Ints, rng: np.random.Generator) -> Ints:
        return _simulate(game.own.payoffs, model, rounds, rng)

    def log_likelihood_under(self, model: Regard, dataset: Dataset) -> float:
        return _log_likelihood(model, dataset)

    def estimates_in(self, model: Regard) -> dict[str, float]:
        return model._asdict()
