"""What a PGN says about a game's turns, kept in step with a game that goes on changing."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TypedDict

ENDING_TAGS = ("Result", "Termination", "Reason", "Forfeits")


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
                self.line[index:] = _branch(self.line[index:], turn)
        return self.line[: len(turns)]

    def tags_for(self, turns: list[str], tags: dict[str, str]) -> dict[str, str]:
        """The ending of one line does not hold for another."""
        stale = {} if turns == self.turns_read else self.ending_read
        return {name: value for name, value in tags.items() if name not in stale or stale[name] != value}


def _branch(old: list[AnnotatedTurn], turn: str) -> list[AnnotatedTurn]:
    """The line that begins with `turn` in place of `old`, which becomes its variation."""
    others = old[0].pop("variations", [])
    new = next((line for line in others if line and line[0]["turn"] == turn), None)
    # An open turn that has gone on is no alternative to itself.
    has_gone_on = turn.startswith(old[0]["turn"] + ",")
    if new is None:
        new = old if has_gone_on else [{"turn": turn}]
        new[0]["turn"] = turn
    is_kept = new is not old and not (has_gone_on and len(old[0]) == 1)
    variations = [old] * is_kept + [line for line in others if line is not new] + new[0].get("variations", [])
    if variations:
        new[0]["variations"] = variations
    return new
