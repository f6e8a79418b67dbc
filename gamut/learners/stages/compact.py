"""A compact game that is played without its table, one match at a time.

The tally has three parts: how often each action was played, what each would have earned, and what each player did
earn. Its payoffs are scaled to -1..1, and actions are numbered through all the players.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Bools, Floats, Ints
from gamut.execution.compiling import by_first_type, shared
from gamut.games.game import Game, contents
from gamut.games.models.compact import CompactModel
from gamut.games.models.congestion import Congestion
from gamut.games.models.local_effect import LocalEffect
from gamut.games.scaling import UNCHANGED, Affine
from gamut.learners.stages import Averages, Stage
from gamut.learners.stages.resources import Resources, resources_of, values_by_users
from gamut.learners.state import OWN_ACTION, REWARD, Lineup, gains_start, state_of
from gamut.solvers.kernels.terms import own_values_at_pure
from gamut.solvers.terms import Terms, terms_of

_ONLY_LANE = 0


class KernelCompact(NamedTuple):
    tally: Floats
    model: Terms | Resources
    affine: Affine
    """From the model's units to the game's."""
    middle: float
    half_range: float
    sees_scaled: Bools
    chosen: Ints
    values: Floats
    """These two are scratch space for each player's action, and each action's payoff."""


class Compact(Stage):
    def __init__(self, game: Game) -> None:
        self._game = game
        self._contents = contents(game).without_rounding
        self.actions = game.actions
        low, high = self._contents.bounds()
        self.low, self.high = np.array([low]), np.array([high])
        self._ends = np.cumsum(self.actions)

        model = self._contents.model
        assert isinstance(model, CompactModel)
        self._model: Terms | Resources
        if isinstance(model, Congestion | LocalEffect):
            self._model = resources_of(model)
        else:
            self._model = terms_of(model, np.ones(game.players), offset_of=lambda payoffs: 0.0)

    def game(self, match: int) -> Game:
        return self._game

    def for_kernel(self, sees_scaled: Sequence[bool]) -> KernelCompact:
        players, total_actions = len(self.actions), sum(self.actions)
        return KernelCompact(
            tally=np.zeros((2 * total_actions + players, 1)),
            model=self._model,
            affine=Affine(*map(float, self._contents.scaling.affine or UNCHANGED)),
            middle=self.middle.item(),
            half_range=self.half_range.item(),
            sees_scaled=np.array(sees_scaled),
            chosen=np.zeros(players, dtype=np.int64),
            values=np.zeros(total_actions),
        )

    def scaled_earnings(self, tally: Floats) -> Floats:
        _, _, earned = self._parts(tally)
        return earned

    def averages(self, tally: Floats, rounds: int) -> Averages:
        frequencies, action_payoffs, payoffs = self._parts(tally / rounds)
        return Averages(
            payoffs=payoffs * self.half_range + self.middle,
            frequencies=self._by_player(frequencies),
            action_payoffs=self._by_player(action_payoffs * self.half_range + self.middle),
        )

    def deviation_payoffs(self, strategies: Sequence[Floats]) -> list[Floats]:
        by_player = self._contents.deviation_payoffs([strategy[_ONLY_LANE] for strategy in strategies])
        return [payoffs[np.newaxis] for payoffs in by_player]

    def expected_payoffs(self, strategies: Sequence[Floats]) -> Floats:
        if any(np.isnan(strategy).any() for strategy in strategies):
            return np.full((1, len(self.actions)), np.nan)
        by_player = zip(strategies, self.deviation_payoffs(strategies), strict=True)
        return np.array([[(strategy * payoffs).sum() for strategy, payoffs in by_player]])

    def _parts(self, tally: Floats) -> list[Floats]:
        total_actions = sum(self.actions)
        return np.split(tally, [total_actions, 2 * total_actions], axis=1)

    def _by_player(self, by_action: Floats) -> list[Floats]:
        return np.split(by_action, self._ends[:-1], axis=1)


@shared
def _values_by_terms(terms: Terms, chosen: Ints, values: Floats) -> None:
    for player in range(len(chosen)):
        own_values_at_pure(terms, player, chosen, values)


_values_at = by_first_type({Terms: _values_by_terms, Resources: values_by_users})


@shared
def settle_compact(game: KernelCompact, lineup: Lineup, lanes: int) -> None:
    players, total_actions = len(game.chosen), len(game.values)
    for player in range(players):
        game.chosen[player] = int(state_of(lineup, player)[OWN_ACTION, _ONLY_LANE])
    _values_at(game.model, game.chosen, game.values)

    times_played = game.tally[:total_actions, _ONLY_LANE]
    would_have_earned = game.tally[total_actions : 2 * total_actions, _ONLY_LANE]
    earned = game.tally[2 * total_actions :, _ONLY_LANE]
    first_action = 0
    for player in range(players):
        state = state_of(lineup, player)
        actions = lineup.players[player]["actions"]
        gains = gains_start(actions)
        for action in range(actions):
            payoff = (game.values[first_action + action] - game.affine.shift) * game.affine.factor + game.affine.floor
            scaled = (payoff - game.middle) / game.half_range
            state[gains + action, _ONLY_LANE] = scaled if game.sees_scaled[player] else payoff
            would_have_earned[first_action + action] += scaled
            earned[player] += scaled if action == game.chosen[player] else 0.0
        state[REWARD, _ONLY_LANE] = state[gains + game.chosen[player], _ONLY_LANE]
        times_played[first_action + game.chosen[player]] += 1
        first_action += actions
