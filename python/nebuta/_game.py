"""A game with its history."""

from __future__ import annotations

import copy
import functools
import io
import json
from os import PathLike
from typing import TYPE_CHECKING, Any

from nebuta._annotations import AnnotatedTurn, Annotations
from nebuta._error import Error
from nebuta._native import PgnReader, State, Variant, write_pgn

if TYPE_CHECKING:
    from typing_extensions import Self

Path = str | PathLike[str]


def variant_names(variants: Path | None = None) -> list[str]:
    """The names of the built-in variants, and of those in the file `variants`."""
    return Variant.names(variants)


@functools.lru_cache(maxsize=16)
def _defined_variant(name: str, definition: str) -> Variant:
    """The games of one pickle share their variant's tables."""
    return Variant.defined(name, definition)


class Game(State):
    """A game of `variant` that begins at `fen`, or else at the start. `variants` is a file of your own variants.

    Actions, turns and results are the protocol's strings. A refusal raises `nebuta.Error` and changes nothing.
    Two games are equal when their variants and FENs are.
    """

    comment: str = ""
    """The comment that PGN has before the first turn."""
    _annotations: Annotations | None = None

    def __new__(cls, variant: str = "haneto", fen: str | None = None, *, variants: Path | None = None) -> Self:
        return super().__new__(cls, State._start(Variant.named(variant, variants), fen))

    @classmethod
    def _of(cls, variant: Variant, fen: str | None = None, actions: str = "") -> Self:
        game = State.__new__(cls, State._start(variant, fen))
        game.play(actions)
        return game

    @classmethod
    def _unpickle_1(cls, variant: str, definition: str, fen: str, actions: str) -> Self:
        """Pickles name this method, so it stays; another format gets another number."""
        return cls._of(_defined_variant(variant, definition), fen, actions)

    @classmethod
    def from_pgn(cls, text: str, variant: str = "haneto", *, variants: Path | None = None) -> Self:
        """The first game of `text`, at the end of its main line. `variant` is that of a game that names none."""
        game = cls._next_of(PgnReader(io.BytesIO(text.encode(errors="surrogatepass")), variant, variants))
        if game is None:
            raise Error("no-game", "the text has neither a tag nor a move")
        return game

    @classmethod
    def _next_of(cls, reader: PgnReader) -> Self | None:
        if (found := reader.read()) is None:
            return None
        game, fields = State.__new__(cls, found[0]), json.loads(found[1])
        game.tags, game.comment = fields.pop("tags"), fields.pop("comment")
        game._annotations = Annotations(**fields)
        return game

    def to_pgn(self) -> str:
        """The turns played, with the `tags` and the annotations, as PGN. It ends with a blank line."""
        annotations, tags = self._annotations or Annotations(), {name: str(value) for name, value in self.tags.items()}
        fields = {"tags": tags, "comment": self.comment, "line": annotations.follow(self.turns)}
        return write_pgn(self, json.dumps(vars(annotations) | fields))

    @functools.cached_property
    def tags(self) -> dict[str, str]:
        """PGN's tags, such as "White" and "Result", which you may change."""
        return {}

    def annotated_turns(self) -> list[AnnotatedTurn]:
        """A `dict` for each turn played, with its comment, marks and variations. Change one to annotate its turn."""
        self._annotations = self._annotations or Annotations()
        return self._annotations.follow(self.turns)

    @property
    def variant(self) -> str:
        """The variant's name."""
        return self._variant.name

    def board(self) -> dict[str, Any]:
        """The cells, teams and thresholds, as `query board` has them."""
        board: dict[str, Any] = json.loads(self._variant.board_json)
        return board

    def copy(self) -> Self:
        """An independent game with the same history."""
        game = State.__new__(type(self), self)
        for name, value in vars(self).items():
            vars(game)[name] = copy.deepcopy(value) if name in ("tags", "_annotations") else value
        return game

    def _repr_svg_(self) -> str:
        return self.svg()

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        game = memo[id(self)] = self.copy()
        vars(game).update(copy.deepcopy(vars(self), memo))
        return game

    def __reduce__(self) -> tuple[Any, ...]:
        saved = self.variant, self._variant.definition, self.first_fen, " ".join(self.turns)
        return self._unpickle_1, saved, vars(self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self._variant == other._variant and self.fen == other.fen

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.variant!r}, {self.fen!r})"

    def __str__(self) -> str:
        """The whole game, as `query game` has it."""
        return " ".join(["variant", self.variant, "fen", self.first_fen, "moves", *self.turns])
