"""The parts of `chess.engine` that a plain game does not reach."""

import pytest
from chess.engine import Limit
from nebuta_client import Engine
from with_python_chess import TextBoard, open_engine


def test_the_handshake_gives_the_name_and_the_options():
    with open_engine("haneto") as engine:
        assert engine.id["name"].startswith("Nebuta")
        assert {"haneto", "hexachess"} <= set(engine.options["Variant"].var)


@pytest.mark.parametrize("variant", ["haneto", "hexachess", "hexachess3"])
def test_analyse_gives_scored_legal_lines(variant):
    with open_engine(variant) as engine:
        engine.configure({"Hash": 1})
        lines = engine.analyse(TextBoard(), Limit(depth=2), multipv=3)
    assert len({line["pv"][0].uci() for line in lines}) == 3
    with Engine() as referee:
        for line in lines:
            assert line["score"].relative.score() is not None
            turns = [move.uci() for move in line["pv"]]
            referee.new_game(variant)
            assert referee.move(" ".join(turns)).last == turns[-1]


@pytest.mark.parametrize("turn", ["b1d3,c2b5", "b1d3,done", "@c1"])
def test_a_drop_or_a_relocation_is_read_in_a_best_move_and_in_a_line(turn):
    board = TextBoard()
    board.push_uci("c1c2")
    board.push_uci("a3b3")
    only = [board.parse_uci(turn)]
    with open_engine("haneto") as engine:
        assert engine.play(board, Limit(depth=2), root_moves=only).move == only[0]
        assert engine.analyse(board, Limit(depth=2), root_moves=only)["pv"][0] == only[0]


def test_play_goes_on_after_pondering():
    board = TextBoard()
    with open_engine("hexachess") as engine, Engine() as referee:
        referee.new_game("hexachess")
        for _ in range(3):
            played = engine.play(board, Limit(depth=3), ponder=True)
            for move in (played.move, played.ponder):
                assert referee.move(move.uci()).last == move.uci()
                board.push(move)
