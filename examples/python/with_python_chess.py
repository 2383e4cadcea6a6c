"""Plays a game through python-chess (`pip install chess`) and prints its turns.

Usage: python with_python_chess.py VARIANT [OPENING_TURN...]
"""

import os
import re
import sys
from dataclasses import dataclass

import chess
import chess.engine

# python-chess ends a `pv` at the first word that does not match this.
ACTION = r"(?:[a-k]\d+[a-k]\d+|@[a-k]\d+|done|pass)"
chess.engine.UCI_REGEX = re.compile(rf"{ACTION}(?:,{ACTION})*\Z")


@dataclass
class TextMove(chess.Move):
    """A whole turn, as the engine writes it."""

    from_square: chess.Square = chess.A1
    to_square: chess.Square = chess.A1
    text: str = ""

    def uci(self) -> str:
        return self.text

    def __bool__(self) -> bool:
        # python-chess sends no history if a move in it is false.
        return True


class TextBoard(chess.Board):
    """The turns played since the start position. It knows no rules: the engine judges them."""

    def parse_uci(self, uci: str) -> TextMove:
        return TextMove(text=uci)

    def push(self, move: chess.Move) -> None:
        # A null move keeps `turn`, `pop` and `root` working.
        super().push(chess.Move.null())
        self.move_stack[-1] = move


def open_engine(variant: str) -> chess.engine.SimpleEngine:
    engine = chess.engine.SimpleEngine.popen_uci(os.environ.get("NEBUTA", "nebuta"))
    try:
        engine.configure({"Variant": variant})
    except chess.engine.EngineError:
        engine.quit()
        raise
    return engine


def main(variant: str, *opening: str) -> None:
    board = TextBoard()
    for turn in opening:
        board.push_uci(turn)
    with open_engine(variant) as engine:
        while move := engine.play(board, chess.engine.Limit(nodes=2000)).move:
            board.push(move)
    print(*board.move_stack)


if __name__ == "__main__":
    main(*sys.argv[1:] or ["haneto"])
