"""The network of one game, and its file. src/eval/network.rs reads that."""

import struct

import numpy as np
import torch
from samples import INPUT_BYTES, Samples
from torch import Tensor, nn

FIRST, SECOND, OUTPUTS = 128, 32, 8
ACTIVATION_ONE, WEIGHT_ONE, SECOND_ONE = 128, 512, 1024
LARGEST_FIRST_WEIGHT, LARGEST_WEIGHT = 127 / ACTIVATION_ONE, 4.0


class Part(nn.Module):
    """One variant's input rows and output layers."""

    def __init__(self, samples: Samples, shared_rows: nn.Parameter) -> None:
        super().__init__()
        self.used = samples.used
        self.inputs = torch.from_numpy(np.flatnonzero(samples.used))
        self.shared_rows = shared_rows
        self.own_rows = nn.Parameter(torch.zeros(len(self.inputs), FIRST))
        self.biases = nn.Parameter(torch.full((FIRST,), 0.2))
        self.second = nn.Linear(FIRST, SECOND)
        self.output = nn.Linear(SECOND, OUTPUTS)

    def rows(self) -> Tensor:
        rows = self.shared_rows.index_select(0, self.inputs) + self.own_rows
        return rows.clamp(-LARGEST_FIRST_WEIGHT, LARGEST_FIRST_WEIGHT)

    def forward(self, inputs: Tensor, view: Tensor) -> Tensor:
        first = nn.functional.hardtanh(torch.addmm(self.biases, inputs, self.rows().index_select(0, view)), 0, 1)
        strengths: Tensor = self.output(nn.functional.hardtanh(self.second(first), 0, 8))
        return strengths

    def to_bytes(self) -> bytes:
        def quantised(numbers: Tensor, one: int, kind: str) -> bytes:
            return bytes((numbers.detach() * one).round().numpy().astype(kind).tobytes())

        second, output = (layer.weight.T.clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT) for layer in (self.second, self.output))
        return b"".join(
            [
                np.packbits(self.used, bitorder="little").tobytes(),
                quantised(self.rows(), ACTIVATION_ONE, "i1"),
                quantised(self.biases, ACTIVATION_ONE, "<i2"),
                quantised(second, WEIGHT_ONE, "<i2"),
                quantised(self.second.bias, ACTIVATION_ONE * WEIGHT_ONE, "<i4"),
                quantised(output, WEIGHT_ONE, "<i2"),
                quantised(self.output.bias, SECOND_ONE * WEIGHT_ONE, "<i4"),
            ]
        )


def new_shared_rows() -> nn.Parameter:
    """Variants on one board learn faster with a common part in their rows. The file has the sums."""
    return nn.Parameter(0.05 * torch.randn(8 * INPUT_BYTES, FIRST))


def network_file(parts: dict[str, Part]) -> bytes:
    blocks = [block for name, part in parts.items() for block in (name.encode(), part.to_bytes())]
    return b"".join(struct.pack("<I", len(block)) + block for block in blocks)
