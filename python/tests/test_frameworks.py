import pickle

import pyspiel
import pytest
from common import OWN, ROOKS, VARIANTS
from pettingzoo.test import api_test, seed_test

import nebuta.openspiel
import nebuta.pettingzoo


@pytest.mark.parametrize("variant", VARIANTS)
def test_pettingzoos_own_tests_pass(variant):
    api_test(nebuta.pettingzoo.env(variant, variants=OWN), num_cycles=1000)
    seed_test(lambda: nebuta.pettingzoo.env(variant, variants=OWN), num_cycles=50)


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


def test_the_engine_plays_whole_games_as_an_openspiel_bot():
    bots = [nebuta.openspiel.Bot(nebuta.Engine().bot(nodes=200)), pyspiel.make_uniform_random_bot(1, 0)]
    state = pyspiel.load_game("nebuta(variant=haneto)").new_initial_state()
    assert sum(pyspiel.evaluate_bots(state, bots, 0)) == 0
    assert state.game.is_over()
