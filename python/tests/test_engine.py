import _thread
import signal
import threading

import pytest
from common import OWN, ROOKS, ROOT, VARIANTS

import nebuta
from nebuta import Engine, Game, Score


def test_one_engine_plays_every_variant():
    engine = Engine()
    for variant in VARIANTS:
        game = Game(variant, variants=OWN)
        best = engine.search(game, nodes=500)
        assert len(best.chances) == len(engine.evaluate(game)) == game.board()["sides"]
        assert (best.turn, sum(best.wdl), game.turns) == (best.pv[0], 1000, [])
        game.play(" ".join(best.pv))


@pytest.mark.parametrize(
    "limits",
    [
        {"depth": 2},
        {"nodes": 1e3},
        {"movetime": 5000},
        {"mate": 1},
        {"clocks": [1000, 1000], "increments": [10, 10], "movestogo": 5},
    ],
)
def test_every_limit_finds_a_win(limits):
    best = Engine().search(Game("hexachess", ROOKS), **limits)
    assert (best.turn, best.score, best.chances) == ("a1i9", Score(mate=1), [1000, 0])


def test_limits_and_options_reach_the_search():
    game, heard = Game("hexachess"), []
    engine = Engine(hash=1, threads=1, multi_pv=3, move_overhead=0)
    best = engine.search(game, depth=3, on_line=heard.append)
    assert (best.depth, [line.multipv for line in best.lines], heard[-3:]) == (3, [1, 2, 3], best.lines)
    assert best.ponder == best.pv[1]
    assert engine.search(game, depth=2, searchmoves=["a1 b1"]).turn == "a1b1"
    engine.clear()
    assert engine.search(game, depth=3).nodes == best.nodes
    beginners = [Engine(skill_level=0, seed=seed).search(game, depth=3) for seed in range(8)]
    assert len({best.turn for best in beginners}) > 1
    assert all(best.turn == best.pv[0] for best in beginners)


def test_a_network_is_for_its_own_variant():
    engine = Engine(eval_file=ROOT / "src/eval/weights/hexachess.net")
    game = Game("hexachess", ROOKS)
    assert engine.evaluate(game) == Engine().evaluate(game) != Engine(eval_file="none").evaluate(game)
    with pytest.raises(nebuta.Error, match=r"^bad-option"):
        engine.search(Game(), depth=1)
    engine.configure(eval_file=None)
    assert engine.search(Game(), depth=1).depth == 1


@pytest.mark.parametrize("options", [{"hash": 0}, {"threads": "many"}, {"skill_level": 21}, {"colour": 1}])
def test_a_bad_option_is_refused(options):
    with pytest.raises(nebuta.Error, match=r"^bad-option"):
        Engine(**options)


def test_a_search_with_no_answer_is_refused():
    game = Game("hexachess", ROOKS)
    with pytest.raises(nebuta.Error, match=r"^illegal-move"):
        Engine().search(game, searchmoves=["e1e2"])
    game.play("a1i9")
    with pytest.raises(nebuta.Error, match=r"^game-over"):
        Engine().search(game)


def test_a_review_finds_the_blunder():
    game = Game("hexachess", ROOKS)
    game.play("a1b2 i9b2")
    review = Engine().review(game, depth=3)
    assert [(turn.played, turn.best, turn.label) for turn in review.turns] == [
        ("a1b2", "a1i9", "blunder"),
        ("i9b2", "i9b2", None),
    ]
    assert review.accuracy[1] == 100
    assert Engine().review(Game()) == nebuta.Review([], [None, None])


def once_thinking(action):
    """An `on_line` that has another thread act, which it only can while the search leaves the lock."""
    timer = threading.Timer(0.05, action)
    return lambda _: timer.ident or timer.start()


def test_another_thread_ends_a_search():
    engine, game = Engine(), Game()
    assert engine.search(game, infinite=True, on_line=once_thinking(engine.stop)).turn in game.legal_actions()
    assert engine.search(game, ponder=True, movetime=1, on_line=once_thinking(engine.ponder_hit)).depth > 0


def test_ctrl_c_ends_a_search_and_the_engine_goes_on():
    # A shell starts its background jobs with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    engine = Engine()
    with pytest.raises(KeyboardInterrupt):
        engine.search(Game(), infinite=True, on_line=once_thinking(_thread.interrupt_main))
    assert engine.search(Game("hexachess", ROOKS), depth=1).turn == "a1i9"


def test_a_search_within_a_search_is_refused():
    engine = Engine()
    with pytest.raises(RuntimeError, match="on_line"):
        engine.search(Game(), infinite=True, on_line=lambda _: engine.search(Game()))
    assert engine.search(Game(), depth=1).depth == 1
