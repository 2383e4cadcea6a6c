import _thread
import collections
import copy
import itertools
import json
import os
import pickle
import random
import signal
import subprocess
from xml.etree import ElementTree

import pytest
from common import OWN, ROOKS, VARIANTS, random_game

import nebuta
from nebuta import Game


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_game_has_the_protocols_values(variant):
    commands, expected = [f"newgame {variant}"], []
    for game in random_game(variant):
        commands.append(f"move {game.turns[-1].split(',')[-1]}")
        expected.append([game.fen, game.player, game.side, game.result, game.reason, game.legal_actions()])
    script = "\n".join([*commands, "query game", "query board"])
    output = subprocess.check_output([os.environ["NEBUTA"], "--json", "--variants", OWN], input=script, text=True)
    _, *statuses, saved, board = map(json.loads, output.splitlines())
    keys = "fen", "player", "side", "result", "reason", "legal"
    assert [[status[key] for key in keys] for status in statuses] == expected
    assert (saved["value"], board["value"]) == (str(game), game.board())


def test_turns_and_actions_are_taken_back():
    game = Game()
    game.play("c1c2 a3b3 b1d3")
    assert (game.is_mid_turn(), game.turns, game.pieces()["d3"]) == (True, ["c1c2", "a3b3", "b1d3"], (1, "M"))
    game.play_turn("c2b5")
    game.undo_action()
    assert game.turns[-1] == "b1d3"
    game.undo(3)
    assert game == Game() != Game("haneto4")


def test_legal_turns_are_lazy_and_outlive_the_position():
    game = Game()
    game.play("c1c2 a3b3")
    turns = game.legal_turns()
    assert next(turns) == "@c1"
    game.undo(2)
    assert len(list(turns)) == 33


def test_ctrl_c_is_noticed_among_legal_turns():
    signal.signal(signal.SIGINT, signal.default_int_handler)
    turns = Game().legal_turns()
    # No Python code runs between the signal and the turns.
    ctrl_c = map(_thread.interrupt_main, [signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        collections.deque(itertools.chain(ctrl_c, turns), 0)
    assert list(turns) == list(Game().legal_turns())


@pytest.mark.parametrize(
    ("method", "argument", "code", "cause"),
    [
        ("play", "a3b3 b1b4", "illegal-move", "not-its-move"),
        ("play", "a3b3 ???", "syntax", None),
        ("play_turn", "a3b3 b1b2", "illegal-move", "turn-ended"),
        ("act", "a3b3 b1b2", "illegal-move", "turn-ended"),
        ("undo", 2, "nothing-to-undo", None),
        ("undo_action", -1, "syntax", None),
    ],
)
def test_a_refusal_has_its_code_and_changes_nothing(method, argument, code, cause):
    game = Game()
    game.play("c1c2")
    with pytest.raises(nebuta.Error) as refusal:
        getattr(game, method)(argument)
    error = pickle.loads(pickle.dumps(refusal.value))
    assert (error.code, error.cause, game.turns) == (code, cause, ["c1c2"])


def test_a_finished_game_takes_no_action():
    game = Game("hexachess", ROOKS)
    game.play("a1xi9")
    assert (game.result, game.reason, game.winner, list(game.legal_turns())) == ("p1win", "pips", 1, [])
    with pytest.raises(nebuta.Error, match=r"^game-over"):
        game.play("e1e2")


@pytest.mark.parametrize(
    ("arguments", "code"),
    [({"variant": "chess"}, "unknown-variant"), ({"fen": ROOKS}, "bad-position"), ({"variants": "?"}, "bad-variant")],
)
def test_a_bad_start_is_refused(arguments, code):
    with pytest.raises(nebuta.Error, match=f"^{code}"):
        Game(**arguments)


def test_no_text_panics():
    rng, refused = random.Random(0), 0
    for text in [Game().fen, "c1c2 a3b3 b1d3,c2b5 @a3"] * 1000:
        place = rng.randrange(len(text))
        text = text[:place] + rng.choice([*"az09,/@ \0\né\ud800", "9" * 30, ""]) + text[place + 1 :]
        for attempt in Game().play, lambda text: Game("haneto", text), Game:
            try:
                attempt(text)
            except ValueError:
                refused += 1
    assert 5000 < refused < 6000


@pytest.mark.parametrize(
    "duplicate", [Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_duplicate_has_the_history_and_goes_its_own_way(duplicate):
    game = next(itertools.islice(random_game("uneven"), 8, None))
    game.note = "mine"
    other = duplicate(game)
    assert (other, other.turns, other.note) == (game, game.turns, "mine")
    other.undo()
    assert other != game


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_picture_is_well_formed_and_has_every_piece(variant):
    game = Game(variant, variants=OWN)
    titles = ElementTree.fromstring(game._repr_svg_()).findall("{*}g/{*}title")
    assert {title.text.split(":")[0] for title in titles} == set(game.pieces())
    assert "<script" not in game.svg()
    assert "url(" not in game.svg()


def test_a_variant_that_nobody_can_win_loads_with_a_warning(tmp_path):
    path = tmp_path / "my.toml"
    path.write_text("[hopeless]\nbase = 'haneto3'\ncentre_to_win = 4")
    with pytest.warns(UserWarning, match="hopeless can never be won: .*4 centre cells") as caught:
        Game("hopeless", variants=path)
    assert [warning.filename for warning in caught] == [__file__]


def test_a_refused_fen_has_its_cause():
    with pytest.raises(nebuta.Error) as refusal:
        Game("haneto", "Mb1/Ma2 1 -")
    assert (refusal.value.code, refusal.value.cause) == ("bad-position", "team-count")
