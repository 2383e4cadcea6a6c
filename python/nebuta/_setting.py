"""What all environments share: where games start, and which seats bots fill."""

from collections.abc import Iterable, Mapping

from nebuta._bot import Bot
from nebuta._encoding import Encoding
from nebuta._error import Error
from nebuta._game import Game, Path

# A game that bots end before an agent has acted is begun again, so often.
TRIES = 100


def no_game_for_agents() -> Error:
    return Error("game-over", f"the bots ended {TRIES} games in a row before any other player's turn")


class Setting:
    """The checked arguments of an environment."""

    def __init__(
        self, variant: str, variants: Path | None, fens: Iterable[str] | None, bots: Mapping[int, Bot] | None
    ) -> None:
        game = Game(variant, variants=variants)
        self.encoding = Encoding(game)
        fens = [game.fen] if fens is None else fens.splitlines() if isinstance(fens, str) else fens
        starts = (_start(game, place, line) for place, line in enumerate(fens, 1))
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


def _start(game: Game, place: int, line: str) -> Game | None:
    try:
        fen = Game._opening(game._variant, line)
    except Error as error:
        raise Error(error.code, f"position {place}: {error.message}") from None
    return None if fen is None else Game._of(game._variant, fen)
