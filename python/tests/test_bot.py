import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from common import OWN, ROOKS, blocks

FIRST_ACTION = "lambda game: print('thinking') or game.legal_actions()[0]"


def talk(commands, bot=FIRST_ACTION, encoding="utf-8"):
    program = f"import nebuta; nebuta.run_bot({bot}, 'My bot')"
    return subprocess.run([sys.executable, "-c", program], input=commands.encode(encoding), capture_output=True)


def test_the_manuals_bot_passes_its_check_and_finishes_a_tournament(tmp_path):
    (tmp_path / "my_engine.py").write_text(blocks("driving.md", "python")[0])
    (tmp_path / "nebuta").symlink_to(os.environ["NEBUTA"])
    environment = {**os.environ, "PATH": os.pathsep.join([str(tmp_path), str(Path(sys.executable).parent), os.defpath])}
    check, tournament = (
        subprocess.check_output(["sh", "-ec", script], cwd=tmp_path, env=environment, text=True)
        for script in blocks("driving.md", "sh")[-2:]
    )
    assert re.findall(r"^(pass|fail|warn|skip) ", check, re.MULTILINE) == ["pass"] * 15
    assert "forfeits by cause: none" in tournament


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_bot_keeps_to_the_protocol(encoding):
    session = [
        (f"setoption name VariantPath value {OWN}", ["info string"]),
        ("position variant skirmish startpos", []),
        ("GO infinite # until told", []),
        ("isready", ["readyok"]),
        ("stop", ["bestmove a1b2"]),
        ("position variant haneto startpos moves c1c2 a3b3 b1d3", []),
        ("go", ["bestmove c2a3"]),
        ("query p1turn", ["response true"]),
        ("position startpos moves e2e4", ["error illegal-move"]),
        ("go", ["error no-position", "info depth", "bestmove (none)"]),
        (f"position variant hexachess fen {ROOKS} moves a1i9", []),
        ("go infinite", ["info depth", "bestmove (none)"]),
        ("go depth deep", ["error syntax", "info depth", "bestmove (none)"]),
        ("dance", ["error unknown-command"]),
        ("ugi", ["id name", "option name", "option name", "ugiok"]),
    ]
    result = talk("".join(f"{command}\r\n" for command, _ in session), encoding=encoding)
    replies = [" ".join(line.split()[:2]) for line in result.stdout.decode().splitlines()]
    assert replies == [reply for _, expected in session for reply in expected]
    assert (result.returncode, result.stderr.split()) == (0, [b"thinking"] * 2)


TELLER = "lambda game, go: print(__import__('json').dumps(vars(go))) or game.legal_actions()[0]"


@pytest.mark.parametrize(
    ("go", "milliseconds", "others"),
    [
        ("depth 3 nodes 40", None, {"depth": 3, "nodes": 40}),
        ("movetime 9000000", 9_000_000, {"movetime": 9_000_000}),
        ("p1time 5 p2time 90000000 p1inc 7 p2inc 2000000", 4_000_000, {"clock": 90_000_000, "increment": 2_000_000}),
        ("wtime 5 btime 8000000 movestogo 1", 4_000_000, {"clock": 8_000_000, "movestogo": 1}),
        ("movetime 9e6 depth 2.5 searchmoves a3b3", 9_000_000, {"movetime": 9_000_000, "depth": 2}),
        ("btime -5 movetime 100", 0, {"clock": 0, "movetime": 100}),
    ],
)
def test_a_bot_with_a_second_argument_gets_its_own_limits(go, milliseconds, others):
    limits = json.loads(talk(f"position startpos moves c1c2\ngo {go}\n", TELLER).stderr)
    assert limits.pop("milliseconds") == (milliseconds and pytest.approx(milliseconds, rel=0.01))
    assert {key: value for key, value in limits.items() if value is not None} == others


@pytest.mark.parametrize(("second", "told"), [("own=3", b"3"), ("limits=None", b"Limits("), ("*rest", b"()")])
def test_a_second_parameter_with_a_default_is_the_bots_own(second, told):
    name = second.strip("*").partition("=")[0]
    result = talk("go depth 1\n", f"lambda game, {second}: print({name}) or game.legal_actions()[0]")
    assert result.returncode == 0
    assert result.stderr.startswith(told)


def test_a_bot_reads_all_of_utf_16(tmp_path):
    path = tmp_path / "règles 盤.toml"
    path.write_bytes(OWN.read_bytes())
    commands = f"setoption name VariantPath value {path}\rposition variant skirmish startpos\rgo\r"
    assert talk(commands, encoding="utf-16").stdout.splitlines()[-1] == b"bestmove a1b2"


def test_a_bot_answers_in_utf_8_in_any_locale(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert "'盤'" in talk("盤\n").stdout.decode()


def test_a_bot_is_asked_again_while_its_turn_is_open():
    result = talk("position startpos moves c1c2 a3b3\ngo\n", "lambda game: 'done' if game.is_mid_turn() else 'b1d3'")
    assert result.stdout.split() == [b"bestmove", b"b1d3,done"]


@pytest.mark.parametrize(("turn", "cause"), [("'e2e4'", b"illegal-move"), ("''", b"no action"), ("None", b"not None")])
def test_a_bad_turn_ends_the_bot_with_its_cause(turn, cause):
    result = talk("go\n", f"lambda game: {turn}")
    assert (result.returncode, result.stdout) == (1, b"")
    assert cause in result.stderr.splitlines()[-1]
