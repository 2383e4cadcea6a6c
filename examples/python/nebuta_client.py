"""A client for Nebuta that needs only the standard library. Copy it into your harness."""

import json
import os
import subprocess
from dataclasses import dataclass
from typing import Any, Self


class EngineError(Exception):
    """A refused command, which changed nothing."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(f"{code}: {message}")
        self.code = code


@dataclass(frozen=True)
class Status:
    variant: str
    player: int
    side: int
    phase: str
    result: str
    reason: str
    last: str
    fen: str
    legal: list[str]

    @classmethod
    def parse(cls, text: str) -> Self:
        words = text.split()
        variant, player, side, phase, result, reason, last = words[1:14:2]
        fen, legal = " ".join(words[15:20]), words[21:]
        return cls(variant, int(player), int(side), phase, result, reason, last, fen, legal)


class Engine:
    """One engine process: the program named by $NEBUTA, or else `nebuta` on the PATH."""

    def __init__(self) -> None:
        program = os.environ.get("NEBUTA", "nebuta")
        self._process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.communicate("quit\n")

    def new_game(self, variant: str) -> Status:
        return Status.parse(self._ask(f"newgame {variant}", "status"))

    def move(self, actions: str) -> Status:
        return Status.parse(self._ask(f"move {actions}", "status"))

    def best_turn(self, limit: str) -> str | None:
        """Searches within a limit such as "nodes 1000". A finished game has no turn."""
        turn = self._ask(f"go {limit}", "bestmove").split()[0]
        return None if turn == "(none)" else turn

    def board(self) -> dict[str, Any]:
        board: dict[str, Any] = json.loads(self._ask("query board", "response"))
        return board

    def _ask(self, command: str, reply: str) -> str:
        assert self._process.stdin
        assert self._process.stdout
        print(command, file=self._process.stdin, flush=True)
        error = None
        for line in self._process.stdout:
            word, _, rest = line.rstrip().partition(" ")
            if word == "error":
                code, _, message = rest.partition(" ")
                error = EngineError(code, message)
            # A failed `go` still ends in a bestmove, which must not answer the next command.
            if error and (word == reply or reply != "bestmove"):
                raise error
            if word == reply:
                return rest
        raise EOFError("the engine has exited")
