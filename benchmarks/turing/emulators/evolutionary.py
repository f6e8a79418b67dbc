"""Individual evolutionary learning with regard for others, after Arifovic and Ledyard (2012).

A player remembers many contributions. After each round a few of them *mutate*, and then each is replaced by the better
of two that are drawn at random. Better means more *utility* against what the others just gave. The player picks one of
them in proportion to its utility, which is

    own payoff + altruism * the group's mean payoff - envy * max(0, the group's mean payoff - own payoff).

A selfish player has neither altruism nor envy. Anyone else draws each evenly, from 0 to a bound. The defaults are the
paper's as we recall them, and are unverified. The tremble is ours: without it, most people's play would be impossible.

Play shows little more than a player's *aim*: to give nothing, as much as the others, or everything. The shares of the
three aims can pin down only two parameters, so fitting leaves the bound of altruism as it is.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamut.benchmarks.turing.datasets import Dataset, joined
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

_AIMS = 3
_NOTHING, _MATCHING, _EVERYTHING = range(_AIMS)
_PLAYERS_PER_AIM = 60
"""The likelihood simulates so many."""
_EVEN_POINTS = (np.arange(150) + 0.5) / 150
_SMALLEST_TREMBLE = 1e-4
_MOST_DATASETS_REMEMBERED = 1024

_PARAMS = (
    Real("selfish", 0, 1, "the share of players with no regard for others", default=0.48),
    Real("altruism", 0, 1000, "the bound of the weight of the group's mean payoff; never fitted", default=22.0),
    Real("envy", 0.01, 64, "the bound of the weight of earning less than the mean", default=8.0),
    Real("tremble", 0, 1, "the chance of a random contribution", default=0.01),
)
_FIRST_GUESSES = {"selfish": 0.5, "envy": 8.0, "tremble": 0.2}
"""Of the parameters that are fitted."""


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
def _mean_chances(payoffs: Floats, regards: Floats, rounds: Ints, actions: Ints, rng: np.random.Generator) -> Floats:
    """The chance of each choice without a tremble, indexed [round, player].

    It is the mean over simulated players who face the others' real play. `regards` has their altruism and envy.
    """
    players, choices, _ = payoffs.shape
    found = np.zeros((len(actions), players))
    chances = np.empty(choices)
    start = 0
    for length in rounds:
        for player in range(players):
            for altruism, envy in regards:
                remembered = _first_memory(choices, rng)
                chances[:] = 1 / choices
                for t in range(start, start + length):
                    found[t, player] += chances[actions[t, player]] / len(regards)
                    _learn(remembered, _utilities(payoffs, actions[t], player, altruism, envy), chances, rng)
        start += length
    return found


def _aims(game: StageGame, altruism: Floats, envy: Floats) -> Ints:
    """Whether a player would rather give nothing, half or everything, while the others give half."""
    tokens = game.actions[0] - 1
    profiles = np.full((_AIMS, game.players), tokens // 2)
    profiles[:, 0] = 0, tokens // 2, tokens
    payoffs = game.own.at(profiles)
    own, mean = payoffs[:, 0], payoffs.mean(axis=1)
    utilities = own + altruism[..., None] * mean - envy[..., None] * np.maximum(mean - own, 0)
    aims: Ints = utilities.argmax(axis=-1)
    return aims


def _shares_of_aims(game: StageGame, regard: Regard) -> Floats:
    aims = _aims(game, _EVEN_POINTS[:, None] * regard.altruism, _EVEN_POINTS * regard.envy)
    shares = (1 - regard.selfish) * np.bincount(aims.ravel(), minlength=_AIMS) / aims.size
    shares[_NOTHING] += regard.selfish
    return shares


_CHANCES: dict[tuple[GameKey, bytes, bytes], Floats] = {}


def _chances_by_aim(dataset: Dataset) -> Floats:
    """Indexed [round, player, aim]. They depend on no parameter, so all fits share them."""
    game = dataset.game
    key = game.key, dataset.rounds.tobytes(), dataset.actions.tobytes()
    if key not in _CHANCES:
        if len(_CHANCES) == _MOST_DATASETS_REMEMBERED:
            _CHANCES.clear()
        rng = np.random.default_rng(0)
        altruism, envy = np.meshgrid(*[np.geomspace(0.1, 100, 50)] * 2)
        regards, aims = np.dstack([altruism, envy]), _aims(game, altruism, envy)
        by_aim = []
        for aim in (_NOTHING, _MATCHING, _EVERYTHING):
            # Giving nothing is played as the selfish do, and so is an aim that nobody would have.
            candidates = regards[aims == aim] if aim != _NOTHING and aim in aims else np.zeros((1, 2))
            simulated = rng.choice(candidates, _PLAYERS_PER_AIM)
            by_aim.append(_mean_chances(game.own.payoffs, simulated, dataset.rounds, dataset.actions, rng))
        _CHANCES[key] = np.dstack(by_aim)
    return _CHANCES[key]


def _log_likelihood(regard: Regard, dataset: Dataset, chances: Floats) -> float:
    """It takes a player's choices to be independent, given their aim and the others' play."""
    from scipy.special import logsumexp

    tremble = max(regard.tremble, _SMALLEST_TREMBLE)
    with_trembles = (1 - tremble) * chances + tremble / dataset.game.actions[0]
    by_person = np.add.reduceat(np.log(with_trembles), np.cumsum(dataset.rounds) - dataset.rounds)
    return float(np.sum(logsumexp(by_person, axis=-1, b=_shares_of_aims(dataset.game, regard))))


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
        """The shares of the aims change in small steps, so the search uses no derivatives."""
        from scipy.optimize import minimize

        free = [name for name in _FIRST_GUESSES if name not in self.held]
        if not free:
            return self._regard
        everyone = joined(datasets)
        start = np.array([_FIRST_GUESSES[name] for name in free])
        simplex = np.vstack([start, start + np.diag(start) / 2])
        chances = np.concatenate([_chances_by_aim(dataset) for dataset in datasets])

        def regard_at(point: Floats) -> Regard:
            return self._regard._replace(**dict(zip(free, point.tolist(), strict=True)))

        best = minimize(  # type: ignore[call-overload]  # SciPy's stubs take no array as the simplex.
            lambda point: -_log_likelihood(regard_at(point), everyone, chances),
            start,
            bounds=[self.bounds[name] for name in free],
            method="Nelder-Mead",
            options={"xatol": 2e-3, "fatol": 1e-2, "initial_simplex": simplex},
        )
        return regard_at(best.x)

    def simulate(self, model: Regard, game: StageGame, rounds: Ints, rng: np.random.Generator) -> Ints:
        return _simulate(game.own.payoffs, model, rounds, rng)

    def log_likelihood_under(self, model: Regard, dataset: Dataset) -> float:
        return _log_likelihood(model, dataset, _chances_by_aim(dataset))

    def estimates_in(self, model: Regard) -> dict[str, float]:
        return {name: getattr(model, name) for name in _FIRST_GUESSES if name not in self.held}
