"""What the tests share."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

import nebuta

ROOT = Path(__file__).parents[2]
OWN = Path(__file__).with_name("own.toml")
VARIANTS = nebuta.variant_names(OWN)
# Player 1 wins with a1i9, and loses after a1b2 i9b2.
ROOKS = "Ra1/Pe1,Ri9 1 13,13"


def random_game(variant: str, seed: int = 0) -> Iterator[nebuta.Game]:
    """One game, after each of its actions."""
    game, dice = nebuta.Game(variant, variants=OWN), random.Random(seed)
    while not game.is_over():
        game.play(dice.choice(game.legal_actions()))
        yield game


def blocks(page: str, language: str) -> list[str]:
    return re.findall(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
