"""The rules and an engine for Haneto and Hexachess, in process.

>>> game = Game("haneto")
>>> game.play("c1c2 a3b3")
>>> game.play(Engine().search(game, nodes=5000).turn)
>>> game.player
2

The modules `nebuta.pettingzoo` and `nebuta.openspiel` need the extras of those names.
"""

from nebuta._annotations import AnnotatedTurn
from nebuta._bot import Bot
from nebuta._encoding import Encoding
from nebuta._engine import Engine
from nebuta._error import Error
from nebuta._game import Game, variant_names
from nebuta._pgn import read_pgn
from nebuta._results import Best, Line, Review, Score, TurnReview
from nebuta._table import Table, Value
from nebuta._uci import Limits, run_bot
from nebuta._vector import VectorEnv

__all__ = [
    "AnnotatedTurn",
    "Best",
    "Bot",
    "Encoding",
    "Engine",
    "Error",
    "Game",
    "Limits",
    "Line",
    "Review",
    "Score",
    "Table",
    "TurnReview",
    "Value",
    "VectorEnv",
    "read_pgn",
    "run_bot",
    "variant_names",
]
