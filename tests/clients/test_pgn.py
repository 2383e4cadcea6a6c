"""python-chess finds the games and the tags in our PGN files, though it cannot play their moves."""

import os
import subprocess

import chess.pgn
import pytest

MATCH = "match --engine name=Zoë --engine name=b --each nodes=100 option.Hash=1 --games 3 --max-turns 40"
TYPED = """[White "Ada \\"the rook\\""]
[Black "Bo"]
[Variant "hexachess"]
[FEN "Ra1/Pe1,Ri9 1 13,13"]

{%s} 1. a1b2 ; a brace } and { another
(1. a1a2 {a; b}) i9b2 0-1

"""


def nebuta(folder, words):
    subprocess.run([os.environ["NEBUTA"], *words.split()], cwd=folder, check=True, capture_output=True)


def tags_of(path):
    with path.open(encoding="utf8") as file:
        skipped = sum(iter(lambda: chess.pgn.skip_game(file), False))
        file.seek(0)
        games = list(iter(lambda: chess.pgn.read_headers(file), None))
    assert skipped == len(games)
    return games


@pytest.mark.parametrize(("variant", "sides"), [("haneto", 2), ("hexachess3", 3), ("quick", 2)])
def test_a_match(tmp_path, variant, sides):
    (tmp_path / "my.toml").write_text("[quick]\nbase = 'hexachess'\npips_to_win = 8\n")
    nebuta(tmp_path, f"--variants my.toml --variant {variant} {MATCH} --pgnout games.pgn")
    games = tags_of(tmp_path / "games.pgn")
    assert [(tags["Round"], tags["Variant"]) for tags in games] == [(number, variant) for number in "123"]
    for tags in games:
        names = [tags[name] for name in ["White", "Black", "Side3"] if name in tags]
        assert set(names) == {"Zoë", "b"}
        assert len(names) == len(tags["Result"].split("-")) == sides
        assert ("pips_to_win = 8" in tags.get("Rules", "")) == (variant == "quick")


def test_reviewed_games_with_awkward_comments(tmp_path):
    # In one of these games each word of the comment falls at the end of a line.
    comments = [f'{"x" * width} [Event "no tag"] % no escape' for width in range(50, 80)]
    (tmp_path / "typed.pgn").write_text("".join(TYPED % comment for comment in comments))
    nebuta(tmp_path, "review typed.pgn --depth 1 --pgnout reviewed.pgn")
    assert (tmp_path / "reviewed.pgn").read_text().count("a brace } and { another") == len(comments)
    games = tags_of(tmp_path / "reviewed.pgn")
    assert [(tags["Event"], tags["Black"], tags["Result"]) for tags in games] == [("?", "Bo", "0-1")] * len(comments)
