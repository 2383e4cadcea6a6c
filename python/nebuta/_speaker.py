"""A function that chooses turns, as an engine."""

import inspect
import json
import pathlib
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, BinaryIO, cast

from nebuta._bot import Bot, finish_turn
from nebuta._error import Error
from nebuta._game import Game, defined_variant
from nebuta._native import Lines, Session

# A clock is spread over so many turns, unless `go` says when it is topped up.
_USUAL_TURNS_LEFT = 30


@dataclass(frozen=True)
class Limits:
    """What `go` allows a bot. Times are in milliseconds, and what `go` leaves out is None.

    `milliseconds` is what the bot may still spend on this turn: of `movetime`, or of a fair part of its `clock`.
    """

    milliseconds: int | None = None
    movetime: int | None = None
    depth: int | None = None
    nodes: int | None = None
    clock: int | None = None
    increment: int | None = None
    movestogo: int | None = None


TimedBot = Callable[[Game, Limits], str]


def _limits(words: list[str], side: int) -> Limits:
    """From the words after `go`."""
    numbers: dict[str, int] = {}
    for key, value in pairwise(words):
        with suppress(ValueError):
            numbers[key] = max(int(value), 0)
    colour = {1: "w", 2: "b"}.get(side)
    clock, increment = (numbers.get(f"p{side}{key}", numbers.get(f"{colour}{key}")) for key in ("time", "inc"))
    movetime, movestogo = numbers.get("movetime"), numbers.get("movestogo")
    allowed = [] if movetime is None else [movetime]
    if clock is not None:
        allowed += [clock // (movestogo or _USUAL_TURNS_LEFT) + (increment or 0) // 2, clock // 2]
    return Limits(
        min(allowed, default=None), movetime, numbers.get("depth"), numbers.get("nodes"), clock, increment, movestogo
    )


def _takes_limits(choose: Bot | TimedBot) -> bool:
    """A second parameter with a default, as in `choose(game, depth=3)`, is the bot's own unless it is `limits`."""
    seconds = list(inspect.signature(choose).parameters.values())[1:2]
    return any(
        second.kind in {second.POSITIONAL_ONLY, second.POSITIONAL_OR_KEYWORD}
        and (second.default is second.empty or second.name == "limits")
        for second in seconds
    )


class _Speaker:
    """Leaves all but the choice of a turn to a session of the engine's own."""

    def __init__(self, bot: TimedBot, name: str, output: BinaryIO) -> None:
        self._bot, self._name, self._output = bot, name, output
        self._session = Session()
        # The answer to a search without limits, until it is called for.
        self._held: str | None = None

    def take(self, line: str) -> bool:
        """Answers one line, and returns whether more may come."""
        words = line.partition("#")[0].lower().split()
        if words and words[0] not in {"isready", "debug", "query", "status", "legal"}:
            self.release()
        match words:
            case ["quit", *_]:
                return False
            case ["go", *limits] if "perft" not in limits:
                self._held = f"bestmove {self._best_turn(limits)}"
                if {"infinite", "ponder"}.isdisjoint(limits) or self._held.endswith("(none)"):
                    self.release()
            case _:
                self._session.ask(line, self._relay)
        return True

    def release(self) -> None:
        if self._held:
            self._say(self._held)
        self._held = None

    def _say(self, line: str) -> None:
        self._output.write(f"{line}\n".encode(errors="replace"))
        self._output.flush()

    def _relay(self, as_json: str, text: str) -> None:
        match json.loads(as_json):
            case {"type": "id", "name": _}:
                self._say(f"id name {self._name}")
            case {"type": "option", "name": "Variant" | "VariantPath"}:
                self._say(text)
            case {"type": kind} if kind not in {"id", "option"}:
                self._say(text)

    def _ask(self, command: str) -> Any:
        """The last reply. An `error` is raised."""
        replies: list[Any] = []
        self._session.ask(command, lambda as_json, _: replies.append(json.loads(as_json)))
        for reply in replies:
            if reply["type"] == "error":
                raise Error(reply["code"], reply["message"])
        return replies[-1]

    def _best_turn(self, words: list[str]) -> str:
        started = time.monotonic()
        try:
            # Only `go` says whether the last position was refused.
            self._ask("go perft 0")
        except Error as error:
            self._say(f"error {error.code} {error.message}")
            return "(none)"
        start, _, actions = self._ask("query game")["value"].rpartition(" moves")
        _, name, _, fen = start.split(maxsplit=3)
        variant = defined_variant(name, self._ask("query definition")["value"])
        game = Game._of(variant, fen, actions)
        if game.is_over():
            return "(none)"
        limits = _limits(words, game.side)

        def in_time(copy: Game) -> str:
            spent = int(1000 * (time.monotonic() - started))
            left = limits.milliseconds and max(limits.milliseconds - spent, 0)
            return self._bot(copy, replace(limits, milliseconds=left))

        return ",".join(finish_turn(in_time, game))


def run_bot(choose: Bot | TimedBot, name: str | None = None) -> None:
    """Speaks the protocol on standard input and output until `quit`, and plays the turns that `choose` returns.

    `choose` gets a copy of the game and, if it takes a second argument, the `Limits` of `go`. It is asked again if it
    leaves the turn open. What it prints goes to standard error. Its exceptions, and an illegal turn, end the bot.
    `name` is for the handshake; by default the script's.
    """
    bot = cast(TimedBot, choose) if _takes_limits(choose) else lambda game, _: cast(Bot, choose)(game)
    speaker = _Speaker(bot, " ".join((name or pathlib.Path(sys.argv[0]).stem).split()), sys.stdout.buffer)
    sys.stdout.flush()
    with redirect_stdout(sys.stderr):
        for line in Lines(sys.stdin.buffer):
            if not speaker.take(line):
                break
        speaker.release()
