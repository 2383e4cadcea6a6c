"""What a PGN says about a game's turns, kept in step with a game that goes on changing."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import TypedDict

from nebuta._native import branch


class _Turn(TypedDict):
    turn: str


class AnnotatedTurn(_Turn, total=False):
    """A turn of a line, as the protocol's games in JSON have it."""

    nags: list[int]
    comment: str
    comment_before: str
    commands: list[list[str]]
    variations: list[list[AnnotatedTurn]]


@dataclass
class Annotations:
    """Pickles name this class and its fields."""

    line: list[AnnotatedTurn] = field(default_factory=list)
    # The main line as it was read, and the tags that said how it ended.
    turns_read: list[str] = field(default_factory=list)
    ending_read: dict[str, str] = field(default_factory=dict)

    def follow(self, turns: list[str]) -> list[AnnotatedTurn]:
        """Makes `turns` the start of the main line. Turns beyond them stay, since they may be played again."""
        for index, turn in enumerate(turns):
            if index == len(self.line):
                self.line.append({"turn": turn})
            elif self.line[index]["turn"] != turn:
                self.line[index:] = json.loads(branch(json.dumps(self.line[index:]), turn))
        return self.line[: len(turns)]
