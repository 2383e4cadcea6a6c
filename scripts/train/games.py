"""What training needs to know of each game. src/eval/ has the other half of these layouts."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Variant:
    name: str
    sides: int
    board_side: int


@dataclass(frozen=True)
class Generation:
    """For each variant: the positions to play, the nodes a search, and the samples to learn from."""

    positions: int
    nodes: int
    samples: int


@dataclass(frozen=True)
class Game:
    variants: list[Variant]
    # The inputs begin with so many sets of cells, each so many bits wide, at stride * rank + file.
    planes: int
    plane_bits: int
    stride: int
    # The general evaluation's terms, and the weights that the first games are played with.
    terms: dict[str, float]
    generations: list[Generation]


GAMES = {
    "haneto": Game(
        variants=[
            Variant("haneto", 2, 4),
            Variant("haneto3", 3, 4),
            Variant("haneto4", 4, 4),
            Variant("haneto5", 5, 4),
            Variant("haneto6", 6, 4),
            Variant("haneto2v2", 2, 4),
            Variant("haneto3v3", 2, 4),
            Variant("haneto2v2v2", 3, 4),
        ],
        planes=16,
        plane_bits=64,
        stride=8,
        terms={
            "centre": 0.6,
            "middle": 0.25,
            "rim": 0.15,
            "beside_a_hole": 0.05,
            "filled_while_leading": 0.2,
            "to_move": 0.1,
            "can_bring_in": 0.2,
            "can_be_thrown_out": -0.2,
        },
        generations=[Generation(40_000, 100, 400_000)] * 2 + [Generation(60_000, 200, 1_000_000)] * 2,
    ),
    "hexachess": Game(
        variants=[Variant("hexachess", 2, 5), Variant("hexachess3", 3, 6)],
        planes=9,
        plane_bits=128,
        stride=11,
        terms={
            "pips": 0.4,
            "material": 0.1,
            "moves": 0.005,
            "cells_attacked": 0.01,
            "guarded": 0.02,
            "to_move": 0.1,
            "prey_now": 0.25,
            "prey_later": 0.08,
        },
        generations=[Generation(60_000, 300, 1_000_000)] * 2 + [Generation(100_000, 800, 2_000_000)] * 4,
    ),
}
