"""`nebuta check --rules` against rules that were written apart from ours: as they are, and with planted bugs."""

import json
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from planted_bugs import BUGS

ROOT = Path(__file__).parents[2]
NEBUTA = Path(shutil.which(os.environ["NEBUTA"])).resolve()
PLAIN_RULES = ROOT / "examples" / "python" / "plain_rules.py"
VARIANT_FILES = [
    *sorted(ROOT.glob("examples/variants/*.toml")),
    *(ROOT / "tests" / "data" / f"{name}.toml" for name in ["odd_moves", "odd_variants", "small_boards"]),
]
BUILT_IN = re.findall(r"^\S+", subprocess.check_output([NEBUTA, "variants"], text=True), re.MULTILINE)
OWN = [
    "haneto-trihex-bridged",
    "haneto-three-teams",
    "haneto-bridges",
    "haneto-full",
    "haneto-uneven",
    "haneto-tiny",
    "haneto-endless",
    "crowded",
    "short-handed",
    "hexachess-bishops",
    "hexachess-holes",
    "hexachess-medley",
    "hexachess-tiny",
]


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    variants = tmp_path_factory.mktemp("variants") / "all.toml"
    variants.write_text("\n".join(file.read_text() for file in VARIANT_FILES))

    def check(program, variant, *flags):
        command = [NEBUTA, "check", "--rules", "--json", "--variants", variants, "--variant", variant, *flags]
        engine = ["--engine", f"cmd={sys.executable}", f"arg={program}", "timeout=60"]
        done = subprocess.run(command + engine, stdout=subprocess.PIPE, check=False)
        report = json.loads(done.stdout)
        assert done.returncode == int(not report["passed"]) == int(bool(report["differences"]))
        return report["differences"]

    return check


def in_parallel(function, items):
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(function, items))


def planted(path, *edits):
    text = PLAIN_RULES.read_text()
    for old, new in edits:
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    path.write_text(text)
    return path


def edits_of(name):
    return next(edits for title, _, *edits in BUGS if title == name)


def answer(program, variant, difference):
    """What a new process says to the commands that a difference gives."""
    position = f"position variant {variant} fen {difference['fen']} moves {' '.join(difference['moves'])}"
    commands = "\n".join([*difference["earlier"], position, difference["question"], ""])
    first_line = subprocess.check_output(program, input=commands, text=True).splitlines()[0]
    return first_line.removeprefix("response").removeprefix("legal").split()


def test_the_unchanged_program_passes_in_every_variant(check):
    assert len(BUILT_IN) == 10
    variants = BUILT_IN + OWN
    assert in_parallel(lambda variant: check(PLAIN_RULES, variant), variants) == [[]] * len(variants)


def test_the_default_cases_find_every_planted_bug(check, tmp_path):
    def differences(numbered):
        number, (_, variant, *edits) = numbered
        program = planted(tmp_path / f"{number}.py", *edits)
        # These are the first of the default cases, and most bugs need no more.
        return check(program, variant, "--cases", "600") or check(program, variant)

    found = dict(zip((name for name, *_ in BUGS), in_parallel(differences, enumerate(BUGS)), strict=True))
    assert len(found) == len(BUGS) >= 30
    assert [name for name, differences in found.items() if not differences] == []
    # A bug that only breaks the program would prove nothing.
    kinds = {name: [difference["kind"] for difference in differences] for name, differences in found.items()}
    assert {name: kinds for name, kinds in kinds.items() if len(kinds) > 4 or "crashes" in str(kinds)} == {}


def test_each_of_several_bugs_is_reported_once_and_shrunk(check, tmp_path):
    names = [
        "a rook goes at most seven cells",
        "the last player does not win",
        "a pawn's move resets the quiet count",
        "the set-up position does not count",
    ]
    program = planted(tmp_path / "bugs.py", *(edit for name in names for edit in edits_of(name)))
    differences = check(program, "hexachess")
    sizes = {
        each["kind"]: (each["about"].split(":")[0], len(re.findall("[PNR]", each["fen"])), len(each["moves"]))
        for each in differences
    }
    assert len(differences) == len(sizes)
    assert sizes == {
        "its legal actions lack a rook's move": ("rook", 2, 0),
        "it plays on where the game is over (survivor)": ("last player", 1, 0),
        "its quiet count is too low": ("pawn", 2, 1),
        "it plays on where the game is over (repetition)": ("repetition from the FEN", 2, 8),
    }
    for difference in differences:
        assert answer([NEBUTA], "hexachess", difference) == difference["expected"].split()
        assert sorted(answer([sys.executable, program], "hexachess", difference)) == sorted(difference["got"].split())


def test_what_a_program_keeps_from_earlier_positions_is_reported_with_them(check, tmp_path):
    program = planted(tmp_path / "stale.py", *edits_of("the positions of earlier games count"))
    [difference] = check(program, "haneto", "--cases", "1500")
    assert difference["kind"].endswith("but only after earlier positions")
    assert 1 <= len(difference["earlier"]) <= 2
    assert answer([sys.executable, program], "haneto", difference) == difference["got"].split()
    assert answer([sys.executable, program], "haneto", difference | {"earlier": []}) == difference["expected"].split()


def test_pyffish_has_the_moves_of_hexachess_and_lacks_its_pips(check):
    # It is slow to set up a position.
    differences = check(Path(__file__).parent / "pyffish_rules.py", "hexachess", "--cases", "1200")
    kinds = {difference["kind"] for difference in differences}
    assert {"its FEN has other pips", "it plays on where the game is over (pips)"} <= kinds
    assert [kind for kind in kinds if re.search("legal|pieces|error|crash|hang", kind)] == []


def test_the_manual_can_be_followed_from_top_to_bottom(tmp_path):
    """Runs each `sh` block about the rules. A `text` block after one is what it prints."""
    page = (ROOT / "docs" / "testing.md").read_text().split("## Check an engine before a match")[0]
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    (tmp_path / "nebuta").symlink_to(NEBUTA)
    (tmp_path / "test_vectors.py").write_text(re.findall("```python\n(.*?)```", page, re.DOTALL)[-1])
    path = os.pathsep.join([str(tmp_path), str(Path(sys.executable).parent), os.environ["PATH"]])
    steps = re.findall("```sh\n(.*?)```(?:\n\n```text\n(.*?)```)?", page, re.DOTALL)
    assert len(steps) >= 5
    for script, shown in steps:
        environment = {**os.environ, "PATH": path}
        done = subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.returncode == int("difference 1" in shown), done
        assert not shown or re.fullmatch(re.escape(shown).replace("…", ".*"), done.stdout), done.stdout
