"""The environment behind `to_pettingzoo`. Importing this needs PettingZoo."""

from typing import Any, ClassVar

import numpy as np
from gymnasium.spaces import Discrete, MultiDiscrete
from pettingzoo import ParallelEnv

from gamut.core.errors import require
from gamut.games.game import Game

ByAgent = dict[str, Any]


class RepeatedGame(ParallelEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {"name": "gamut_repeated_v0", "render_modes": ["ansi"]}
    render_mode = "ansi"

    def __init__(self, game: Game, rounds: int) -> None:
        self.game, self.rounds = game, rounds
        self.possible_agents = [f"player_{player}" for player in range(game.players)]
        self.action_spaces = dict(zip(self.possible_agents, map(Discrete, game.actions), strict=True))
        self.observation_spaces = {agent: MultiDiscrete(np.add(game.actions, 1)) for agent in self.possible_agents}
        self.state_space = MultiDiscrete(np.add(game.actions, 1))
        self.reset()

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def state(self) -> Any:
        return np.array(self._last, dtype=np.int64)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[ByAgent, ByAgent]:
        self.agents, self._played, self._last = list(self.possible_agents), 0, list(self.game.actions)
        return {agent: self.state() for agent in self.agents}, {agent: {} for agent in self.agents}

    def step(self, actions: ByAgent) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        agents = self.agents
        require(agents, "The last round has been played. Call reset().")
        require(actions.keys() >= set(agents), f"step needs an action for each of {', '.join(agents)}.")
        profile = [actions[agent] for agent in agents]
        rewards = dict(zip(agents, self.game.payoff(profile).tolist(), strict=True))
        self._played, self._last = self._played + 1, profile
        over = self._played == self.rounds
        self.agents = [] if over else agents
        observations = {agent: self.state() for agent in agents}
        return observations, rewards, dict.fromkeys(agents, False), dict.fromkeys(agents, over), {a: {} for a in agents}

    def render(self) -> str:
        return f"round {self._played} of {self.rounds}" + f": {self.state().tolist()}" * bool(self._played)
