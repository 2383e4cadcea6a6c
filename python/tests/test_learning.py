import itertools
import pickle
import subprocess
import sys
from contextlib import suppress

import numpy as np
import pytest
from common import OWN, ROOKS, SHUFFLE, VARIANTS, endless, random_game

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


@pytest.mark.parametrize(("variant", "levels"), [("haneto", [150, 199, 200]), ("haneto6", [63, 84, 85, 254, 255])])
def test_the_quiet_plane_rises_all_the_way_to_the_limit(variant, levels):
    encoding, start = Encoding(variant), Game(variant).fen.removesuffix(" 0 0")
    games = [Game(variant, f"{start} {quiet} 600") for quiet in [150, 199, 200, 599, 600][: len(levels)]]
    plane = encoding.planes.index("quiet")
    assert [encoding.observe(game)[plane, 0, 0] for game in games] == levels
    assert encoding.high[plane, 0, 0] == levels[-1]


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
            assert env.final_game(index) == (game if game.is_over() else None)
            assert np.array_equal(env.final_observations[index], encoding.observe(game) * game.is_over())
            assert not env.truncated[index]
            if game.is_over():
                assert env.final_game(index).turns == game.turns
                game.undo(len(game.turns))
                ended += 1
    assert [env.game(index).turns for index in range(3)] == [game.turns for game in games]


@pytest.mark.parametrize("variant", VARIANTS)
def test_masks_and_samples_have_exactly_the_legal_actions(variant):
    for game in itertools.islice(random_game(variant), 0, 400, 40):
        encoding, legal = Encoding(game), set(game.legal_actions())
        assert {encoding.action(number) for number in np.flatnonzero(encoding.mask(game))} == legal
        if legal:
            env = VectorEnv(variant, 3000, variants=OWN, fens=[game.fen])
            assert {encoding.action(number) for number in set(env.sample())} == legal


def test_a_player_who_cannot_move_passes(tmp_path):
    path = tmp_path / "island.toml"
    path.write_text(
        "[island]\nbase = 'hexachess'\nmissing = ['b1', 'a2', 'b2']\nseats = [{ pieces = 'Pa1' }, { pieces = 'Pe5' }]\n"
    )
    env = VectorEnv("island", 1, variants=path)
    _, masks = env.reset()
    assert [env.encoding.action(number) for number in (*np.flatnonzero(masks), *env.sample())] == ["pass", "pass"]


def test_the_vector_draws_by_repetition():
    env = VectorEnv("haneto", 1)
    endings = [env.step([env.encoding.number(action)])[3][0] for action in ["b1b2", "a3b3", "b2b1", "b3a3"] * 2]
    assert endings == [False] * 7 + [True]


@pytest.mark.parametrize("bots", [None, {2: lambda _: "b3a3"}])
def test_a_game_that_fills_up_is_truncated(bots, tmp_path):
    env = VectorEnv("endless", 2, variants=endless(tmp_path), bots=bots)
    env.reset()
    long, short = env.game(1), env.game(0)
    long.play(SHUFFLE * 124_999 + ("b1b2 a3b3" if bots else "b1b2 a3b3 b2b1"))
    short.play("b1b2 a3b3")
    env._games.swap(0, short)
    env._games.swap(1, long)
    *_, rewards, done = env.step([env.encoding.number(action) for action in ("b2b1", "b2b1" if bots else "b3a3")])
    assert (done.tolist(), env.truncated.tolist(), rewards.any()) == ([False, True], [False, True], False)
    assert (len(env.final_game(1).turns), env.game(1).turns) == (500_000, [])
    env.reset()
    assert (env.truncated.any(), env.final_observations.any(), env.final_game(1)) == (False, False, None)


@pytest.mark.parametrize("actions", ["c1c2 a3b3", "c1c2 a3b3 b1d3"])
def test_a_step_takes_what_the_mask_allows_and_nothing_else(actions):
    env = VectorEnv("haneto", 1, fens=[f"startpos moves {actions}"])
    taken = []
    for number in range(len(env.encoding.actions)):
        _, masks = env.reset()
        with suppress(nebuta.Error):
            env.step([number])
            taken.append(number)
    assert taken == np.flatnonzero(masks).tolist()


def test_observations_keep_no_masks_alive():
    env = VectorEnv("hexachess3", 64)
    observations, masks = env.reset()
    assert observations.base is not masks.base


@pytest.mark.skipif(sys.platform != "linux", reason="it limits the address space")
def test_too_many_games_are_a_memory_error():
    program = (
        "import resource, nebuta; resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30));"
        "nebuta.VectorEnv('hexachess3', 6_000_000)"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (result.returncode, "MemoryError" in result.stderr) == (1, True)


@pytest.mark.parametrize("actions", [[34, 0], [34, -1], [34, 65536 + 34], [34], [34.0, 34.0], [[34, 34]], None])
def test_after_a_bad_action_no_game_has_moved(actions):
    env = VectorEnv("haneto", 2)
    with pytest.raises(nebuta.Error):
        env.step(actions)
    assert env.game(0).turns == env.game(-1).turns == []


def test_a_seed_repeats_starts_and_samples():
    fens = f"\ufeff{ROOKS}\r\n\r\n,,\r\n;;\r\n# the start\n{Game('hexachess').fen}  # white moves\n"
    first, same, other = (VectorEnv("hexachess", 64, seed, fens=fens) for seed in (1, 1, 2))
    assert len({first.game(index).fen for index in range(64)}) == 2
    assert first.sample().tolist() == same.sample().tolist() != other.sample().tolist()
    assert np.array_equal(first.reset(5)[0], other.reset(5)[0])
    assert not np.array_equal(*(VectorEnv("hexachess", 64, None).sample() for _ in range(2)))


def test_a_seed_repeats_the_bots_and_each_game_has_its_own():
    env = VectorEnv("hexachess", 8, bots={2: Engine(skill_level=2).bot(nodes=200)})

    def games_with(seed):
        _, masks = env.reset(seed)
        for _ in range(6):
            _, masks, _, _ = env.step(masks.argmax(axis=1))
        return [str(env.game(index)) for index in range(env.n)]

    first = games_with(0)
    assert games_with(1) != first == games_with(0)
    assert len(set(first)) > 4


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_starts_are_read_from_a_path(encoding, tmp_path):
    (tmp_path / "starts").write_bytes(f"# départs\r\n{ROOKS}\r\n".encode(encoding))
    assert VectorEnv("hexachess", 1, fens=tmp_path / "starts").game(0) == Game("hexachess", ROOKS)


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
        ({"fens": [",,", '"",""']}, "fens has no position"),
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
