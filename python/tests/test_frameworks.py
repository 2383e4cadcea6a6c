import copy
import pickle

import pyspiel
import pytest
from common import OWN, ROOKS, VARIANTS
from pettingzoo.test import api_test, render_test, seed_test

import nebuta.openspiel
import nebuta.pettingzoo


@pytest.mark.parametrize("variant", VARIANTS)
def test_pettingzoos_own_tests_pass(variant):
    api_test(nebuta.pettingzoo.env(variant, variants=OWN), num_cycles=1000)
    seed_test(lambda: nebuta.pettingzoo.env(variant, variants=OWN), num_cycles=50)


def test_pettingzoo_draws_the_board(capsys):
    render_test(nebuta.pettingzoo.env)
    assert "M1" in capsys.readouterr().out


def test_pettingzoos_seed_reaches_the_bots():
    bots = {2: nebuta.Engine(skill_level=2).bot(nodes=1000)}
    seed_test(lambda: nebuta.pettingzoo.env("hexachess", bots=bots), num_cycles=20)
    env = nebuta.pettingzoo.env("hexachess", bots=bots)

    def game_with(seed):
        env.reset(seed)
        while len(env.game.turns) < 16 and not env.game.is_over():
            env.step(env.encoding.number(env.game.legal_actions()[0]))
        return str(env.game)

    games = [game_with(seed) for seed in range(10)]
    assert (len(set(games)), game_with(0)) == (10, games[0])


def test_pettingzoo_has_no_agent_for_a_bots_seat():
    bots = {2: nebuta.Engine().bot(depth=1)}
    api_test(nebuta.pettingzoo.env("haneto3", bots=bots))
    env = nebuta.pettingzoo.env("hexachess", fens=[ROOKS], bots=bots, render_mode="ansi")
    env.reset()
    with pytest.raises(nebuta.Error, match=r"^illegal-move"):
        env.step(0)
    assert env.render() == f"{ROOKS} 0 0"
    env.step(env.encoding.number("a1b2"))
    assert (env.agents, env.last()[1:4]) == (["player_1"], (-1, True, False))


@pytest.mark.parametrize("variant", VARIANTS)
def test_openspiels_own_test_passes(variant):
    game = pyspiel.load_game("nebuta", {"variant": variant, "variants": str(OWN)})
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


def test_an_openspiel_game_starts_from_a_fen_and_is_saved_with_it():
    game = pyspiel.load_game("nebuta", {"variant": "hexachess", "fen": ROOKS})
    for loaded in pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game)):
        state = pickle.loads(pickle.dumps(loaded.new_initial_state()))
        state.apply_action(nebuta.openspiel.Bot(nebuta.Engine().bot(depth=1)).step(state))
        assert state.returns() == [1, -1]


@pytest.mark.parametrize(("variant", "name"), [("15", "a,b=(c)%41.toml"), ("true", "quoted:é.toml")])
def test_openspiel_takes_any_name_and_path(variant, name, tmp_path):
    (tmp_path / name).write_text(f"[{variant}]\nbase = 'hexachess'")
    state = pyspiel.load_game("nebuta", {"variant": variant, "variants": str(tmp_path / name)}).new_initial_state()
    state.apply_action(state.legal_actions()[0])
    for other in copy.deepcopy(state), pickle.loads(pickle.dumps(state)):
        assert (other.game.variant, other.game.turns) == (variant, state.game.turns)


def test_an_openspiel_state_is_made_from_its_text():
    game = pyspiel.load_game("nebuta(variant=hexachess)")
    state = game.new_initial_state(ROOKS)
    for other in state.clone(), pickle.loads(pickle.dumps(state)), game.new_initial_state(str(state)):
        assert str(other) == f"{ROOKS} 0 0"


def test_openspiel_knows_the_longest_game():
    lengths = [pyspiel.load_game(f"nebuta(variant={name})").max_game_length() for name in ("haneto", "hexachess")]
    assert lengths == [(4 + 1) * 200 * 6, 30 * 100]


def test_the_engine_plays_whole_games_as_an_openspiel_bot():
    bots = [pyspiel.make_uniform_random_bot(0, 0), nebuta.openspiel.Bot(nebuta.Engine().bot(nodes=2000))]
    state = pyspiel.load_game("nebuta(variant=haneto)").new_initial_state()
    assert (pyspiel.evaluate_bots(state, bots, 0), state.game.result) == ([-1, 1], "p2win")


@pytest.mark.parametrize("variant", VARIANTS)
def test_openspiel_calls_a_game_zero_sum_if_its_rewards_are(variant):
    game = pyspiel.load_game("nebuta", {"variant": variant, "variants": str(OWN)})
    sums = [sum(game.encoding.rewards(winner)) for winner in set(game.encoding.sides)]
    is_declared = game.get_type().utility == pyspiel.GameType.Utility.ZERO_SUM
    assert is_declared == (sums == pytest.approx([0] * len(sums))) == (variant != "uneven")
