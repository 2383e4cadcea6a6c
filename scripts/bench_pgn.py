"""Sets `nebuta report` on PGN beside python-chess's `read_game` on chess games of the same lengths. Linux only.

Usage: bench_pgn.py NEBUTA [GAMES]   (default 100000)

Both check every move. The files repeat the games of one short match: first as bare moves, like people's games, and then
as the match wrote them, with a score and a time for each turn. The chess games are random, and have the same comments.
"""

import itertools
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import chess
import chess.pgn
from bench_runner import peak_kibibytes

MATCH = "match --variant hexachess --each nodes=200 --games 100 --noswap --max-turns 80"
# Its speed does not depend on the length of the file, and all of the games would take many minutes.
MAX_CHESS_GAMES = 5000
READ_CHESS = """
import sys, chess.pgn
with open(sys.argv[1]) as file:
    print(sum(not game.errors for game in iter(lambda: chess.pgn.read_game(file), None)), "games")
"""
COMMENT = re.compile(r"\{([^}]*)\}")


def chess_game(comments: list[str], rng: random.Random) -> str:
    """A game with a move for each comment."""
    board = chess.Board()
    while len(board.move_stack) < len(comments):
        if moves := list(board.legal_moves):
            board.push(rng.choice(moves))
        else:
            board.reset()
    game = chess.pgn.Game.from_board(board)
    for node, comment in zip(game.mainline(), comments, strict=True):
        node.comments = [comment]
    return f"{game}\n\n"


def bare(game: str) -> str:
    return re.sub(r'\[OpeningNumber ".*\n|\d+\.\.\.\s', "", COMMENT.sub("", game))


def write(path: Path, games: list[str], count: int) -> None:
    with path.open("w") as file:
        for number, game in zip(range(1, count + 1), itertools.cycle(games)):
            file.write(re.sub(r'\[(Round|OpeningNumber) ".*"', rf'[\1 "{number}"', game))


def measure(name: str, command: list[str], games: int) -> float:
    """Prints the games read in a second of processor time and the peak memory, and returns the first."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as reader:
        peak = 0
        while not os.waitid(os.P_PID, reader.pid, os.WEXITED | os.WNOWAIT | os.WNOHANG):
            peak = max(peak, peak_kibibytes(reader.pid))
            time.sleep(0.005)
        _, status, usage = os.wait4(reader.pid, 0)
        if status != 0 or not re.search(rf"\b{games} games", reader.communicate()[0]):
            sys.exit(f"failed: {' '.join(command)}")
    rate = games / (usage.ru_utime + usage.ru_stime)
    print(f"  {name:12} {games:7} games {rate:7.0f} a second {peak / 1024:6.1f} MiB", flush=True)
    return rate


def compare(nebuta: str, path: Path, ours: list[str], theirs: list[str], games: int) -> None:
    for count in (games // 10, games):
        write(path, ours, count)
        our_rate = measure("nebuta", [nebuta, "report", str(path)], count)
    count = min(games, MAX_CHESS_GAMES)
    write(path, theirs, count)
    their_rate = measure("python-chess", [sys.executable, "-c", READ_CHESS, str(path)], count)
    print(f"  ratio {our_rate / their_rate:.1f}", flush=True)


def main(nebuta: str, games: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.pgn")
        subprocess.run([nebuta, *MATCH.split(), "--pgnout", str(path)], check=True, capture_output=True)
        ours = re.split(r"(?m)^(?=\[Event )", path.read_text())[1:]
        comments, rng = [COMMENT.findall(game) for game in ours], random.Random(1)
        theirs = [chess_game(each, rng) for each in comments]
        turns = sum(map(len, comments)) / len(ours)
        print(f"bare moves, {turns:.0f} turns a game")
        compare(nebuta, path, [bare(game) for game in ours], [bare(game) for game in theirs], games)
        print("with scores and times")
        compare(nebuta, path, ours, theirs, games)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 100_000)
