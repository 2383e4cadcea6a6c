"""Measures the engine's speed, latency and memory as ratios to Stockfish's in the same run. Linux only."""

import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

STOCKFISH = "/usr/games/stockfish"
# Hash 16, one thread, and so many nodes in each of its positions.
STOCKFISH_BENCH = ["bench", "16", "1", "20000", "default", "nodes"]
LATENCY_ROUNDS = 11
MEMORY_ROUNDS = 3
THREAD_ROUNDS = 3
THREAD_MOVETIME_MS = 300
SECONDS_BEFORE_STOP = 0.05


class Engine:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self.process = process

    def send(self, *commands: str) -> None:
        assert self.process.stdin
        print(*commands, sep="\n", file=self.process.stdin, flush=True)

    def read_until(self, word: str) -> str:
        assert self.process.stdout
        lines = []
        for line in self.process.stdout:
            lines.append(line)
            if line.startswith(word):
                return "".join(lines)
        sys.exit(f"{self.process.args!r} ended before its {word}")

    def set_option(self, name: str, value: int) -> bool:
        """Whether the engine took it."""
        self.send(f"setoption name {name} value {value}", "isready")
        return "error" not in self.read_until("readyok")


@contextmanager
def ready_engine(program: str) -> Iterator[Engine]:
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            engine = Engine(process)
            engine.send("uci", "isready")
            engine.read_until("readyok")
            yield engine
        finally:
            process.kill()


def last_number(pattern: str, text: str) -> int:
    return int(re.findall(pattern, text)[-1])


def bench_speed(command: list[str], pattern: str) -> int:
    finished = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=True)
    return last_number(pattern, finished.stdout + finished.stderr)


def start_milliseconds(program: str) -> float:
    started = time.perf_counter()
    with ready_engine(program):
        return 1e3 * (time.perf_counter() - started)


def idle_mebibytes(program: str) -> float:
    with ready_engine(program) as engine:
        engine.set_option("Hash", 16)
        return last_number(r"VmRSS:\s+(\d+)", Path(f"/proc/{engine.process.pid}/status").read_text()) / 1024


def stop_milliseconds(engine: Engine) -> float:
    engine.send("position startpos", "go infinite")
    time.sleep(SECONDS_BEFORE_STOP)
    # Reading what has piled up is not the engine's delay.
    engine.send("isready")
    engine.read_until("readyok")
    started = time.perf_counter()
    engine.send("stop")
    engine.read_until("bestmove")
    return 1e3 * (time.perf_counter() - started)


def nodes_searched(engine: Engine, threads: int) -> int:
    engine.set_option("Threads", threads)
    engine.send("ucinewgame", "position variant hexachess startpos", f"go movetime {THREAD_MOVETIME_MS}")
    return last_number(r" nodes (\d+)", engine.read_until("bestmove"))


def alternating_medians(rounds: int, first: Callable[[], float], second: Callable[[], float]) -> tuple[float, float]:
    """Taking turns spreads the machine's changing load over both."""
    firsts, seconds = zip(*[(first(), second()) for _ in range(rounds)], strict=True)
    return statistics.median(firsts), statistics.median(seconds)


def report(what: str, ours: float, theirs: float, reference: str = "stockfish") -> None:
    print(f"{what:42} {ours:9.3f}   {reference:10} {theirs:9.3f}   ratio {ours / theirs:6.3f}", flush=True)


def report_search_speed(nebuta: str) -> None:
    for variant in (None, "hexachess", "haneto"):
        ours = bench_speed([nebuta, "bench", *(["--variant", variant] if variant else [])], r"(\d+) nps")
        theirs = bench_speed([STOCKFISH, *STOCKFISH_BENCH], r"Nodes/second\s*: (\d+)")
        report(f"search {variant or 'all variants'}, million nodes/s", ours / 1e6, theirs / 1e6)


def report_threads(engine: Engine) -> None:
    if not engine.set_option("Threads", 2):
        print("two threads: the option was refused")
        return
    two, one = alternating_medians(THREAD_ROUNDS, lambda: nodes_searched(engine, 2), lambda: nodes_searched(engine, 1))
    report(f"two threads, million nodes in {THREAD_MOVETIME_MS} ms", two / 1e6, one / 1e6, "one thread")


def main(nebuta: str) -> None:
    report_search_speed(nebuta)
    starts = alternating_medians(
        LATENCY_ROUNDS, lambda: start_milliseconds(nebuta), lambda: start_milliseconds(STOCKFISH)
    )
    report("start to readyok, ms", *starts)
    memories = alternating_medians(MEMORY_ROUNDS, lambda: idle_mebibytes(nebuta), lambda: idle_mebibytes(STOCKFISH))
    report("idle memory with Hash 16, MiB", *memories)
    with ready_engine(nebuta) as ours, ready_engine(STOCKFISH) as theirs:
        stops = alternating_medians(LATENCY_ROUNDS, lambda: stop_milliseconds(ours), lambda: stop_milliseconds(theirs))
        report("stop to bestmove, ms", *stops)
        report_threads(ours)


if __name__ == "__main__":
    main(sys.argv[1])
