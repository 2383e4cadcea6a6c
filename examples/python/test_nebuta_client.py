"""Tests as a harness would write them. Run them with `pytest`."""

import pytest
from nebuta_client import Engine, EngineError


@pytest.fixture
def engine():
    with Engine() as engine:
        yield engine


def test_a_jump_opens_a_relocation(engine):
    status = engine.move("c1c2 a3b3 b1d3")
    assert (status.player, status.phase) == (1, "relocate")
    assert {"c2b5", "done"} <= set(status.legal)

    status = engine.move("c2b5")
    assert (status.player, status.phase, status.last) == (2, "move", "b1d3,c2b5")
    assert status.fen == "Md3,Mb5/Ma2,Mb3/Me7,Mf7/Mg5,Mg6 2 - 3 3"


def test_an_illegal_move_is_refused_and_changes_nothing(engine):
    with pytest.raises(EngineError) as refusal:
        engine.move("b1b2 e2e4")
    assert refusal.value.code == "illegal-move"
    assert engine.move("b1b2").player == 2


def test_a_refused_search_leaves_no_reply_behind(engine):
    legal = engine.new_game("haneto").legal
    with pytest.raises(EngineError) as refusal:
        engine.best_turn("depth deep")
    assert refusal.value.code == "syntax"
    assert engine.best_turn("depth 1") in legal


@pytest.mark.parametrize("variant", ["haneto", "haneto2v2", "hexachess3"])
def test_a_game_is_played_to_its_end(engine, variant):
    status = engine.new_game(variant)
    while turn := engine.best_turn("nodes 500"):
        assert turn.split(",")[0] in status.legal
        status = engine.move(turn)
    assert (status.phase, status.legal) == ("over", [])
    assert status.result != "none"


def test_the_board_places_every_piece_of_the_fen(engine):
    teams = engine.new_game("hexachess").fen.split()[0].split("/")
    board = engine.board()
    assert len(teams) == len(board["teams"])
    cells = {cell["name"] for cell in board["cells"]}
    assert {piece[1:] for team in teams for piece in team.split(",")} <= cells
