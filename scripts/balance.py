"""Records the matches of scripts/balance.sh, whose JSON summaries come on standard input.

It writes the data file that `outlook` is built from, and from the same figures the table in docs/performance.md.
"""

import json
import re
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

ROOT = Path(__file__).parent.parent
DATA = ROOT / "src/rules/variants/balance.toml"
MANUAL = ROOT / "docs/performance.md"
TABLE = re.compile(r"(^## Balance\n.*?^\|---[^\n]*\n)(?:\|[^\n]*\n)+", re.MULTILINE | re.DOTALL)


@dataclass
class Balance:
    """One variant's figures. Wins and draws are percentages."""

    nodes: int
    games: int
    wins: list[int]
    draws: int
    repetitions: int
    shortest_turns: int
    median_turns: int
    longest_turns: int

    def cells(self) -> list[str]:
        return [
            f"{self.nodes:,}",
            f"{self.games:,}",
            ", ".join(f"{wins}%" for wins in self.wins) if any(self.wins) else "none",
            f"{self.draws}%",
            f"{self.repetitions}%",
            f"{self.shortest_turns}, {self.median_turns}, {self.longest_turns}",
        ]


def read(line: str, nodes: int) -> tuple[str, Balance]:
    summary = json.loads(line)
    games, turns = summary["games"] - summary["repeats"], summary["turns"]
    return summary["variant"], Balance(
        nodes=nodes,
        games=games,
        wins=[round(100 * wins / games) for wins in summary["wins_by_side"]],
        draws=round(100 * (games - sum(summary["wins_by_side"])) / games),
        repetitions=round(100 * summary["draws"].get("repetition", 0) / summary["games"]),
        shortest_turns=turns["min"],
        median_turns=round(turns["median"]),
        longest_turns=turns["max"],
    )


def write(variants: dict[str, Balance]) -> None:
    data, rows = "# Written by scripts/balance.sh. Wins, draws and repetitions are percentages of the games.\n", ""
    for name, balance in variants.items():
        data += f"\n[{name}]\n" + "".join(f"{key} = {value}\n" for key, value in asdict(balance).items())
        rows += f"| `{name}` | {' | '.join(balance.cells())} |\n"
    manual, tables = TABLE.subn(lambda found: found[1] + rows, MANUAL.read_text("utf-8"), count=1)
    if tables == 0:
        sys.exit(f"{MANUAL} has no table under the heading Balance")
    DATA.write_text(data, "utf-8")
    MANUAL.write_text(manual, "utf-8")
    print(rows, end="")


if __name__ == "__main__":
    write(dict(read(line, int(sys.argv[1])) for line in sys.stdin))
