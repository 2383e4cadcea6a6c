"""Many games that step together."""

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nebuta._bot import Bot, choose_turn
from nebuta._encoding import Encoding
from nebuta._error import Error
from nebuta._game import Game, Path
from nebuta._native import Batch
from nebuta._setting import TRIES, Setting, no_game_for_agents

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
        seed: int = 0,
        *,
        variants: Path | None = None,
        fens: Iterable[str] | None = None,
        bots: Mapping[int, Bot] | None = None,
    ) -> None:
        if n < 1:
            raise Error("bad-option", f"n must be 1 or more, not {n}")
        self._setting = Setting(variant, variants, fens, bots)
        self.n, self.encoding = n, self._setting.encoding
        starts = self._setting.starts
        self._batch = Batch(starts[0]._variant, starts, n, seed)
        # By the endings of `Batch.step`.
        winners = None, None, *range(1, max(self.encoding.sides) + 1)
        self._rewards = np.array([self.encoding.rewards(winner) for winner in winners], np.float32)
        self._bots_are_due = bool(self._setting.bots)

    @property
    def players(self) -> NDArray[np.int64]:
        """The player to move in each game, from 1. The same player may act several times running."""
        return np.frombuffer(self._batch.players(), np.uint8).astype(np.int64)

    def game(self, index: int) -> Game:
        """A copy of one of the games, from 0, with its history."""
        history = self._batch.history(range(self.n)[index])
        assert history
        game = self._setting.starts[history[0]].copy()
        game.play(history[1])
        return game

    def reset(self, seed: int | None = None) -> tuple[Observations, Flags]:
        """Starts every game again, and returns `observations, masks`. A `seed` repeats starts and samples."""
        self._batch.reset(seed)
        if self._setting.bots:
            self._let_bots_play(np.ones(self.n, np.uint8))
        return self._look()

    def sample(self) -> NDArray[np.int64]:
        """A random legal action for each game."""
        return np.frombuffer(self._batch.sample(), np.int64)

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
        endings = np.frombuffer(self._batch.step(0, numbers.astype(np.int64, copy=False).tobytes()), np.uint8)
        if self._setting.bots:
            endings = self._let_bots_play(endings.copy())
        return *self._look(), self._rewards.take(endings, axis=0), endings.astype(np.bool_)

    def _look(self) -> tuple[Observations, Flags]:
        both = self._batch.look()
        observations = np.ndarray((self.n, *self.encoding.shape), np.uint8, both)
        return observations, np.ndarray((self.n, len(self.encoding.actions)), np.bool_, both, observations.size)

    def _let_bots_play(self, endings: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """Plays until no bot is to move, and adds the endings of the games that had none."""
        self._bots_are_due = True
        bots = self._setting.bots
        for index in np.flatnonzero(np.isin(self.players, list(bots))).tolist():
            ended = 0
            while (game := self.game(index)).player in bots:
                for action in choose_turn(bots[game.player], game):
                    if ending := self._batch.step(index, np.int64(self.encoding.number(action)).tobytes())[0]:
                        endings[index] = endings[index] or ending
                        ended += 1
                        break
                if ended > TRIES:
                    raise no_game_for_agents()
        self._bots_are_due = False
        return endings
