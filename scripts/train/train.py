"""Learns one course's weights from nothing: play, fit, and again. scripts/train.sh runs it."""

import math
import subprocess
import sys
from pathlib import Path

import torch
from games import COURSES, Generation, Variant
from network import Part, network_file, new_shared_rows
from samples import Samples
from torch import Tensor, nn

BATCH = 1024
PEAK_RATE = 2e-3


def loss_of(strengths: Tensor, shares: Tensor) -> Tensor:
    return nn.functional.kl_div(strengths[:, : shares.shape[1]].log_softmax(1), shares, reduction="batchmean")


class Trainer:
    def __init__(self, name: str, selfplay: Path, folder: Path) -> None:
        self.course, self.selfplay, self.folder = COURSES[name], selfplay, folder
        self.game, self.file = self.course.game, folder / self.course.game.name
        self.samples: dict[str, Samples] = {}
        self.parts: dict[str, Part] = {}
        self.shared_rows = {variant.board_side: new_shared_rows() for variant in self.course.variants}
        # With two sides, and with more.
        self.general = nn.Parameter(torch.tensor([list(self.game.terms.values())] * 2))

    def save_network(self) -> None:
        self.file.with_suffix(".net").write_bytes(
            network_file({name: part.to_bytes() for name, part in self.parts.items()})
        )

    def save_general(self) -> None:
        weights = zip(self.game.terms, self.general.T.tolist(), strict=True)
        self.file.with_suffix(".txt").write_text(
            "".join(f"{term:22}{two:8.4f}{more:8.4f}\n" for term, (two, more) in weights)
        )

    def play(self, variant: Variant, generation: Generation, seed: int) -> None:
        """Plays with the saved weights. Its games are new to them, so the losses are fair ones."""
        sparring = [] if generation.carelessness is None else [generation.carelessness]
        heads = variant.sides if sparring else 1
        arguments = (self.selfplay, self.folder, variant.name, generation.positions, generation.nodes, seed, *sparring)
        rows = subprocess.run([str(argument) for argument in arguments], check=True, stdout=subprocess.PIPE).stdout
        if variant.name in self.samples:
            self.samples[variant.name].add(rows, self.course.kept)
        else:
            self.samples[variant.name] = Samples(self.game, variant, rows)
            self.parts[variant.name] = Part(self.samples[variant.name], self.shared_rows[variant.board_side], heads)
        with torch.no_grad():
            network, general = self.losses(variant, 8 * BATCH, generation.positions)
        print(
            f"generation {seed} {variant.name:12} loss of the network {network:.4f}, of the terms {general:.4f}",
            flush=True,
        )

    def losses(self, variant: Variant, size: int, newest: int = 0) -> tuple[Tensor, Tensor]:
        batch = self.samples[variant.name].batch(size, newest)
        general = batch.terms @ self.general[int(variant.sides > 2)]
        return loss_of(self.parts[variant.name](batch), batch.shares), loss_of(general, batch.shares)

    def fit(self, generation: Generation) -> None:
        network = nn.ModuleList(self.parts.values()).parameters()
        groups = [{"params": network, "weight_decay": 0.05}, {"params": [self.general], "weight_decay": 0.0}]
        optimiser = torch.optim.AdamW(groups, fused=True)
        steps = generation.samples // BATCH
        for step in range(steps):
            for group in optimiser.param_groups:
                group["lr"] = PEAK_RATE * min(step / 20, (1 + math.cos(math.pi * step / steps)) / 2)
            optimiser.zero_grad()
            torch.autograd.backward([loss for variant in self.course.variants for loss in self.losses(variant, BATCH)])
            optimiser.step()

    def run(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        self.save_general()
        self.save_network()
        for seed, generation in enumerate(self.course.generations):
            for variant in self.course.variants:
                self.play(variant, generation, seed)
            self.fit(generation)
            self.save_network()
        self.save_general()


if __name__ == "__main__":
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    Trainer(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])).run()
