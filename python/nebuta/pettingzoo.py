"""The games as PettingZoo environments: `nebuta.pettingzoo.env(variant)`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from nebuta._bot import Bot
from nebuta._env_config import EnvConfig, Fens, seeded_rng
from nebuta._error import Error
from nebuta._game import Path
from nebuta._old_pickles import renamed

__all__ = ["Env", "env"]

_RENDER_MODES = "human", "ansi", "svg"


class Env(AECEnv):
    """The environment behind `env`. It has the `game` in play and its `encoding`."""

    # Stored pickles may lack it.
    _bot_seed = 0

    def __init__(self, config: EnvConfig, render_mode: str | None) -> None:
        super().__init__()
        self.metadata = {"name": "nebuta_v0", "render_modes": list(_RENDER_MODES), "is_parallelizable": False}
        if render_mode not in (None, *_RENDER_MODES):
            raise Error("bad-option", f"render_mode is 'human', 'ansi' or 'svg', not {render_mode!r}")
        self.render_mode = render_mode
        self.encoding = config.encoding
        self.game = config.starts[0].copy()
        self._config = config
        self._rng = seeded_rng(None)
        self._players = {f"player_{player}": player for player in config.agents}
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

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(renamed(state))

    def observation_space(self, agent: str) -> spaces.Dict:
        """The `observation` planes and the `action_mask`."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The variant's action numbers."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a game, and lets bots play until it is an agent's turn."""
        if seed is not None:
            self._rng = seeded_rng(seed)
        self.game, self._bot_seed = self._config.begin(self._rng)
        self.agents = list(self._players)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = f"player_{self.game.player}"
        self._show()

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
        if self.game.player in self._config.bots:
            raise RuntimeError("a bot is to move, after its exception: call reset()")
        if action is None:
            raise Error("illegal-move", f"{self.agent_selection} is to move, and needs an action")
        self.game.play(self.encoding.action(action))
        self._config.let_bots_play(self.game, self._bot_seed)
        self._show()
        if not self.game._has_ended():
            self.agent_selection = f"player_{self.game.player}"
            return
        rewards = self.encoding.rewards(self.game.winner)
        self.rewards = {agent: rewards[player - 1] for agent, player in self._players.items()}
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, self.game.is_over())
        self.truncations = dict.fromkeys(self.agents, not self.game.is_over())

    def render(self) -> str | None:
        """Gives the FEN under "ansi" and a picture under "svg", and prints the board under "human"."""
        self._show()
        return self.game.fen if self.render_mode == "ansi" else self.game.svg() if self.render_mode == "svg" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _show(self) -> None:
        if self.render_mode == "human":
            print(*self.game._diagram(), self.game.fen, sep="\n")


def env(
    variant: str = "haneto",
    *,
    variants: Path | None = None,
    fens: Fens | None = None,
    bots: Mapping[int, Bot] | None = None,
    render_mode: str | None = None,
) -> AECEnv:
    """An environment in which one step is one action. `variants`, `fens` and `bots` are as for `VectorEnv`.

    Its agents are "player_1" and so on, but for those that bots play.
    """
    return OrderEnforcingWrapper(Env(EnvConfig(variant, variants, fens, bots), render_mode))
