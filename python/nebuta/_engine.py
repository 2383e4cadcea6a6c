"""Searches and reviews."""

from __future__ import annotations

import json
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields
from typing import TYPE_CHECKING, Any, TypedDict

from nebuta._error import Error
from nebuta._findings import Best, Line, Review, Score, TurnReview
from nebuta._game import Game, Path
from nebuta._native import Session, Variant
from nebuta._session import Reply, ask

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Options(TypedDict, total=False):
    hash: int
    threads: int
    multi_pv: int
    move_overhead: int
    skill_level: int
    seed: int
    eval_file: Path | None
    table_path: Path | None


OPTION_NAMES = {"multi_pv": "MultiPV", "move_overhead": "Move Overhead", "skill_level": "Skill Level"}
FILE_OPTIONS = {"eval_file": "EvalFile", "table_path": "TablePath"}


def _limits(**amounts: float | None) -> list[str]:
    return [f"{word} {int(amount)}" for word, amount in amounts.items() if amount is not None]


def _fields(kind: type[Line | TurnReview], reply: Reply) -> dict[str, Any]:
    return {field.name: reply[field.name] for field in fields(kind)}


def _refuse_misfit(reply: Reply) -> None:
    """The protocol only remarks on a file for other rules, with the first search."""
    if "string" in reply:
        raise Error("bad-option", reply["string"])


def _opener(game: Game, turn: str) -> str:
    """An action or a turn as one word. The protocol would skip an illegal one."""
    game.copy().act(turn)
    return "".join(turn.split())


class Engine:
    """The engine, in this process. It takes the options of `configure`.

    It thinks without the interpreter's lock, and Ctrl-C ends a search. One engine does one thing at a time, so
    give each thread its own.
    """

    def __init__(self, **options: Unpack[Options]) -> None:
        self._session = Session()
        self._lock = threading.RLock()
        self._is_busy = False
        self._variant: Variant | None = None
        self._files: dict[str, object] = {}
        for shown in "Ponder", "ShowChances", "UCI_ShowWDL":
            self._set(shown, "true")
        self.configure(**options)

    def configure(self, **options: Unpack[Options]) -> None:
        """Sets hash, threads, multi_pv, move_overhead, skill_level, seed, eval_file or table_path, in turn.

        They are the protocol's options. A file is for one variant, so it is read with the next game.
        """
        with self._alone():
            for name, value in options.items():
                if name not in Options.__annotations__:
                    raise Error("bad-option", f"there is no option {name!r}; try {', '.join(Options.__annotations__)}")
                if name in FILE_OPTIONS:
                    self._files[FILE_OPTIONS[name]], self._variant = value, None
                else:
                    self._set(OPTION_NAMES.get(name, name), value)

    def clear(self) -> None:
        """Forgets what earlier searches learned, as for a new game."""
        with self._alone():
            ask(self._session, "ucinewgame")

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
        if game.is_over():
            raise Error("game-over", "the game is over", "game-over")
        words = _limits(depth=depth, nodes=nodes, movetime=movetime, mate=mate, movestogo=movestogo)
        words += _limits(**{f"p{side}time": time for side, time in enumerate(clocks, 1)})
        words += _limits(**{f"p{side}inc": time for side, time in enumerate(increments, 1)})
        words += [word for word, is_on in [("infinite", infinite), ("ponder", ponder)] if is_on]
        turns = searchmoves.split() if isinstance(searchmoves, str) else searchmoves
        words += ["searchmoves", *(_opener(game, turn) for turn in turns)]
        lines: list[Line] = []

        def take(reply: Reply) -> None:
            if "pv" in reply:
                line = Line(**_fields(Line, {"tbhits": 0, **reply, "score": Score(**reply["score"])}))
                lines[line.multipv - 1 :] = [line]
                if on_line:
                    on_line(line)

        answer = self._ask_about(game, " ".join(["go", *words]), take)
        return Best(**vars(lines[0]), turn=answer["move"], ponder=answer["ponder"], lines=lines)

    def bot(
        self, *, depth: int | None = None, nodes: int | None = None, movetime: float | None = None
    ) -> Callable[[Game], str]:
        """A function from a game to this engine's turn, for `run_bot` or for a seat in an environment."""
        return lambda game: self.search(game, depth=depth, nodes=nodes, movetime=movetime).turn

    def evaluate(self, game: Game) -> list[int]:
        """What the position is worth to each side with no search: 100 is a pip, or a centre cell."""
        return list(self._ask_about(game, "eval")["cp"])

    def review(
        self, game: Game, *, depth: int | None = None, nodes: int | None = None, movetime: float | None = None
    ) -> Review:
        """Judges each whole turn of the game with this limit, or else with 100,000 nodes."""
        replies: list[Reply] = []
        command = " ".join(["review", *_limits(depth=depth, nodes=nodes, movetime=movetime)])
        accuracy = self._ask_about(game, command, replies.append)["accuracy"]
        return Review([TurnReview(**_fields(TurnReview, reply)) for reply in replies[:-1]], accuracy)

    def stop(self) -> None:
        """From another thread or from `on_line`: makes the running search or review return what it has."""
        self._session.send("stop")

    def ponder_hit(self) -> None:
        """From another thread or from `on_line`: the limits of a search with `ponder` apply from now."""
        self._session.send("ponderhit")

    @contextmanager
    def _alone(self) -> Iterator[None]:
        with self._lock:
            if self._is_busy:
                raise RuntimeError("while an engine searches, on_line may only call its stop() and ponder_hit()")
            try:
                self._is_busy = True
                yield
            finally:
                self._is_busy = False

    def _set(self, option: str, value: object) -> None:
        ask(self._session, f"setoption name {option} value {value}")

    def _ask_about(self, game: Game, command: str, on_reply: Callable[[Reply], object] = lambda _: None) -> Reply:
        with self._alone():
            if self._variant != game._variant:
                self._variant = None
                ask(self._session, f"define recorded {json.dumps(game._variant.definition)}")
                ask(self._session, f"newgame {game.variant}")
                for option, path in self._files.items():
                    self._set(option, path or "")
                if self._files:
                    ask(self._session, "go depth 0", _refuse_misfit)
                self._variant = game._variant
            ask(self._session, f"position {game}")
            return ask(self._session, command, on_reply)
