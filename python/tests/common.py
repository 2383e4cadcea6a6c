"""What the tests share."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

import nebuta

ROOT = Path(__file__).parents[2]
OWN = Path(__file__).with_name("own.toml")
TABLE = ROOT / "tests/data/stored/6b56cec/crowded.table"
BOARDS = ROOT / "tests/data/small_boards.toml"
VARIANTS = nebuta.variant_names(OWN)
# Player 1 wins with a1i9, and loses after a1b2 i9b2.
ROOKS = "Ra1/Pe1,Ri9 1 13,13"
SHUFFLE = "b1b2 a3b3 b2b1 b3a3 "


def random_game(variant: str, seed: int = 0) -> Iterator[nebuta.Game]:
    """One game, after each of its actions."""
    game, rng = nebuta.Game(variant, variants=OWN), random.Random(seed)
    while not game.is_over():
        game.play(rng.choice(game.legal_actions()))
        yield game


def endless(folder: Path) -> Path:
    """A file of the variant `endless`, which has no draws, so that SHUFFLE can be played again and again."""
    path = folder / "endless.toml"
    path.write_text("[endless]\nbase = 'haneto'\nrepetitions = 0\nquiet_limit = 0\n")
    return path


def blocks(page: str, language: str) -> list[str]:
    return re.findall(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
