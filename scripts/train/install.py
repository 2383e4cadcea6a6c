"""Puts what some courses have learned in place of the old weights. scripts/train.sh runs it."""

import shutil
import sys
from pathlib import Path

from games import COURSES
from network import network_file, parts_of


def install(course: str, work: Path, weights: Path) -> None:
    game = COURSES[course].game.name
    learned, built_in = work / course / f"{game}.net", weights / f"{game}.net"
    old = parts_of(built_in.read_bytes()) if built_in.exists() else {}
    built_in.write_bytes(network_file(old | parts_of(learned.read_bytes())))
    # The general weights come from the course that has the game's name.
    if course == game:
        shutil.copy(learned.with_suffix(".txt"), weights)


if __name__ == "__main__":
    for name in sys.argv[3:]:
        install(name, Path(sys.argv[1]), Path(sys.argv[2]))
