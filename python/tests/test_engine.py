import _thread
import os
import signal
import threading

import pytest
from common import OWN, ROOKS, ROOT, SHUFFLE, VARIANTS, endless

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


def test_a_win_is_found():
    best = Engine().search(Game("hexachess", ROOKS), depth=1)
    assert (best.turn, best.score, best.chances, best.wdl) == ("a1i9", Score(mate=1), [1000, 0], [1000, 0, 0])


def test_depth_and_nodes_end_a_search():
    game = Game("hexachess")
    assert [Engine().search(game, depth=depth).depth for depth in (2, 4)] == [2, 4]
    for nodes in 1e3, 20_000:
        assert nodes <= Engine().search(game, nodes=nodes).nodes < 1.1 * nodes


@pytest.mark.parametrize(
    ("limits", "is_reached"),
    [
        ({"movetime": 0}, True),
        ({"movetime": 1e9}, False),
        ({"clocks": [1e9, 0]}, True),
        ({"clocks": [0, 1e9]}, False),
        ({"clocks": [None, 1e9], "increments": [None, 10], "movestogo": 5}, False),
        ({"mate": 1}, True),
    ],
)
def test_the_other_limits_end_a_search_before_its_depth(limits, is_reached):
    game = Game("hexachess")
    game.play("a1b1")
    assert (Engine().search(game, depth=6, **limits).depth < 6) == is_reached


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


@pytest.mark.parametrize(
    "options", [{"hash": 0}, {"threads": "many"}, {"skill_level": 21}, {"colour": 1}, {"eval_file": "?"}]
)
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


def test_a_game_of_200_000_turns_is_searched(tmp_path):
    game = Game("endless", variants=endless(tmp_path))
    game.play(SHUFFLE * 50_000)
    assert Engine().search(game, depth=2).turn in game.legal_actions()


def test_a_bots_turn_does_not_depend_on_earlier_searches():
    engine, game = Engine(), Game("hexachess")
    bot = engine.bot(nodes=1000)
    for _ in range(12):
        engine.search(game, nodes=20_000)
        assert bot(game) == Engine().search(game, nodes=1000).turn
        game.play(bot(game))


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
    """An `on_line` that has another thread act."""
    thread = threading.Thread(target=action)
    return lambda _: thread.ident or thread.start()


def test_another_thread_ends_a_search():
    engine, game = Engine(), Game()
    assert engine.search(game, infinite=True, on_line=once_thinking(engine.stop)).turn in game.legal_actions()
    assert engine.search(game, ponder=True, movetime=1, on_line=once_thinking(engine.ponder_hit)).turn


def test_ctrl_c_ends_a_search_and_the_engine_goes_on():
    # A shell starts its background jobs with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    engine = Engine()
    with pytest.raises(KeyboardInterrupt):
        engine.search(Game(), infinite=True, on_line=once_thinking(_thread.interrupt_main))
    assert engine.search(Game("hexachess", ROOKS), depth=1).turn == "a1i9"


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_gets_an_idle_engine_and_is_refused_a_busy_one():
    def search_in_a_child():
        if child := os.fork():
            return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        try:
            # A child that hangs fails.
            signal.alarm(60)
            os._exit(engine.search(Game(), depth=2).depth)
        except RuntimeError:
            os._exit(7)
        finally:
            os._exit(1)

    engine, is_thinking = Engine(), threading.Event()
    search = threading.Thread(target=lambda: engine.search(Game(), infinite=True, on_line=lambda _: is_thinking.set()))
    search.start()
    is_thinking.wait()
    status = search_in_a_child()
    engine.stop()
    search.join()
    assert (status, search_in_a_child()) == (7, 2)


def test_a_search_within_a_search_is_refused():
    engine = Engine()
    with pytest.raises(RuntimeError, match="on_line"):
        engine.search(Game(), infinite=True, on_line=lambda _: engine.search(Game()))
    assert engine.search(Game(), depth=1).depth == 1


def test_a_clock_for_a_side_that_does_not_exist_gets_a_warning():
    with pytest.warns(UserWarning, match="there is no side 3") as caught:
        Engine().search(Game("haneto3v3"), clocks=[60_000, 60_000, 200], depth=1)
    assert [warning.filename for warning in caught] == [__file__]


def test_lines_can_be_made_to_begin_with_different_actions():
    game = Game("haneto3v3")
    game.play("c1c2 a2b3 b5c5 e7e6 g6f5 f3e3")
    engine = Engine(multi_pv=8, distinct_first_actions=True)
    assert len({line.pv[0].split(",")[0] for line in engine.search(game, nodes=500).lines}) == 8
    with pytest.raises(nebuta.Error, match="True or False"):
        engine.configure(distinct_first_actions="no")
