"""The network of one game, and its file. src/eval/network.rs reads that."""

import struct

import numpy as np
import torch
from samples import INPUT_BYTES, Batch, Samples
from torch import Tensor, nn

FIRST, SECOND, OUTPUTS = 128, 32, 8
ACTIVATION_ONE, WEIGHT_ONE, SECOND_ONE = 128, 512, 1024
LARGEST_FIRST_WEIGHT, LARGEST_WEIGHT = 127 / ACTIVATION_ONE, 4.0


def quantised(numbers: Tensor, one: int, kind: str) -> bytes:
    return bytes((numbers.detach() * one).round().numpy().astype(kind).tobytes())


class Head(nn.Module):
    """The output layers for one place of the searching side."""

    def __init__(self) -> None:
        super().__init__()
        self.second = nn.Linear(FIRST, SECOND)
        self.output = nn.Linear(SECOND, OUTPUTS)

    def forward(self, first: Tensor) -> Tensor:
        strengths: Tensor = self.output(nn.functional.hardtanh(self.second(first), 0, 8))
        return strengths

    def to_bytes(self) -> bytes:
        second, output = (layer.weight.T.clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT) for layer in (self.second, self.output))
        return b"".join(
            [
                quantised(second, WEIGHT_ONE, "<i2"),
                quantised(self.second.bias, ACTIVATION_ONE * WEIGHT_ONE, "<i4"),
                quantised(output, WEIGHT_ONE, "<i2"),
                quantised(self.output.bias, SECOND_ONE * WEIGHT_ONE, "<i4"),
            ]
        )


class Part(nn.Module):
    """One variant's input rows and output layers."""

    def __init__(self, samples: Samples, shared_rows: nn.Parameter, heads: int) -> None:
        super().__init__()
        self.used = samples.used
        self.inputs = torch.from_numpy(np.flatnonzero(samples.used))
        self.shared_rows = shared_rows
        self.own_rows = nn.Parameter(torch.zeros(len(self.inputs), FIRST))
        self.biases = nn.Parameter(torch.full((FIRST,), 0.2))
        self.heads = nn.ModuleList(Head() for _ in range(heads))

    def rows(self) -> Tensor:
        rows = self.shared_rows.index_select(0, self.inputs) + self.own_rows
        return rows.clamp(-LARGEST_FIRST_WEIGHT, LARGEST_FIRST_WEIGHT)

    def forward(self, batch: Batch) -> Tensor:
        sums = torch.addmm(self.biases, batch.inputs, self.rows().index_select(0, batch.view))
        firsts = nn.functional.hardtanh(sums, 0, 1).split(batch.rows_by_head)
        return torch.cat([head(first) for head, first in zip(self.heads, firsts, strict=False)])

    def to_bytes(self) -> bytes:
        return b"".join(
            [
                np.packbits(self.used, bitorder="little").tobytes(),
                quantised(self.rows(), ACTIVATION_ONE, "i1"),
                quantised(self.biases, ACTIVATION_ONE, "<i2"),
                *(head.to_bytes() for head in self.heads if isinstance(head, Head)),
            ]
        )


def new_shared_rows() -> nn.Parameter:
    """Variants on one board learn faster with a common part in their rows. The file has the sums."""
    return nn.Parameter(0.05 * torch.randn(8 * INPUT_BYTES, FIRST))


def network_file(parts: dict[str, bytes]) -> bytes:
    blocks = [block for name, part in parts.items() for block in (name.encode(), part)]
    return b"".join(struct.pack("<I", len(block)) + block for block in blocks)


def parts_of(file: bytes) -> dict[str, bytes]:
    blocks = []
    while file:
        (length,) = struct.unpack_from("<I", file)
        blocks.append(file[4 : 4 + length])
        file = file[4 + length :]
    return {name.decode(): part for name, part in zip(blocks[::2], blocks[1::2], strict=True)}
