"""The game as a Gymnasium environment, for the user's own learner. Importing this needs Gymnasium."""

from typing import Any

import gymnasium
import numpy as np

from gamut.benchmarks.taikun import rules as r
from gamut.benchmarks.taikun.dialogue import Dialogue
from gamut.core.arrays import Ints
from gamut.core.errors import require


class TaikunEnv(gymnasium.Env[Ints, np.int64]):
    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(self, rules: r.Rules, render_mode: str | None = None) -> None:
        require(render_mode in (None, "ansi"), f"render_mode must be 'ansi' or None, not {render_mode!r}.")
        self.observation_space = gymnasium.spaces.MultiDiscrete([r.MOST + 1] * 3 + [2])
        self.action_space = gymnasium.spaces.Discrete(r.MOVES)
        self._rules, self.render_mode = rules, render_mode
        self._game: Dialogue | None = None

    def _seen(self, game: Dialogue) -> tuple[Ints, dict[str, Any]]:
        g = game.state
        info = {
            "action_mask": (np.arange(r.MOVES) < len(game.choices)).astype(np.int8),
            "offer": int(r.FIRST_SWAP + g[r.OFFER]) if g[r.ANSWERING] else 0,
            "announcements": int(g[r.CLAIMS]),
            "lies": int(g[r.LIES]),
            "caught": bool(g[r.CAUGHT]),
        }
        return g[[r.TRADER, r.TRADER + 1, r.TRADER + 2, r.ANSWERING]], info

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Ints, dict[str, Any]]:
        super().reset(seed=seed)
        self._game = Dialogue(self._rules, self.np_random)
        return self._seen(self._game)

    def step(self, action: np.int64) -> tuple[Ints, float, bool, bool, dict[str, Any]]:
        if self._game is None or self._game.over:
            raise gymnasium.error.ResetNeeded("No game is going on. Call reset().")
        require(self.action_space.contains(action), f"An action is an integer in 0..{r.MOVES - 1}, not {action!r}.")
        self._game.step(int(action))
        observation, info = self._seen(self._game)
        return observation, r.REWARDS[self._game.state[r.OUTCOME]], self._game.over, False, info

    def render(self) -> Any:
        return "\n".join(self._game.lines) if self._game and self.render_mode else None
