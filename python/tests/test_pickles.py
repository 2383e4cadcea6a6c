import copy
import pickle

import numpy as np
import pytest
from common import BOARDS, OWN, ROOKS, ROOT, TABLE

import nebuta.openspiel
import nebuta.pettingzoo
from nebuta import Encoding, Engine, Game, Score, Table, Value, VectorEnv

any_duplicate = pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))])


def stored(name, commit="6b56cec"):
    return pickle.loads((ROOT / "tests/data/stored" / commit / f"{name}.pickle").read_bytes())


def test_stored_games_open():
    built_in, own, encoding = stored("games")
    assert (built_in.turns, built_in.is_mid_turn(), built_in.note) == (["c1c2", "a3b3", "b1d3"], True, "mine")
    assert (own.turns, own.fen) == (["c1d2", "c6d6", "g6f6"], "Mb1,Md2/Mb5,Md6/Mg5,Mf6 1 - 3 3")
    own.undo(3)
    assert own == Game("uneven", variants=OWN)
    assert encoding.actions == Encoding("skirmish", variants=OWN).actions


def test_stored_results_open():
    best, review, value, error = stored("findings")
    assert (best.turn, best.lines[0].score, review.turns[0].label) == ("a1i9", Score(mate=1), "blunder")
    assert (value.turns, error.cause) == (3, "not-its-move")


def test_a_stored_vector_plays_on_with_its_bot():
    env = stored("vector", "438e1a4")
    assert [len(env.game(index).turns) for index in range(env.n)] == [2, 2]
    env.step(env.sample())
    assert [len(env.game(index).turns) for index in range(env.n)] == [4, 4]


def test_stored_environments_play_on():
    env = stored("pettingzoo")
    assert env.render() == "Pb1,Na2,Rb2/Ne4,Pd5,Re5 2 0,0 1 1"
    env.step(env.encoding.number("d5d4"))
    assert env.game.turns == ["a1b2", "d5d4"]
    env.reset()
    assert env.game.turns == []
    state = stored("openspiel")
    state.apply_action(state.string_to_action("i9b2"))
    assert (state.game.first_fen, state.returns()) == (f"{ROOKS} 0 0", [-1, 1])


@any_duplicate
def test_an_engine_and_a_table_are_copied_with_their_files(duplicate, monkeypatch):
    monkeypatch.chdir(TABLE.parent)
    engine, table = Engine(table_path=TABLE.name, multi_pv=2), Table(TABLE.name)
    monkeypatch.chdir(ROOT)
    game = Game("crowded", variants=BOARDS)
    best = duplicate(engine).search(game, depth=1)
    assert (best.tbhits > 0, len(best.lines), duplicate(table).value(game)) == (True, 2, Value("win", 3))


@any_duplicate
def test_a_copy_of_a_vector_plays_on_as_the_original_does(duplicate):
    env = VectorEnv("skirmish", 4, variants=OWN, bots={2: Engine(skill_level=2).bot(nodes=200)})
    env.reset()
    env.step(env.sample())
    other, ended = duplicate(env), 0
    while ended < 8:
        arrays = env.step(env.sample())
        assert all(map(np.array_equal, arrays, other.step(other.sample())))
        ended += arrays[3].sum()


@any_duplicate
def test_the_frameworks_are_copied_with_their_bots(duplicate):
    bot = Engine().bot(depth=1)
    env = nebuta.pettingzoo.env("hexachess", fens=[ROOKS], bots={2: bot})
    env.reset()
    other = duplicate(env)
    other.step(env.encoding.number("a1b2"))
    assert (env.game.turns, other.game.turns) == ([], ["a1b2", "i9b2"])
    state = nebuta.openspiel.Game({"variant": "hexachess"}).new_initial_state(ROOKS)
    assert state.action_to_string(duplicate(nebuta.openspiel.Bot(bot)).step(state)) == "a1i9"
