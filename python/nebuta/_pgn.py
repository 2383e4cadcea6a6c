"""Files of many games."""

from __future__ import annotations

import contextlib
import warnings
from collections.abc import Callable, Iterator
from os import PathLike
from typing import IO

from nebuta._error import Error
from nebuta._game import Game, Path
from nebuta._native import PgnReader


class _Bytes:
    """Any open file, as the native reader takes it."""

    def __init__(self, file: IO[str] | IO[bytes]) -> None:
        self._read = getattr(file, "read1", file.read)

    def read1(self, size: int, /) -> bytes:
        # A character takes up to four bytes.
        chunk = self._read(size // 4)
        return chunk.encode(errors="surrogatepass") if isinstance(chunk, str) else bytes(chunk)


def read_pgn(
    file: Path | IO[str] | IO[bytes],
    variant: str = "haneto",
    *,
    variants: Path | None = None,
    on_error: Callable[[Error], object] | None = None,
) -> Iterator[Game]:
    """The games of a PGN file, one at a time, as `Game.from_pgn` gives them. `file` is a path or an open file.

    A game with a mistake is skipped. Its `Error` goes to `on_error`, which may raise it, or else becomes a warning.
    """
    with contextlib.ExitStack() as stack:
        opened = stack.enter_context(open(file, "rb")) if isinstance(file, (str, PathLike)) else file
        reader = PgnReader(_Bytes(opened), variant, variants)
        while True:
            try:
                game = Game._next_of(reader)
            except Error as error:
                if on_error is None:
                    warnings.warn(f"skipped {error.message}", stacklevel=2)
                else:
                    on_error(error)
                continue
            if game is None:
                return
            yield game
