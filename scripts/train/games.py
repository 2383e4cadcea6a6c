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
    # If given, the games are against sparring partners, who this often play without looking.
    carelessness: float | None = None


@dataclass(frozen=True)
class Game:
    name: str
    # The inputs begin with so many sets of cells, each so many bits wide, at stride * rank + file.
    planes: int
    plane_bits: int
    stride: int
    # The general evaluation's terms, and the weights that the first games are played with.
    terms: dict[str, float]


@dataclass(frozen=True)
class Course:
    """Variants that are learned together."""

    game: Game
    variants: list[Variant]
    generations: list[Generation]
    # Of the old positions, this part stays when a generation's new ones come.
    kept: float = 0.85


HANETO = Game(
    name="haneto",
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
)
HEXACHESS = Game(
    name="hexachess",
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
)


def sparring(sides: int, carelessness: list[float]) -> Course:
    generations = [Generation(150_000, 1, 2_500_000, often) for often in carelessness]
    return Course(HANETO, [Variant(f"haneto{sides}", sides, 4)], generations, kept=0.92)


EVER_MORE_CAREFUL = [0.4, 0.3, 0.2, 0.1, 0.1] + [0.05] * 5 + [0.03] * 12

COURSES = {
    "haneto": Course(
        HANETO,
        [Variant("haneto", 2, 4), Variant("haneto2v2", 2, 4), Variant("haneto3v3", 2, 4), Variant("haneto2v2v2", 3, 4)],
        [Generation(40_000, 100, 400_000)] * 2 + [Generation(60_000, 200, 1_000_000)] * 2,
    ),
    "hexachess": Course(
        HEXACHESS,
        [Variant("hexachess", 2, 5), Variant("hexachess3", 3, 6)],
        [Generation(60_000, 300, 1_000_000)] * 2 + [Generation(100_000, 800, 2_000_000)] * 4,
    ),
    # With three teams, careful rivals leave too few wins to learn from.
    "haneto3": sparring(3, [0.4] * 4 + [0.25] * 8),
    "haneto4": sparring(4, EVER_MORE_CAREFUL),
    "haneto5": sparring(5, EVER_MORE_CAREFUL),
    "haneto6": sparring(6, EVER_MORE_CAREFUL),
}
