"""At a real terminal: `nebuta play`'s colours, completion, history and keys, and `nebuta analyse`'s progress."""

import os
from pathlib import Path

import pexpect
import pytest

START = "position variant haneto fen Mb1,Mc1/Ma2,Ma3/Me7,Mf7/Mg5,Mg6 1 - 0 0 moves"
COLOUR = r"\x1b\[[0-9;]*m"


def play(**variables):
    environment = {"PATH": os.environ["PATH"], "TERM": "xterm-256color", **variables}
    arguments = ["play", "--variant", "haneto", "--human", "all"]
    return pexpect.spawn(os.environ["NEBUTA"], arguments, env=environment, encoding="utf8", timeout=60)


def last_line_and_status(game):
    game.expect(pexpect.EOF)
    game.close()
    return game.before.splitlines()[-1], game.exitstatus


@pytest.mark.parametrize(("variables", "first"), [({}, COLOUR), ({"NO_COLOR": "1"}, "player 1> ")])
def test_it_has_colour_unless_told_not_to(variables, first):
    patterns = [COLOUR, "player 1> "]
    with play(**variables) as game:
        assert patterns[game.expect(patterns)] == first


@pytest.mark.parametrize(("key", "status"), [("d", 0), ("c", 130)])
def test_tab_completes_legal_moves_and_leaving_prints_the_game(key, status):
    with play() as game:
        for prompt, keys in [
            ("player 1> ", "c1\t\t"),
            ("c1c2 +c1d2", "c\t\r"),
            ("player 2> ", "a3b5\r"),
            (r"may go to b3 b4[\s\S]*player 2> ", "\x1b[A\x7f3\r"),
        ]:
            game.expect(prompt)
            game.send(keys)
        game.expect("player 1> ")
        game.sendcontrol(key)
        assert last_line_and_status(game) == (f"{START} c1c2 a3b3", status)


def test_analyse_shows_its_progress(tmp_path: Path) -> None:
    suite = tmp_path / "suite.epd"
    suite.write_text("startpos\nc1c2\n")
    arguments = ["analyse", str(suite), "--movetime", "300"]
    with pexpect.spawn(os.environ["NEBUTA"], arguments, env={"TERM": "xterm"}, encoding="utf8", timeout=60) as analysis:
        for expected in ["line 1 bestmove", "1/2", "line 2 bestmove", pexpect.EOF]:
            analysis.expect(expected)
