"""Each example plays a whole game, and a second engine referees the turns that it prints."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from nebuta_client import Engine

EXAMPLES = Path(__file__).parents[2] / "examples"
PYTHON_CHESS = [sys.executable, EXAMPLES / "python/with_python_chess.py"]
NODE_UCI = ["node", EXAMPLES / "node/with_node_uci.cjs"]


def output_of(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, timeout=120).stdout


def referee(variant, turns):
    """The turns in standard notation, once they have proved to be a whole game."""
    with Engine() as engine:
        engine.new_game(variant)
        statuses = [engine.move(turn) for turn in turns]
    assert [status.phase for status in statuses] == ["move"] * (len(turns) - 1) + ["over"]
    return [status.last for status in statuses]


@pytest.mark.parametrize(
    ("client", "opening"),
    [(PYTHON_CHESS, "c1c2 a3b3 b1d3,c2b5 a2a3 @b1"), (NODE_UCI, "c1c2 a3b3 b1d3c2b5 a2a3 dropb1")],
    ids=["python-chess", "node-uci"],
)
def test_a_game_of_haneto_with_a_drop_and_a_relocation(client, opening):
    turns = referee("haneto", output_of(*client, "haneto", *opening.split()).split())
    assert {"b1d3,c2b5", "@b1"} <= set(turns)


@pytest.mark.parametrize("client", [PYTHON_CHESS, NODE_UCI], ids=["python-chess", "node-uci"])
def test_a_game_of_hexachess(client):
    turns = output_of(*client, "hexachess").split()
    assert referee("hexachess", turns) == turns


def test_the_first_game_ends_in_a_result():
    last_line = output_of(sys.executable, EXAMPLES / "python/first_game.py").splitlines()[-1]
    assert re.fullmatch(r"result: (p[12]win by centre|draw by (repetition|quiet))", last_line)
