import os
import pickle
import subprocess

import pytest
from common import BOARDS, TABLE

from nebuta import Engine, Error, Game, Score, Table, Value


def test_a_table_is_probed_and_played_by():
    table, game = Table(TABLE), Game("crowded", variants=BOARDS)
    assert table.value(game) == Value("win", 3)
    assert list(table.action_values(game)) == game.legal_actions()
    best = Engine(table_path=TABLE).search(game, nodes=1)
    assert (best.score, best.tbhits > 0) == (Score(mate=2), True)
    game.play(best.turn)
    assert table.value(game) == ("loss", 2)


def test_haneto_is_known_exactly_with_no_file():
    table, game = pickle.loads(pickle.dumps(Table())), Game(fen="Mc3,Me3,Cf3/Ma2,Mc2,Ca3/Mc4,Me4,Cc5/Mc6,Md6,Cg6 1 -")
    assert (table.value(Game()), table.value(game)) == (("draw", None), ("win", 13))
    assert Engine().search(game, nodes=1).score == Score(mate=7)
    for engine in (Engine(table_path="none"), pickle.loads(pickle.dumps(Engine(table_path="none")))):
        assert engine.search(game, nodes=100).tbhits == 0
    with pytest.raises(Error, match="rules of 'haneto'"):
        table.value(Game("haneto2v2"))


def test_a_value_follows_the_draw_rules(tmp_path):
    path = tmp_path / "strip.table"
    subprocess.run(
        [os.environ["NEBUTA"], "--variants", BOARDS, "--variant", "strip", "solve", "--out", path], check=True
    )
    table, engine = Table(path), Engine(table_path=path)
    assert table.value(Game("strip", "Mc1,Cb3,Mc3/Md3,Me3 1 - 0 0", variants=BOARDS)) == ("win", 7)
    late = Game("strip", "Mc1,Cb3,Mc3/Md3,Me3 1 - 199 199", variants=BOARDS)
    assert (table.value(late), engine.search(late, depth=1).wdl) == (("draw", None), [0, 1000, 0])

    game = Game("strip", "Ma1,Mc2/Mb1,Mc1,Cd3 2 - 0 0", variants=BOARDS)
    game.play("b1b2 c2c3 b2b1 c3c2 b1b2 c2c3 b2b1")
    assert table.action_values(game)["c3c2"] == ("draw", None)


def test_other_rules_and_other_files_are_refused():
    for use in (
        lambda: Table(TABLE).value(Game()),
        lambda: Table(BOARDS),
        lambda: Engine(table_path=TABLE).search(Game()),
    ):
        with pytest.raises(Error, match=r"rules of 'crowded'|no Nebuta table") as refusal:
            use()
        assert refusal.value.code == "bad-option"
