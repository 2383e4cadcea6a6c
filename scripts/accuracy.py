"""The accuracies that a review gives to random movers and to the engine, for docs/performance.md.

usage: accuracy.py NEBUTA [GAMES]
"""

import random
import statistics
import sys

from bench_engine import Engine, ready_engine

VARIANTS = ["hexachess", "hexachess3", "haneto3v3", "haneto2v2", "haneto"]
NODES = 2000
DEEP_NODES = 20_000
RANDOM_ACTIONS = 2
MAX_ACTIONS = 150


def ask(engine: Engine, command: str, reply: str) -> list[str]:
    engine.send(command)
    return engine.read_until(reply).splitlines()[-1].removeprefix(reply).split()


def play(engine: Engine, variant: str, seed: int, random_side: int | None) -> str:
    """Leaves the game on the engine, and returns its result."""
    rng = random.Random(seed)
    ask(engine, f"newgame {variant}", "status")
    for count in range(MAX_ACTIONS):
        if ask(engine, "query result", "response") != ["none"]:
            break
        if count < RANDOM_ACTIONS or ask(engine, "query side", "response") == [str(random_side)]:
            action = rng.choice(ask(engine, "legal", "legal"))
        else:
            action = ask(engine, f"go nodes {NODES}", "bestmove")[0]
        ask(engine, f"move {action}", "status")
    return ask(engine, "query result", "response")[0]


def accuracies(engine: Engine, nodes: int, first: int = 1, step: int = 1) -> list[float]:
    """Those of every `step`th player who has one, from turn `first` on."""
    words = ask(engine, f"review from {first} nodes {nodes}", "review accuracy")
    return [float(word) for word in words[::step] if word != "-"]


def row(engine: Engine, variant: str, games: int) -> str:
    ask(engine, f"newgame {variant}", "status")
    sides = len(ask(engine, "eval", "eval"))
    losers, quick, deep = [], [], []
    for seed in range(games):
        if play(engine, variant, seed, random_side=1) not in ("none", "draw", "p1win"):
            losers.append(min(accuracies(engine, NODES, step=sides)))
        play(engine, variant, seed, random_side=None)
        quick += accuracies(engine, NODES, first=RANDOM_ACTIONS + 1)
        deep += accuracies(engine, DEEP_NODES, first=RANDOM_ACTIONS + 1)
    means = [f"{statistics.mean(figures):.0f}%" for figures in (losers, quick, deep)]
    return f"| `{variant}` | {means[0]} | {max(losers):.0f}% | {means[1]} | {means[2]} |"


def main(nebuta: str, games: str = "10") -> None:
    with ready_engine(nebuta) as engine:
        engine.set_option("Hash", 1)
        for variant in VARIANTS:
            print(row(engine, variant, int(games)), flush=True)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
