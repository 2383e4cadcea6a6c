"""The positions of one variant from self-play, in batches under the board's twelve symmetries."""

from dataclasses import dataclass

import numpy as np
import torch
from games import Game, Variant
from numpy.typing import NDArray

INPUT_BYTES = 24 * 8
TERMS = 8


def symmetries(game: Game, variant: Variant) -> NDArray[np.int64]:
    """For each turn and reflection of the board, where every input goes."""
    reach = variant.board_side - 1
    span = range(-reach, reach + 1)
    cells = [(file, rank) for file in span for rank in span if abs(file - rank) <= reach]

    def bits(points: list[tuple[int, int]]) -> list[int]:
        indices = [game.stride * (rank + reach) + file + reach for file, rank in points]
        return [plane * game.plane_bits + index for plane in range(game.planes) for index in indices]

    maps = np.tile(np.arange(8 * INPUT_BYTES), (12, 1))
    images = cells
    for turn in range(6):
        maps[2 * turn, bits(cells)] = bits(images)
        maps[2 * turn + 1, bits(cells)] = bits([(rank, file) for file, rank in images])
        images = [(file - rank, file) for file, rank in images]
    return maps


@dataclass(frozen=True)
class Batch:
    """The rows are in the order of their heads."""

    inputs: torch.Tensor
    # The order of the network's rows that turns the board.
    view: torch.Tensor
    rows_by_head: list[int]
    terms: torch.Tensor
    shares: torch.Tensor


class Samples:
    def __init__(self, game: Game, variant: Variant, first_rows: bytes) -> None:
        sides = variant.sides
        self.row = np.dtype(
            [("inputs", "u1", INPUT_BYTES), ("head", "u1"), ("terms", "u1", (sides, TERMS)), ("shares", "<f4", sides)]
        )
        self.rows = np.frombuffer(first_rows, self.row)
        maps = symmetries(game, variant)
        seen = np.unpackbits(np.bitwise_or.reduce(self.rows["inputs"]), bitorder="little")
        # The network has rows only for these inputs.
        self.used = seen[maps].any(axis=0)
        places = np.cumsum(self.used) - 1
        self.views = torch.from_numpy(places[maps[:, self.used]])
        self.packed = self.pack(self.rows["inputs"])
        self.random = np.random.default_rng(0)

    def pack(self, inputs: NDArray[np.uint8]) -> NDArray[np.uint8]:
        return np.packbits(np.unpackbits(inputs, axis=1, bitorder="little")[:, self.used], axis=1)

    def add(self, new_rows: bytes, kept: float) -> None:
        """Keeps only the latest part of the old rows, because their players were weaker."""
        rows, dropped = np.frombuffer(new_rows, self.row), int(len(self.rows) * (1 - kept))
        self.rows = np.concatenate([self.rows[dropped:], rows])
        self.packed = np.concatenate([self.packed[dropped:], self.pack(rows["inputs"])])

    def batch(self, size: int, newest: int = 0) -> Batch:
        """From the `newest` rows, if that is given."""
        chosen = len(self.rows) - 1 - self.random.integers(newest or len(self.rows), size=size)
        heads = self.rows["head"][chosen]
        chosen = chosen[np.argsort(heads, kind="stable")]
        return Batch(
            inputs=torch.from_numpy(np.unpackbits(self.packed[chosen], axis=1, count=self.views.shape[1])).float(),
            view=self.views[int(self.random.integers(len(self.views)))],
            rows_by_head=np.bincount(heads).tolist(),
            terms=torch.from_numpy(self.rows["terms"][chosen]).float(),
            shares=torch.from_numpy(self.rows["shares"][chosen]),
        )
