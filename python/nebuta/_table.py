"""Exact values of two-player Haneto."""

from __future__ import annotations

import os
from typing import Any, Literal, NamedTuple

from nebuta import _native
from nebuta._game import Game, Path


class Value(NamedTuple):
    """How a game ends for the player to move. `turns` counts both players' turns to the end, and a draw has None."""

    outcome: Literal["win", "loss", "draw"]
    turns: int | None


class Table:
    """The built-in table of `haneto`, or a file that `nebuta solve` wrote.

    It refuses a game of other rules. A pickle has only its path.
    """

    def __init__(self, path: Path | None = None) -> None:
        self._table, self._path = _native.Table(path), None if path is None else os.path.abspath(path)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._path,)

    def value(self, game: Game) -> Value | None:
        """The value of the present position under the draw rules.

        It is None if the table lacks the position, or cannot tell whether a draw comes before the win.
        """
        fields = self._table.value(game)
        return Value(*fields) if fields else None

    def action_values(self, game: Game) -> dict[str, Value]:
        """The mover's value after each legal action whose value is known, with the best rest of the turn."""
        return {action: Value(*fields) for action, fields in self._table.action_values(game)}
