"""Measures the match runner's own CPU time and peak memory, without its engines'. Linux only.

It also counts the games that Nebuta forfeits under `movetime` with four games to a core.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

CASES = [
    ("hexachess", "--each depth=1 --max-turns 12", 1_000),
    ("hexachess", "--each depth=1 --max-turns 12", 10_000),
    ("haneto2v2v2", "--each depth=1", 100),
    ("hexachess", "--each movetime=10", 20),
]


def peak_kibibytes(process: int) -> int:
    for line in Path(f"/proc/{process}/status").read_text().splitlines():
        if line.startswith("VmHWM:"):
            return int(line.split()[1])
    return 0


def measure(nebuta: str, variant: str, limit: str, games: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        records = Path(folder, "games.jsonl")
        command = [nebuta, "match", "--variant", variant, *limit.split(), "--games", str(games), "--out", str(records)]
        runner = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        peak = 0
        # Until it is reaped, the system still has its times apart from its children's.
        while not os.waitid(os.P_PID, runner.pid, os.WEXITED | os.WNOWAIT | os.WNOHANG):
            peak = max(peak, peak_kibibytes(runner.pid))
            time.sleep(0.02)
        user, system = Path(f"/proc/{runner.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        if runner.wait() != 0:
            sys.exit(f"failed: {' '.join(command)}")
        turns = sum(len(json.loads(line)["turns"]) for line in records.read_text().splitlines())
    microseconds = 1e6 * (int(user) + int(system)) / os.sysconf("SC_CLK_TCK") / turns
    return f"runner {variant:12} {limit:30} {games:6} games {microseconds:5.0f} us a turn {peak / 1024:5.1f} MiB"


def crowded(nebuta: str, variant: str, movetime: int) -> str:
    at_once = 4 * len(os.sched_getaffinity(0))
    flags = f"--variant {variant} --each movetime={movetime} --concurrency {at_once} --games {6 * at_once} --json"
    summary = json.loads(subprocess.check_output([nebuta, "match", *flags.split()], stderr=subprocess.DEVNULL))
    mean, forfeited = summary["engines"][0]["mean_time"], summary["games_with_forfeits"]
    return f"crowded {variant:11} movetime={movetime:<3} {mean:5.1f} ms a turn, {forfeited} of {6 * at_once} forfeited"


if __name__ == "__main__":
    for case in CASES:
        print(measure(sys.argv[1], *case), flush=True)
    for variant, movetime in [("hexachess", 1), ("hexachess3", 5), ("haneto3v3", 20)]:
        print(crowded(sys.argv[1], variant, movetime), flush=True)
