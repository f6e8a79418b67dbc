"""The environment behind `to_pettingzoo`. Importing this needs PettingZoo."""

from collections.abc import Mapping
from typing import ClassVar

import numpy as np
from gymnasium.spaces import Discrete, MultiDiscrete
from pettingzoo import ParallelEnv

from gamut.core.arrays import Ints
from gamut.core.errors import require
from gamut.games.game import Game

# Each of these is by agent.
_Observations = dict[str, Ints]
_Rewards = dict[str, float]
_Flags = dict[str, bool]
_Infos = dict[str, dict[str, object]]


class RepeatedGame(ParallelEnv):  # type: ignore[misc]
    """A game played for a fixed number of rounds, in which every agent observes the last profile."""

    metadata: ClassVar[dict[str, object]] = {"name": "gamut_repeated_v0", "render_modes": ["ansi"]}
    render_mode = "ansi"

    def __init__(self, game: Game, rounds: int) -> None:
        self.game = game
        self.rounds = rounds
        self.possible_agents = [f"player_{player}" for player in range(game.players)]
        self.action_spaces = {
            agent: Discrete(count) for agent, count in zip(self.possible_agents, game.actions, strict=True)
        }
        # Each player has one more value than actions, which stands for "has not played yet".
        values_per_player = np.add(game.actions, 1)
        self.observation_spaces = {agent: MultiDiscrete(values_per_player) for agent in self.possible_agents}
        self.state_space = MultiDiscrete(values_per_player)
        self.reset()

    def action_space(self, agent: str) -> "Discrete[np.int64]":
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> MultiDiscrete:
        return self.observation_spaces[agent]

    def state(self) -> Ints:
        return np.array(self._last_profile, dtype=np.int64)

    def reset(
        self, seed: int | None = None, options: Mapping[str, object] | None = None
    ) -> tuple[_Observations, _Infos]:
        self.agents = list(self.possible_agents)
        self._rounds_played = 0
        self._last_profile = list(self.game.actions)
        return self._observations(), self._infos()

    def step(self, actions: Mapping[str, int]) -> tuple[_Observations, _Rewards, _Flags, _Flags, _Infos]:
        agents = self.agents
        require(agents, "The last round has been played. Call reset().")
        require(actions.keys() >= set(agents), f"step needs an action for each of {', '.join(agents)}.")
        profile = [actions[agent] for agent in agents]
        rewards = dict(zip(agents, self.game.payoff(profile).tolist(), strict=True))

        self._rounds_played += 1
        self._last_profile = profile
        was_last_round = self._rounds_played == self.rounds
        if was_last_round:
            self.agents = []
        terminations = dict.fromkeys(agents, False)
        truncations = dict.fromkeys(agents, was_last_round)
        return self._observations(), rewards, terminations, truncations, self._infos()

    def render(self) -> str:
        progress = f"round {self._rounds_played} of {self.rounds}"
        if self._rounds_played == 0:
            return progress
        return f"{progress}: {self.state().tolist()}"

    def _observations(self) -> _Observations:
        return {agent: self.state() for agent in self.possible_agents}

    def _infos(self) -> _Infos:
        return {agent: {} for agent in self.possible_agents}
