"""Games as numbers, for learning."""

from __future__ import annotations

import operator
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from nebuta._error import Error
from nebuta._game import Game, Path
from nebuta._native import Batch, Encoder


class Encoding:
    """The action numbers, observation planes and rewards of a variant: one by name, or that of a game.

    With n cells, the action from the cell at place i of `cells` to that at j is i * n + j, a drop on i is
    i * n + i, `done` is n * n and `pass` is n * n + 1.
    """

    cells: tuple[str, ...]
    """The cells, by rank and then file."""
    actions: tuple[str, ...]
    """Each number's action."""
    planes: tuple[str, ...]
    """Each plane's name."""
    shape: tuple[int, int, int]
    """An observation's planes, ranks and files."""
    high: NDArray[np.uint8]
    """The greatest value of each entry of an observation. The least is 0."""
    sides: tuple[int, ...]
    """Each player's side, from 1."""

    def __init__(self, variant: str | Game = "haneto", *, variants: Path | None = None) -> None:
        self._game = variant.copy() if isinstance(variant, Game) else Game(variant, variants=variants)
        self._encoder = Encoder(self._game._variant)
        board = self._game.board()
        self.cells = tuple(cell["name"] for cell in board["cells"])
        self.actions = tuple(self._encoder.actions)
        self._numbers = {action: number for number, action in enumerate(self.actions)}
        self.planes, highs = zip(*self._encoder.legend, strict=True)
        self.shape = len(self.planes), self._encoder.width, self._encoder.width
        self.high = np.broadcast_to(np.array(highs, np.uint8)[:, None, None], self.shape).copy()
        side_of = {team["player"]: team["side"] for team in board["teams"]}
        self.sides = tuple(side_of[player] for player in sorted(side_of))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._game,)

    def number(self, action: str) -> int:
        """The number of an action as `Game.legal_actions` spells it."""
        if action not in self._numbers:
            raise Error("syntax", f"{action!r} is no single action on this board")
        return self._numbers[action]

    def action(self, number: SupportsIndex) -> str:
        """The action that has this number."""
        if not 0 <= operator.index(number) < len(self.actions):
            raise Error("illegal-move", f"actions are numbered from 0 to {len(self.actions) - 1}, not {number}")
        return self.actions[number]

    def mask(self, game: Game) -> NDArray[np.bool_]:
        """Whether each action is legal."""
        mask: NDArray[np.bool_] = self._batch_of(game).masks()[0]
        return mask

    def observe(self, game: Game, player: int | None = None) -> NDArray[np.uint8]:
        """The position as `player` sees it; by default as the mover does."""
        if player is not None and player not in range(1, len(self.sides) + 1):
            raise Error("bad-option", f"{self._game.variant} has no player {player}")
        observation: NDArray[np.uint8] = self._batch_of(game).observations(player and player - 1)[0]
        return observation

    def rewards(self, winner: int | None) -> list[float]:
        """The rewards for this `Game.winner`, by player: 1 for that side, -1 / (sides - 1) for the others."""
        loss = -1 / (max(self.sides) - 1)
        return [0.0 if winner is None else 1.0 if side == winner else loss for side in self.sides]

    def _batch_of(self, game: Game) -> Batch:
        if game._variant != self._game._variant:
            raise Error("bad-position", f"the game has other rules than {self._game.variant}")
        return Batch(self._encoder, [game])
