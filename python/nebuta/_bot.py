"""A function that chooses turns."""

from collections.abc import Callable

from nebuta._error import Error
from nebuta._game import Game

Bot = Callable[[Game], str]
"""A function from a game to a turn. It gets a copy, and is asked again if it leaves the turn open."""


def finish_turn(bot: Bot, game: Game) -> list[str]:
    """Has `bot` play the rest of the turn in `game`, and gives its actions."""
    actions: list[str] = []
    while not actions or (game.is_mid_turn() and not game._has_ended()):
        choice = bot(game.copy())
        if not isinstance(choice, str):
            raise TypeError(f"a bot must return a turn such as 'b1b2', not {choice!r}")
        if not (played := game._act_until_full(choice)):
            raise Error("syntax", "the bot returned no action")
        actions += played
    return actions
