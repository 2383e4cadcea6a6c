"""Searches and reviews."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from numbers import Integral
from typing import TYPE_CHECKING, Any, TypedDict

from nebuta import _native
from nebuta._error import Error
from nebuta._game import Game, Path
from nebuta._results import Best, Line, Review, Score, TurnReview

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Options(TypedDict, total=False):
    hash: int
    threads: int
    multi_pv: int
    distinct_first_actions: bool
    move_overhead: int
    skill_level: int
    seed: int
    eval_file: Path | None
    table_path: Path | None


RANGES = {
    "hash": (1, 65536),
    "threads": (1, 1024),
    "multi_pv": (1, 256),
    "move_overhead": (0, 5000),
    "skill_level": (0, 20),
    "seed": (0, 2**31 - 1),
}


class Engine:
    """The engine, in this process. It takes the options of `configure`.

    It thinks without the interpreter's lock, and Ctrl-C ends a search. One engine does one thing at a time, so
    give each thread its own. A copy or a pickle has the options, and reads their files again.
    """

    def __init__(self, **options: Unpack[Options]) -> None:
        self._engine = _native.Engine()
        self._options: dict[str, Any] = {}
        self._handle: _native.SearchHandle | None = None
        self._lock, self._process, self._is_busy = threading.RLock(), os.getpid(), False
        self.configure(**options)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (), dict(self._options)

    def __setstate__(self, options: Options) -> None:
        self.configure(**options)

    def configure(self, **options: Unpack[Options]) -> None:
        """Sets the protocol's options, in turn.

        They are hash, threads, multi_pv, distinct_first_actions, move_overhead, skill_level, seed, eval_file and
        table_path. With a file, the engine refuses games of other rules than the file's.
        """
        with self._exclusive():
            for name, value in options.items():
                self._options[name] = self._set(name, value)

    def clear(self) -> None:
        """Forgets what earlier searches learned, as for a new game."""
        with self._exclusive():
            self._engine.clear()

    def search(
        self,
        game: Game,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        movetime: float | None = None,
        mate: int | None = None,
        clocks: Sequence[float | None] = (),
        increments: Sequence[float | None] = (),
        movestogo: int | None = None,
        searchmoves: Iterable[str] = (),
        infinite: bool = False,
        ponder: bool = False,
        on_line: Callable[[Line], object] | None = None,
    ) -> Best:
        """Finds the rest of the turn, and plays nothing. It ends at the first limit, or with none after a second.

        The limits are those of the protocol's `go`, with times in milliseconds; `clocks` and `increments` have one
        for each side. `on_line` gets each line of play as it is found.
        """
        limits = {
            "depth": depth,
            "nodes": nodes,
            "movetime": movetime,
            "mate": mate,
            "clocks": list(clocks),
            "increments": list(increments),
            "movestogo": movestogo,
            "searchmoves": searchmoves.split() if isinstance(searchmoves, str) else list(searchmoves),
            "infinite": bool(infinite),
            "ponder": bool(ponder),
        }
        with self._exclusive():
            return self._search(game, limits, on_line=on_line)

    def bot(self, *, depth: int | None = None, nodes: int | None = None, movetime: float | None = None) -> EngineBot:
        """A function from a game to this engine's turn, for `run_bot` or for a seat in an environment.

        It clears the engine before each turn, so that its choice does not depend on earlier ones.
        """
        return EngineBot(self, {"depth": depth, "nodes": nodes, "movetime": movetime})

    def evaluate(self, game: Game) -> list[int]:
        """What the position is worth to each side with no search: 100 is a pip, or a centre cell."""
        with self._exclusive():
            return self._engine.evaluate(game)

    def review(
        self, game: Game, *, depth: int | None = None, nodes: int | None = None, movetime: float | None = None
    ) -> Review:
        """Judges each whole turn of the game with this limit, or else with 100,000 nodes."""
        events: list[dict[str, Any]] = []
        with self._exclusive():
            limits = {"depth": depth, "nodes": nodes, "movetime": movetime}
            self._follow(self._engine.review(game, limits), events.append)
        return Review([TurnReview(**event) for event in events[:-1]], **events[-1])

    def stop(self) -> None:
        """From another thread or from `on_line`: makes the running search or review return what it has."""
        if self._handle:
            self._handle.stop()

    def ponder_hit(self) -> None:
        """From another thread or from `on_line`: the limits of a search with `ponder` apply from now."""
        if self._handle:
            self._handle.ponder_hit()

    @contextmanager
    def _exclusive(self) -> Iterator[None]:
        # No thread but the forking one goes on in a child, so there a lock that is held stays held.
        if not self._lock.acquire(blocking=self._process == os.getpid()):
            raise RuntimeError("this process was forked while the engine was busy: make a new one, or copy it")
        was_busy, self._is_busy, self._process = self._is_busy, True, os.getpid()
        try:
            if was_busy:
                raise RuntimeError("while an engine searches, on_line may only call its stop() and ponder_hit()")
            yield
        finally:
            self._is_busy = was_busy
            self._lock.release()

    def _set(self, name: str, value: Any) -> object:
        """Gives the value as a copy of the engine needs it, in whichever folder."""
        if name in RANGES:
            least, most = RANGES[name]
            if not isinstance(value, Integral) or not least <= int(value) <= most:
                raise Error("bad-option", f"{name} takes a whole number from {least} to {most}, not {value!r}")
            self._engine.set_number(name, int(value))
            return value
        if name == "distinct_first_actions":
            if value not in (False, True):
                raise Error("bad-option", f"{name} takes True or False, not {value!r}")
            self._engine.set_number(name, int(value))
            return value
        if name not in Options.__annotations__:
            raise Error("bad-option", f"there is no option {name!r}; try {', '.join(Options.__annotations__)}")
        is_off = str(value).lower() == "none" and value is not None
        path = "none" if is_off else os.path.abspath(value) if value else None
        if name == "table_path":
            self._engine.set_table(_native.Table(path) if path and not is_off else None, not is_off)
        else:
            self._engine.set_weights(path)
        return path

    def _follow(self, handle: _native.SearchHandle, on_event: Callable[[dict[str, Any]], object]) -> None:
        self._handle = handle
        handle.follow(on_event)

    def _search(
        self, game: Game, limits: dict[str, Any], salt: int = 0, on_line: Callable[[Line], object] | None = None
    ) -> Best:
        if game.is_over():
            raise Error("game-over", "the game is over", "game-over")
        lines: list[Line] = []
        answer: dict[str, Any] = {}

        def take(event: dict[str, Any]) -> None:
            if "pv" not in event:
                answer.update(event)
                return
            line = Line(score=Score(*event.pop("score")), **event)
            lines[line.multipv - 1 :] = [line]
            if on_line:
                on_line(line)

        self._follow(self._engine.search(game, limits, salt), take)
        return Best(**vars(lines[0]), **answer, lines=lines)


@dataclass(frozen=True, eq=False)
class EngineBot:
    """What `Engine.bot` gives."""

    engine: Engine
    limits: dict[str, Any]
    salt: int = 0

    def __call__(self, game: Game) -> str:
        with self.engine._exclusive():
            self.engine._engine.clear()
            return self.engine._search(game, self.limits, self.salt).turn

    def with_seed(self, seed: int) -> EngineBot:
        """The same bot with other misjudgements, if it plays below full skill."""
        return replace(self, salt=seed)
