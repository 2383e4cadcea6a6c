import copy
import io
import pickle

import pytest
from common import OWN, ROOKS, VARIANTS, random_game

from nebuta import Error, Game, read_pgn

STUDY = """[Event "Café"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "Ada"]
[Black "?"]
[Result "1-0"]
[Variant "haneto"]
[Termination "time forfeit"]

{Hi} 1. c1c2 $1 {[%clk 0:01:00] prep} (1. b1b2 {slow}) 1... a3b3 {usual} 1-0

"""
FILE = STUDY + '[White "Bo"]\n1. c1c3 *\n\n' + STUDY


def moves(game):
    return " ".join(game.to_pgn().split("\n\n")[1].split())


@pytest.mark.parametrize(
    "carry", [lambda game: game, copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_nothing_is_lost_on_the_way_through(carry):
    game = carry(Game.from_pgn(STUDY))
    assert (game.turns, game.result, game.comment) == (["c1c2", "a3b3"], "none", "Hi")
    assert game.tags == {"Event": "Café", "White": "Ada", "Termination": "time forfeit", "Result": "1-0"}
    assert game.annotated_turns()[1] == {"turn": "a3b3", "comment": "usual"}
    assert game.to_pgn() == STUDY


def test_a_copy_has_tags_and_annotations_of_its_own():
    game = Game.from_pgn(STUDY)
    other = game.copy()
    other.tags["White"], other.annotated_turns()[0]["variations"][0][0]["comment"] = "Bo", "quick"
    assert game.to_pgn() == STUDY
    assert other.to_pgn() == STUDY.replace("Ada", "Bo").replace("slow", "quick")


def test_a_line_that_is_left_becomes_a_variation_and_its_result_goes():
    game = Game.from_pgn(STUDY)
    game.undo(2)
    assert moves(game) == "{Hi} *"
    assert "Termination" not in game.to_pgn()
    game.play("b1b2")
    assert moves(game) == "{Hi} 1. b1b2 {slow} (1. c1c2 $1 {[%clk 0:01:00] prep} 1... a3b3 {usual}) *"
    game.tags["Result"] = "0-1"
    assert moves(game).endswith(") 0-1")
    game.undo()
    game.play("c1c2 a3b3")
    game.tags["Result"] = "1-0"
    assert game.to_pgn() == STUDY


def test_an_open_turn_keeps_its_comment_when_it_goes_on():
    game = Game.from_pgn("1. c1c2 a3b3 2. b1d3 {a jump}")
    game.play("c2b5")
    assert moves(game) == "1. c1c2 a3b3 2. b1d3,c2b5 {a jump} *"
    game.undo_action()
    assert moves(game) == "1. c1c2 a3b3 2. b1d3 (2. b1d3,c2b5 {a jump}) *"
    game.play("c2b5")
    assert moves(game) == "1. c1c2 a3b3 2. b1d3,c2b5 {a jump} *"


def test_writing_a_game_does_not_make_variations_of_what_is_taken_back():
    game = Game()
    game.play("c1c2")
    game.to_pgn()
    game.undo()
    game.play("b1b2")
    assert moves(game) == "1. b1b2 *"


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_game_of_any_variant_opens_without_its_file(variant):
    *_, game = random_game(variant)
    again = Game.from_pgn(game.to_pgn())
    assert (again, again.turns, again.result) == (game, game.turns, game.result)
    assert again.to_pgn() == game.to_pgn()


def test_a_game_without_a_variant_is_in_the_one_given():
    assert Game.from_pgn(f'[FEN "{ROOKS}"]\n1. a1i9', "hexachess").tags == {"Result": "1-0"}
    assert Game.from_pgn('[White "x"] *', "uneven", variants=OWN) == Game("uneven", variants=OWN)


def test_refusals_name_their_cause():
    for text, code in [("", "no-game"), ("1. c1c3", "bad-game"), ('[Variant "chess"]', "bad-game")]:
        with pytest.raises(Error, match=code):
            Game.from_pgn(text)
    game = Game.from_pgn(STUDY)
    game.annotated_turns()[0]["variations"].append([{"turn": "c1c3"}])
    with pytest.raises(Error, match="bad-game: the turn 'c1c3'"):
        game.to_pgn()


def test_a_file_is_read_in_any_form_and_a_bad_game_costs_only_itself(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_bytes(FILE.replace("\n", "\r\n").encode("utf-16"))
    for file in [path, str(path), io.StringIO(FILE), io.BytesIO(FILE.encode())]:
        with pytest.warns(UserWarning, match="game 2, line 14: 'c1c3'"):
            assert [game.to_pgn() for game in read_pgn(file)] == [STUDY, STUDY]
    errors = []
    assert len(list(read_pgn(path, on_error=errors.append))) == 2
    assert [error.code for error in errors] == ["bad-game"]


def test_a_file_is_read_only_as_far_as_is_needed_and_its_own_errors_come_through():
    file = io.BytesIO(STUDY.encode() * 1000)
    games = read_pgn(file)
    next(games)
    assert file.tell() < 10_000
    file.close()
    with pytest.raises(ValueError, match="closed file"):
        list(games)
