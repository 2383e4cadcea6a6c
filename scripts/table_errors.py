"""How often engines without a table give up a win or a draw at 10,000 nodes.

usage: table_errors.py NEBUTA TABLE RECORDS ENGINE...
The positions are those of the match RECORDS that TABLE has, that are not lost, and that need more than a win in one.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from bench_engine import Engine, ready_engine

NODES = 10_000


def ask(engine: Engine, position: str, question: str) -> str:
    engine.send(f"position {position}", f"query {question}")
    return engine.read_until("response").removeprefix("response").strip()


def positions(judge: Engine, records: Path) -> dict[str, str]:
    """Each position without its counts, and its outcome."""
    found = {}
    for line in records.read_text().splitlines():
        game = json.loads(line)
        for length in range(len(game["turns"])):
            position = f"fen {game['fen']} moves {' '.join(game['turns'][:length])}"
            value = ask(judge, position, "value")
            if value.startswith(("win", "draw")) and value != "win 1":
                found[" ".join(ask(judge, position, "fen").split()[:3])] = value.split()[0]
    return found


def errors(judge: Engine, engine: Engine, outcomes: dict[str, str]) -> Counter[str]:
    given_up: Counter[str] = Counter()
    for fen, outcome in outcomes.items():
        engine.send("ucinewgame", f"position fen {fen}", f"go nodes {NODES}")
        turn = engine.read_until("bestmove").split()[-1]
        rivals = ask(judge, f"fen {fen} moves {turn}", "value").split()[0]
        given_up[outcome] += rivals != {"win": "loss", "draw": "draw"}[outcome]
    return given_up


def main(nebuta: str, table: str, records: str, *programs: str) -> None:
    with ready_engine(nebuta) as judge:
        judge.send(f"setoption name TablePath value {table}", "isready")
        if "error" in (answer := judge.read_until("readyok")):
            sys.exit(answer)
        outcomes = positions(judge, Path(records))
        counts = Counter(outcomes.values())
        for program in programs:
            with ready_engine(program) as engine:
                given_up = errors(judge, engine, outcomes)
            parts = [f"{given_up[outcome]} of {counts[outcome]} {outcome}s" for outcome in ("win", "draw")]
            print(f"{program} gave up {' and '.join(parts)}: {100 * given_up.total() / len(outcomes):.2f}%", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 5:
        sys.exit(__doc__)
    main(*sys.argv[1:])
