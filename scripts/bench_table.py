"""How long the built-in table of `haneto` takes to answer, through the protocol.

usage: bench_table.py NEBUTA
The usual positions come from games at a low skill level. The others are random, with a jump over four pieces.
"""

import random
import statistics
import sys
import time

from bench_engine import Engine, ready_engine

POSITIONS = 2000
QUESTIONS = {"query value": "response", "query values": "response", "go nodes 1": "bestmove"}
ROW = ["a3", "b3", "c3", "d3", "e3", "f3"]
OTHER_CELLS = "b1 c1 a2 b2 c2 d2 e2 b4 c4 e4 f4 b5 c5 d5 e5 f5 g5 c6 d6 e6 f6 g6 e7 f7"


def ask(engine: Engine, command: str, reply: str) -> str:
    engine.send(command)
    return engine.read_until(reply).splitlines()[-1].removeprefix(reply).strip()


def usual_positions(program: str) -> list[str]:
    fens: list[str] = []
    with ready_engine(program) as engine:
        engine.send("setoption name Skill Level value 8")
        while len(fens) < POSITIONS:
            if ask(engine, "query gameover", "response") == "true":
                engine.send("position startpos", f"setoption name Seed value {len(fens)}")
            fens.append(ask(engine, "query fen", "response"))
            ask(engine, f"turn {ask(engine, 'go nodes 500', 'bestmove')}", "status")
    return fens


def with_long_jump(rng: random.Random) -> str:
    others = ROW[1:5] + rng.sample(OTHER_CELLS.split(), 7)
    rng.shuffle(others)
    cells = [ROW[0], *others]
    return "/".join("M{},M{},C{}".format(*cells[team : team + 3]) for team in range(0, 12, 3)) + " 1 -"


def milliseconds(engine: Engine, fen: str, question: str) -> float:
    engine.send(f"position fen {fen}")
    ask(engine, "isready", "readyok")
    started = time.perf_counter()
    ask(engine, question, QUESTIONS[question])
    return 1000 * (time.perf_counter() - started)


def main(program: str) -> None:
    rng = random.Random(1)
    kinds = {"usual": usual_positions(program), "long jump": [with_long_jump(rng) for _ in range(POSITIONS)]}
    with ready_engine(program) as engine:
        print(f"the first value: {milliseconds(engine, kinds['usual'][0], 'query value'):.2f} ms")
        for question in QUESTIONS:
            for kind, fens in kinds.items():
                times = sorted(milliseconds(engine, fen, question) for fen in fens)
                median, high = statistics.median(times), times[len(times) * 99 // 100]
                print(f"{question}, {kind}: median {median:.3f} ms, 99% {high:.2f} ms, most {times[-1]:.2f} ms")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
