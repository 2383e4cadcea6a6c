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


def test_other_rules_and_other_files_are_refused():
    for use in (
        lambda: Table(TABLE).value(Game()),
        lambda: Table(BOARDS),
        lambda: Engine(table_path=TABLE).search(Game()),
    ):
        with pytest.raises(Error, match=r"rules of 'crowded'|no Nebuta table") as refusal:
            use()
        assert refusal.value.code == "bad-option"
