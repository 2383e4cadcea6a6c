"""The games as PettingZoo environments: `nebuta.pettingzoo.env(variant)`."""

from __future__ import annotations

import random
from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from nebuta._bot import Bot, choose_turn
from nebuta._error import Error
from nebuta._game import Path
from nebuta._native import Batch
from nebuta._setting import TRIES, Setting, no_game_for_agents

__all__ = ["Env", "env"]


class Env(AECEnv):
    """The environment behind `env`. It has the `game` in play and its `encoding`."""

    def __init__(self, setting: Setting, render_mode: str | None) -> None:
        super().__init__()
        self.metadata = {"name": "nebuta_v0", "render_modes": ["ansi", "svg"], "is_parallelizable": False}
        if render_mode not in (None, "ansi", "svg"):
            raise Error("bad-option", f"render_mode is 'ansi' or 'svg', not {render_mode!r}")
        self.render_mode = render_mode
        self.encoding = setting.encoding
        self.game = setting.starts[0].copy()
        self._setting = setting
        self._dice = random.Random()
        self._players = {f"player_{player}": player for player in setting.agents}
        self.possible_agents = list(self._players)
        actions = len(self.encoding.actions)
        self.action_spaces: dict[str, spaces.Space[Any]] = {agent: spaces.Discrete(actions) for agent in self._players}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, self.encoding.high, dtype=np.uint8),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self._players
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        """The `observation` planes and the `action_mask`."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The variant's action numbers."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a game, and lets bots play until it is an agent's turn."""
        if seed is not None:
            self._dice.seed(int(seed))
        for _ in range(TRIES):
            self.game, self._length = self._dice.choice(self._setting.starts).copy(), 0
            self._let_bots_play()
            if not self._has_ended():
                break
        else:
            raise no_game_for_agents()
        self.agents = list(self._players)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = f"player_{self.game.player}"

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """The planes as `agent` sees them, and a mask that is empty unless it is to move."""
        player = self._players[agent]
        mask = self.encoding.mask(self.game) & (player == self.game.player)
        return {"observation": self.encoding.observe(self.game, player), "action_mask": mask.astype(np.int8)}

    def step(self, action: SupportsIndex | None) -> None:
        """Plays one action. An illegal one raises `nebuta.Error` and changes nothing."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if self.game.player in self._setting.bots:
            raise RuntimeError("a bot is to move, after its exception: call reset()")
        if action is None:
            raise Error("illegal-move", f"{self.agent_selection} is to move, and needs an action")
        self._play(self.encoding.action(action))
        self._let_bots_play()
        if not self._has_ended():
            self.agent_selection = f"player_{self.game.player}"
            return
        rewards = self.encoding.rewards(self.game.winner)
        self.rewards = {agent: rewards[player - 1] for agent, player in self._players.items()}
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, self.game.is_over())
        self.truncations = dict.fromkeys(self.agents, not self.game.is_over())

    def render(self) -> str | None:
        """The FEN under "ansi", and a picture under "svg"."""
        return self.render_mode and (self.game.svg() if self.render_mode == "svg" else self.game.fen)

    def close(self) -> None:
        """There is nothing to release."""

    def _has_ended(self) -> bool:
        return self.game.is_over() or self._length == Batch.MAX_ACTIONS

    def _play(self, action: str) -> None:
        self.game.play(action)
        self._length += 1

    def _let_bots_play(self) -> None:
        while not self._has_ended() and (bot := self._setting.bots.get(self.game.player)):
            for action in choose_turn(bot, self.game)[: Batch.MAX_ACTIONS - self._length]:
                self._play(action)


def env(
    variant: str = "haneto",
    *,
    variants: Path | None = None,
    fens: Iterable[str] | None = None,
    bots: Mapping[int, Bot] | None = None,
    render_mode: str | None = None,
) -> AECEnv:
    """An environment in which one step is one action. `variants`, `fens` and `bots` are as for `VectorEnv`.

    Its agents are "player_1" and so on, but for those that bots play.
    """
    return OrderEnforcingWrapper(Env(Setting(variant, variants, fens, bots), render_mode))
