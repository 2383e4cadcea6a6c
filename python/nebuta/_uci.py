"""The UCI loop that makes an engine of a bot."""

import inspect
import json
import pathlib
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from typing import BinaryIO, cast

from nebuta._bot import Bot, finish_turn
from nebuta._game import Game
from nebuta._native import Command, Lines, Session, State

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


def _time_for_turn(limits: Limits) -> int | None:
    allowed = [] if limits.movetime is None else [limits.movetime]
    if limits.clock is not None:
        share = limits.clock // (limits.movestogo or _USUAL_TURNS_LEFT) + (limits.increment or 0) // 2
        allowed += [share, limits.clock // 2]
    return min(allowed, default=None)


def _takes_limits(choose: Bot | TimedBot) -> bool:
    """A second parameter with a default, as in `choose(game, depth=3)`, is the bot's own unless it is `limits`."""
    seconds = list(inspect.signature(choose).parameters.values())[1:2]
    return any(
        second.kind in {second.POSITIONAL_ONLY, second.POSITIONAL_OR_KEYWORD}
        and (second.default is second.empty or second.name == "limits")
        for second in seconds
    )


class _UciLoop:
    """Leaves all but the choice of a turn to a session of the engine's own."""

    def __init__(self, bot: TimedBot, name: str, output: BinaryIO) -> None:
        self._bot, self._name, self._output = bot, name, output
        self._session = Session()
        # The answer to a search without limits, until it is called for.
        self._held: str | None = None

    def take(self, line: str) -> bool:
        """Answers one line, and returns whether more may come."""
        command = Command(line)
        if not command.is_read_only:
            self.release()
        if command.is_quit:
            return False
        if (game := self._session.game()) is None or (limits := command.limits(game)) is None:
            self._session.ask(line, self._relay)
            return True
        self._held = f"bestmove {self._best_turn(State.__new__(Game, game), Limits(**limits))}"
        if not command.is_infinite:
            self.release()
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

    def _best_turn(self, game: Game, limits: Limits) -> str:
        started, allowed = time.monotonic(), _time_for_turn(limits)

        def in_time(copy: Game) -> str:
            spent = int(1000 * (time.monotonic() - started))
            return self._bot(copy, replace(limits, milliseconds=allowed and max(allowed - spent, 0)))

        return ",".join(finish_turn(in_time, game))


def run_bot(choose: Bot | TimedBot, name: str | None = None) -> None:
    """Speaks the protocol on standard input and output until `quit`, and plays the turns that `choose` returns.

    `choose` gets a copy of the game and, if it takes a second argument, the `Limits` of `go`. It is asked again if it
    leaves the turn open. What it prints goes to standard error. Its exceptions, and an illegal turn, end the bot.
    `name` is for the handshake; by default the script's.
    """
    bot = cast(TimedBot, choose) if _takes_limits(choose) else lambda game, _: cast(Bot, choose)(game)
    loop = _UciLoop(bot, " ".join((name or pathlib.Path(sys.argv[0]).stem).split()), sys.stdout.buffer)
    sys.stdout.flush()
    with redirect_stdout(sys.stderr):
        for line in Lines(sys.stdin.buffer):
            if not loop.take(line):
                break
        loop.release()
