"""What all environments share: where games start, and which seats bots fill."""

import operator
import random
from collections.abc import Iterable, Mapping
from os import PathLike

from nebuta._bot import Bot, finish_turn
from nebuta._encoding import Encoding
from nebuta._error import Error
from nebuta._game import Game, Path
from nebuta._native import Lines, State

# A game that bots end before an agent has acted is begun again, so often.
TRIES = 100

Fens = Iterable[str] | PathLike[str]


def seeded_rng(seed: int | None) -> random.Random:
    return random.Random(None if seed is None else operator.index(seed))


class EnvConfig:
    """The checked arguments of an environment."""

    def __init__(self, variant: str, variants: Path | None, fens: Fens | None, bots: Mapping[int, Bot] | None) -> None:
        game = Game(variant, variants=variants)
        self.encoding = Encoding(game)
        lines = [game.fen] if fens is None else _lines(fens)
        starts = (_start(game, place, line) for place, line in enumerate(lines, 1))
        self.starts = [start for start in starts if start is not None]
        if not self.starts:
            raise Error("bad-position", "fens has no position")
        self.bots = dict(bots or {})
        players = range(1, len(self.encoding.sides) + 1)
        for player, bot in self.bots.items():
            if player not in players:
                raise Error("bad-option", f"{game.variant} has players 1 to {len(players)}, not {player!r}")
            if not callable(bot):
                raise TypeError(f"a bot is a function such as Engine().bot(nodes=1000), not {bot!r}")
        self.agents = [player for player in players if player not in self.bots]
        if not self.agents:
            raise Error("bad-option", "bots fill every seat")

    def begin(self, rng: random.Random) -> tuple[Game, int]:
        """A new game in which an agent is to move, and the seed of its bots."""
        for _ in range(TRIES):
            game, seed = State.__new__(Game, rng.choice(self.starts)), rng.getrandbits(31)
            if not self.bots:
                return game, seed
            self.let_bots_play(game, seed)
            if not game._has_ended():
                return game, seed
        raise Error("game-over", f"the bots ended {TRIES} games in a row before any other player's turn")

    def let_bots_play(self, game: Game, seed: int) -> None:
        """Until an agent is to move, or the game has ended."""
        while game.player in self.bots and not game._has_ended():
            bot = self.bots[game.player]
            finish_turn(bot.with_seed(seed) if hasattr(bot, "with_seed") else bot, game)


def _lines(fens: Fens) -> Iterable[str]:
    if isinstance(fens, PathLike):
        with open(fens, "rb") as file:
            return list(Lines(file))
    return fens.splitlines() if isinstance(fens, str) else fens


def _start(game: Game, place: int, line: str) -> Game | None:
    try:
        fen = Game._opening(game._variant, line)
    except Error as error:
        raise Error(error.code, f"position {place}: {error.message}") from None
    return None if fen is None else Game._of(game._variant, fen)
