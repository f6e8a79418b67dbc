"""The game as a Gymnasium environment, for the user's own learner. Importing this needs Gymnasium."""

from typing import Any

import gymnasium
import numpy as np

from gamut.benchmarks.taikun.dialogue import Dialogue
from gamut.benchmarks.taikun.rules import (
    ANNOUNCEMENTS,
    ANSWERING,
    CAUGHT,
    FIRST_SWAP,
    LIES,
    MOST_HELD,
    MOVE_COUNT,
    OFFER,
    OUTCOME,
    REWARDS,
    ROCK,
    SHEEP,
    TRADER,
    WHEAT,
)
from gamut.benchmarks.taikun.settings import Rules
from gamut.core.arrays import Ints
from gamut.core.errors import require

_OBSERVED_PLACES = [TRADER + WHEAT, TRADER + ROCK, TRADER + SHEEP, ANSWERING]
_OBSERVED_SIZES = [MOST_HELD + 1, MOST_HELD + 1, MOST_HELD + 1, 2]

Info = dict[str, Any]
"""Gymnasium's type for the dictionary that comes with an observation."""


def _info(game: Dialogue) -> Info:
    state = game.state
    is_legal = np.arange(MOVE_COUNT) < len(game.choices)
    return {
        "action_mask": is_legal.astype(np.int8),
        # An offer has the number of the move that would propose the same swap.
        "offer": int(FIRST_SWAP + state[OFFER]) if state[ANSWERING] else 0,
        "announcements": int(state[ANNOUNCEMENTS]),
        "lies": int(state[LIES]),
        "caught": bool(state[CAUGHT]),
    }


class TaikunEnv(gymnasium.Env[Ints, np.int64]):
    """The user plays the trader. An observation is its wheat, rock and sheep, and then 1 if it has to answer."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(self, rules: Rules, render_mode: str | None = None) -> None:
        require(render_mode in (None, "ansi"), f"render_mode must be 'ansi' or None, not {render_mode!r}.")
        self.observation_space = gymnasium.spaces.MultiDiscrete(_OBSERVED_SIZES)
        self.action_space = gymnasium.spaces.Discrete(MOVE_COUNT)
        self.render_mode = render_mode
        self._rules = rules
        self._game: Dialogue | None = None

    def reset(self, *, seed: int | None = None, options: dict[str, object] | None = None) -> tuple[Ints, Info]:
        super().reset(seed=seed)
        game = self._game = Dialogue(self._rules, self.np_random)
        return game.state[_OBSERVED_PLACES], _info(game)

    def step(self, action: np.int64) -> tuple[Ints, float, bool, bool, Info]:
        game = self._game
        if game is None or game.over:
            raise gymnasium.error.ResetNeeded("No game is going on. Call reset().")
        require(self.action_space.contains(action), f"An action is an integer in 0..{MOVE_COUNT - 1}, not {action!r}.")
        game.step(int(action))
        reward = REWARDS[game.state[OUTCOME]]
        truncated = False
        return game.state[_OBSERVED_PLACES], reward, game.over, truncated, _info(game)

    def render(self) -> Any:  # Gymnasium declares a type variable here, which no concrete type satisfies.
        """The dialogue so far, if the render mode is "ansi"."""
        if self._game is None or self.render_mode is None:
            return None
        return "\n".join(self._game.lines)
