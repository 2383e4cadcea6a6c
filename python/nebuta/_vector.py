"""Many games that step together."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nebuta._bot import Bot
from nebuta._encoding import Encoding
from nebuta._env_config import EnvConfig, Fens, seeded_rng
from nebuta._error import Error
from nebuta._game import Game, Path
from nebuta._native import Batch, State
from nebuta._old_pickles import renamed

Observations = NDArray[np.uint8]
Flags = NDArray[np.bool_]


class VectorEnv:
    """`n` games of `variant`, in which one step is one action in each. A finished game starts again at once.

    Each game starts from one of `fens`, chosen by `seed`, or else from the variant's start. `bots` maps players,
    from 1, to functions that play for them between steps. Every array that it returns is new.
    """

    n: int
    """The number of games."""
    encoding: Encoding
    """The action numbers and the planes."""

    def __init__(
        self,
        variant: str,
        n: int,
        seed: int | None = 0,
        *,
        variants: Path | None = None,
        fens: Fens | None = None,
        bots: Mapping[int, Bot] | None = None,
    ) -> None:
        if n < 1:
            raise Error("bad-option", f"n must be 1 or more, not {n}")
        self._config = EnvConfig(variant, variants, fens, bots)
        self.n, self.encoding = n, self._config.encoding
        # If a step's arrays would not fit, this raises MemoryError before any game is set up.
        np.empty((n, self.encoding.high.size + len(self.encoding.actions)), np.uint8)
        self._rng = seeded_rng(seed)
        self._games = Batch(self.encoding._encoder, [self._rng.choice(self._config.starts) for _ in range(n)])
        winners = None, *range(1, max(self.encoding.sides) + 1)
        self._rewards = {winner: np.array(self.encoding.rewards(winner), np.float32) for winner in winners}
        self._bot_seeds = [0] * n
        self._ended: dict[int, Game] = {}
        self._bots_are_due = bool(self._config.bots)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_games": [self.game(index) for index in range(self.n)]}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(renamed(state), _games=Batch(state["encoding"]._encoder, state["_games"]))

    @property
    def players(self) -> NDArray[np.int64]:
        """The player to move in each game, from 1. The same player may act several times running."""
        return self._games.players()

    @property
    def final_observations(self) -> Observations:
        """For each game that the last step ended, its last observation; for the others, zeros."""
        observations = np.zeros((self.n, *self.encoding.shape), np.uint8)
        observations[list(self._ended)] = Batch(self.encoding._encoder, list(self._ended.values())).observations()
        return observations

    @property
    def truncated(self) -> Flags:
        """Whether the last step cut a game off for its length. `done` is set for such a game too."""
        truncated = np.zeros(self.n, np.bool_)
        truncated[list(self._ended)] = [not game.is_over() for game in self._ended.values()]
        return truncated

    def game(self, index: int) -> Game:
        """A copy of one of the games, from 0, with its history."""
        return State.__new__(Game, self._games.game(range(self.n)[index]))

    def final_game(self, index: int) -> Game | None:
        """A copy of the game that the last step ended at `index`, or None."""
        game = self._ended.get(range(self.n)[index])
        return game and game.copy()

    def reset(self, seed: int | None = None) -> tuple[Observations, Flags]:
        """Starts every game again, and returns `observations, masks`. A `seed` repeats starts, bots and samples."""
        if seed is not None:
            self._rng = seeded_rng(seed)
        self._ended, self._bots_are_due = {}, bool(self._config.bots)
        for index in range(self.n):
            self._restart(index)
        self._bots_are_due = False
        return self._games.observations(), self._games.masks()

    def sample(self) -> NDArray[np.int64]:
        """A random legal action for each game."""
        return self._games.sample(self._rng.getrandbits(64))

    def step(self, actions: ArrayLike) -> tuple[Observations, Flags, NDArray[np.float32], Flags]:
        """Plays one action in each game, and returns `observations, masks, rewards, done`.

        `rewards` has a column for each player. Where `done` is set they are those of the game that ended, while
        the observation and the mask are the next game's. If an action is illegal it raises, and no game moves.
        """
        if self._bots_are_due:
            raise RuntimeError("a bot is to move, as at the start or after its exception: call reset()")
        numbers = np.asarray(actions)
        if numbers.shape != (self.n,) or numbers.dtype.kind not in "iu":
            raise Error("syntax", f"actions must be {self.n} integers, not {numbers.dtype} of shape {numbers.shape}")
        self._games.play(numbers.astype(np.int64))
        if self._config.bots:
            self._bots_are_due = True
            self._let_bots_play()
        self._ended = {index: self._restart(index) for index in self._games.ended()}
        self._bots_are_due = False
        rewards, done = np.zeros((self.n, len(self.encoding.sides)), np.float32), np.zeros(self.n, np.bool_)
        for index, game in self._ended.items():
            rewards[index], done[index] = self._rewards[game.winner], True
        return self._games.observations(), self._games.masks(), rewards, done

    def _restart(self, index: int) -> Game:
        """Gives the game that was there."""
        game, self._bot_seeds[index] = self._config.begin(self._rng)
        self._games.swap(index, game)
        return game

    def _let_bots_play(self) -> None:
        game = self._config.starts[0].copy()
        for index, seed in enumerate(self._bot_seeds):
            self._games.swap(index, game)
            try:
                self._config.let_bots_play(game, seed)
            finally:
                self._games.swap(index, game)
