"""What an engine finds. Times are in milliseconds and chances in thousandths, as in the protocol."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Score:
    """How the mover's side stands: one of the two is None.

    `cp` is an estimate, in which 100 is a pip or a centre cell. `mate` is proven: a win within so many of the
    side's turns or, if negative, a loss.
    """

    cp: int | None = None
    mate: int | None = None


@dataclass(frozen=True)
class Line:
    """One line of play, `pv`, with the fields of the protocol's `info`.

    `chances` has each side's chance to win, and `wdl` those that the mover's side wins, draws and loses.
    """

    pv: list[str]
    score: Score
    chances: list[int]
    wdl: list[int]
    multipv: int
    depth: int
    seldepth: int
    nodes: int
    nps: int
    hashfull: int
    time: int
    tbhits: int


@dataclass(frozen=True)
class Best(Line):
    """A search's answer: the best line, its `turn`, the expected reply, and all `lines` of `multi_pv`."""

    turn: str
    ponder: str | None
    lines: list[Line]


@dataclass(frozen=True)
class TurnReview:
    """One turn of a game, judged.

    `turn` is its place, from 1. `best` is a better turn, or else the one `played`. `loss` is what the mover's side
    lost of the point, and `label` is None, "inaccuracy", "mistake" or "blunder".
    """

    turn: int
    player: int
    played: str
    best: str
    chances: list[int]
    loss: int
    label: str | None


@dataclass(frozen=True)
class Review:
    """A game's `turns`, judged, and each player's `accuracy` in percent: None for one with nothing at stake."""

    turns: list[TurnReview]
    accuracy: list[float | None]
