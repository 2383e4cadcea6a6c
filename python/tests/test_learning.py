import pickle

import numpy as np
import pytest
from common import OWN, ROOKS, VARIANTS

import nebuta
from nebuta import Encoding, Engine, Game, VectorEnv


def drawn(encoding, observation):
    """Each plane that is not empty: its one value, or else its cells."""
    found = {}
    for name, plane in zip(encoding.planes, observation, strict=True):
        if plane.any():
            cells = " ".join(f"{chr(97 + file)}{rank + 1}" for rank, file in np.argwhere(plane))
            found[name] = plane[0, 0] if plane.min() == plane.max() else cells
    assert found.pop("board") == " ".join(encoding.cells)
    return found


def test_the_numbers_are_fixed():
    haneto, hexachess = Encoding("haneto"), Encoding("hexachess")
    assert [haneto.number(action) for action in ("@b1", "b1c1", "c1c2", "done", "pass")] == [0, 1, 34, 900, 901]
    assert (hexachess.action(5), len(hexachess.actions)) == ("a1a2", 3723)
    assert pickle.loads(pickle.dumps(haneto)).actions == haneto.actions


def test_hanetos_planes_are_fixed():
    game, encoding = Game(), Encoding()
    game.play("c1c2 a3b3 @c1 g5f5 b1d3")
    assert encoding.shape == (14, 7, 7)
    assert encoding.planes[:3] == ("member+0", "captain+0", "member+1")
    assert encoding.planes[8:] == ("jumped", "quiet", "player", "mover", "board", "centre")
    assert drawn(encoding, encoding.observe(game, 2)) == {
        "member+0": "a2 b3",
        "member+1": "e7 f7",
        "member+2": "f5 g6",
        "member+3": "c2 d3",
        "captain+3": "c1",
        "jumped": "c2",
        "quiet": 1,
        "player": 1,
        "mover": 1,
        "centre": "c3 d3 c4 e4 d5 e5",
    }


def test_hexachess_planes_are_fixed():
    game = Game("hexachess", "Ra1,Na2/Pe1 2 3,7")
    encoding = Encoding(game)
    assert encoding.shape == (12, 9, 9)
    assert encoding.planes[:3] == ("pawn+0", "knight+0", "rook+0")
    assert encoding.planes[6:] == ("pips+0", "pips+1", "quiet", "player", "mover", "board")
    seen = {"pawn+0": "e1", "knight+1": "a2", "rook+1": "a1", "pips+0": 7, "pips+1": 3, "player": 1}
    assert drawn(encoding, encoding.observe(game)) == seen


def test_partners_share_their_reward():
    assert Encoding("haneto2v2v2").rewards(2) == [-0.5, 1, -0.5, -0.5, 1, -0.5]
    assert Encoding("haneto").rewards(None) == [0, 0]


@pytest.mark.parametrize(("game", "player"), [(Game("haneto3"), 1), (Game(), 0), (Game(), 3)])
def test_another_variant_or_player_is_not_observed(game, player):
    with pytest.raises(nebuta.Error):
        Encoding().observe(game, player)


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_vector_plays_as_games_do(variant):
    env = VectorEnv(variant, 3, variants=OWN)
    encoding, games, ended = env.encoding, [Game(variant, variants=OWN) for _ in range(3)], 0
    observations, masks = env.reset()
    while ended < 6:
        assert np.array_equal(observations, [encoding.observe(game) for game in games])
        assert np.array_equal(masks, [encoding.mask(game) for game in games])
        assert (observations <= encoding.high).all()
        assert env.players.tolist() == [game.player for game in games]
        actions = env.sample()
        observations, masks, rewards, done = env.step(actions)
        for index, game in enumerate(games):
            game.play(encoding.action(actions[index]))
            assert (done[index], rewards[index].tolist()) == (
                game.is_over(),
                list(np.float32(encoding.rewards(game.winner))),
            )
            if game.is_over():
                game.undo(len(game.turns))
                ended += 1
    assert [env.game(index).turns for index in range(3)] == [game.turns for game in games]


def test_the_vector_draws_by_repetition():
    env = VectorEnv("haneto", 1)
    endings = [env.step([env.encoding.number(action)])[3][0] for action in ["b1b2", "a3b3", "b2b1", "b3a3"] * 2]
    assert endings == [False] * 7 + [True]


@pytest.mark.parametrize("actions", [[34, 0], [34, -1], [34, 65536 + 34], [34], [34.0, 34.0], [[34, 34]], None])
def test_after_a_bad_action_no_game_has_moved(actions):
    env = VectorEnv("haneto", 2)
    with pytest.raises(nebuta.Error):
        env.step(actions)
    assert env.game(0).turns == env.game(-1).turns == []


def test_a_seed_repeats_starts_and_samples():
    fens = f"\ufeff{ROOKS}\r\n\r\n# the start\n{Game('hexachess').fen}  # white moves\n"
    first, same, other = (VectorEnv("hexachess", 64, seed, fens=fens) for seed in (1, 1, 2))
    assert len({first.game(index).fen for index in range(64)}) == 2
    assert first.sample().tolist() == same.sample().tolist() != other.sample().tolist()
    assert np.array_equal(first.reset(5)[0], other.reset(5)[0])


@pytest.mark.parametrize(
    "line",
    [f'{ROOKS} moves a1b2 bm i9b2; id "#1";', f"variant hexachess fen {ROOKS} moves a1b2 ; dm 1 ; c0 note"],
)
def test_a_start_is_any_line_of_a_suite(line):
    env = VectorEnv("hexachess", 1, fens=[line])
    game = Game("hexachess", ROOKS)
    game.play("a1b2")
    assert (env.game(0), env.players.tolist()) == (game, [2])


def test_the_engine_fills_a_seat_and_its_win_is_reported():
    env = VectorEnv("hexachess", 2, fens=[ROOKS], bots={2: Engine().bot(depth=1)})
    first, _ = env.reset()
    observations, _, rewards, done = env.step([env.encoding.number("a1b2"), env.encoding.number("a1i9")])
    assert (rewards.tolist(), done.tolist()) == ([[-1, 1], [1, -1]], [True, True])
    assert np.array_equal(observations, first)


def test_only_agents_are_ever_to_move():
    env = VectorEnv("haneto3", 2, bots=dict.fromkeys([1, 3], Engine().bot(nodes=50)))
    with pytest.raises(RuntimeError, match="reset"):
        env.step(env.sample())
    env.reset()
    for _ in range(60):
        assert env.players.tolist() == [2, 2]
        env.step(env.sample())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"n": 0}, "n must be"),
        ({"fens": []}, "no position"),
        ({"fens": [ROOKS, "Ra1"]}, "position 2"),
        ({"fens": ["variant haneto startpos"]}, "not an opening of"),
        ({"fens": ["Ra1/Pe1 2 15,0"]}, "the game is already over"),
        ({"bots": {3: str}}, "players 1 to 2"),
        ({"bots": {1: str, 2: str}}, "every seat"),
        ({"fens": [ROOKS], "bots": {1: lambda _: "a1i9"}}, "in a row"),
    ],
)
def test_an_environment_with_nothing_to_play_is_refused(arguments, message):
    with pytest.raises(nebuta.Error, match=message):
        VectorEnv("hexachess", **{"n": 1, **arguments}).reset()
