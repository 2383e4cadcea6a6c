#!/usr/bin/env python3
"""The rules of Haneto and Hexachess in plain Python, with as much of the protocol as it takes to test them:

    nebuta check --rules --variant haneto --engine cmd=python3 arg=plain_rules.py

It shares no code with Nebuta and needs only the standard library. It trusts the FENs that it is given, and it
reads variant files in which each `base` comes before its use and no table has `corrects_board`.
"""

import re
import sys
import tomllib
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

Cell = tuple[int, int]  # file and rank, from 0
Keys = dict[str, Any]  # those of a variant file

DIRECTIONS = [(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)]
KINDS = {"P": "pawn", "N": "knight", "R": "rook"}
DEFAULTS: Keys = {
    "missing": "",
    "bridged": "",
    "centre": "",
    "centre_to_win": 0,
    "repetitions": 3,
    "pawn": {"leaps": [[1, 0]], "slides": [], "range": 0, "pips": 1},
    "knight": {"leaps": [[2, 0], [1, 1]], "slides": [], "range": 0, "pips": 2},
    "rook": {"leaps": [], "slides": [[1, 0]], "range": 0, "pips": 3},
}
# Every game here begins from a FEN, so the seats of Hexachess need no pieces.
BUILT_IN = """
haneto3 = { base = "haneto", seats_in_use = [1, 3, 5], players = 3 }
haneto4 = { base = "haneto", players = 4 }
haneto5 = { base = "haneto", seats_in_use = [1, 2, 3, 4, 5], players = 5 }
haneto6 = { base = "haneto", seats_in_use = [1, 2, 3, 4, 5, 6], players = 6 }
haneto2v2 = { base = "haneto4", sides = 2 }
haneto3v3 = { base = "haneto6", sides = 2 }
haneto2v2v2 = { base = "haneto6", sides = 3 }
hexachess = { game = "hexachess", board_side = 5, seats = [{}, {}], pips_to_win = 15 }
hexachess3 = { game = "hexachess", board_side = 6, seats = [{}, {}, {}], pips_to_win = 25 }
"""
HANETO: Keys = {
    "game": "haneto",
    "board_side": 4,
    "missing": "a1 d1 a4 d4 g4 d7 g7",
    "centre": "c3 d3 c4 e4 d5 e5",
    "seats": [{"cells": cells} for cells in ["b1 c1", "a2 a3", "b5 c6", "e7 f7", "g5 g6", "e2 f3"]],
    "seats_in_use": [1, 2, 4, 5],
    "players": 2,
}


@cache
def name(cell: Cell) -> str:
    return f"{chr(ord('a') + cell[0])}{cell[1] + 1}"


def cells_in(text: str | list[str]) -> list[Cell]:
    return [(ord(file) - ord("a"), int(rank) - 1) for file, rank in re.findall(r"([a-z])(\d+)", str(text))]


def fen_order(cell: Cell) -> tuple[int, int]:
    return cell[1], cell[0]


def offsets(shapes: list[list[int]]) -> set[Cell]:
    """Every rotation and mirror image of each shape: a steps in a line, then b after a turn of 60 degrees."""
    turns = list(zip(DIRECTIONS, DIRECTIONS[1:] + DIRECTIONS[:1], strict=True))
    both_ways = shapes + [[b, a] for a, b in shapes]
    return {(a * one[0] + b * two[0], a * one[1] + b * two[1]) for a, b in both_ways for one, two in turns}


class Variant:
    def __init__(self, keys: Keys) -> None:
        side = keys["board_side"]
        hexagon = {(f, r) for f in range(2 * side - 1) for r in range(2 * side - 1) if abs(f - r) < side}
        seats = [keys["seats"][number - 1] for number in keys.get("seats_in_use", range(1, len(keys["seats"]) + 1))]
        self.is_haneto: bool = keys["game"] == "haneto"
        self.cells = hexagon - set(cells_in(keys["missing"]))
        self.teams = len(seats)
        self.players: int = keys.get("players", self.teams)
        self.sides: int = keys.get("sides") or self.players
        self.quiet_limit: int = keys.get("quiet_limit", (100 if self.is_haneto else 50) * self.players)
        self.repetitions: int = keys["repetitions"]

        self.bridged = set(cells_in(keys["bridged"]))
        self.centre = cells_in(keys["centre"])
        self.centre_to_win: int = keys["centre_to_win"]
        self.drop_cells = [cells_in(seat.get("drop", seat.get("cells", ""))) for seat in seats]

        self.pips_to_win: int = keys.get("pips_to_win", 0)
        self.pips: dict[str, int] = {letter: keys[kind]["pips"] for letter, kind in KINDS.items()}
        self.leaps = {letter: offsets(keys[kind]["leaps"]) for letter, kind in KINDS.items()}
        self.slides = {letter: offsets(keys[kind]["slides"]) for letter, kind in KINDS.items()}
        self.range: dict[str, int] = {letter: keys[kind]["range"] or 2 * side for letter, kind in KINDS.items()}

    def line(self, cell: Cell, step: Cell) -> Iterator[Cell]:
        """The cells from `cell` outwards, across bridges, as far as a hole or the rim."""
        while True:
            cell = (cell[0] + step[0], cell[1] + step[1])
            if cell in self.cells:
                yield cell
            elif cell not in self.bridged:
                return


class Piece(NamedTuple):
    team: int
    letter: str


class Game:
    """What both games share. Teams, players and sides count from 0."""

    def __init__(self, variant: Variant, fen: list[str]) -> None:
        self.variant = variant
        self.board: dict[Cell, Piece] = {}
        for team, pieces in enumerate(fen[0].split("/")):
            for letter, cell in zip(re.findall("[A-Z]", pieces), cells_in(pieces), strict=True):
                self.board[cell] = Piece(team, letter)
        self.player = int(fen[1]) - 1
        self.read_third_field(fen[2])
        self.quiet, self.turns = int(fen[3]), int(fen[4])
        self.seen: Counter[object] = Counter()
        self.result = "none"
        if not self.is_mid_turn():
            self.judge()

    def fen(self) -> str:
        teams: list[list[str]] = [[] for _ in range(self.variant.teams)]
        for cell in sorted(self.board, key=fen_order):
            teams[self.board[cell].team].append(self.board[cell].letter + name(cell))
        pieces = "/".join(",".join(team) or "-" for team in teams)
        return f"{pieces} {self.player + 1} {self.third_field()} {self.quiet} {self.turns}"

    def legal(self) -> list[str]:
        if self.result != "none":
            return []
        return self.actions() or ["pass"]

    def play(self, action: str) -> None:
        if action not in self.legal():
            raise ValueError(f"{action} is not legal")
        if action == "pass":
            self.end_turn(is_quiet=True)
        else:
            self.make(action)

    def end_turn(self, is_quiet: bool) -> None:
        self.player = self.next_player()
        self.quiet = self.quiet + 1 if is_quiet else 0
        self.turns += 1
        self.judge()

    def judge(self) -> None:
        # Pips change only together with the board.
        position = (frozenset(self.board.items()), self.player)
        self.seen[position] += 1
        is_repeated = 0 < self.variant.repetitions <= self.seen[position]
        is_too_quiet = 0 < self.variant.quiet_limit <= self.quiet
        winner = self.winner()
        if winner is not None:
            self.result = f"p{winner + 1}win"
        elif is_repeated or is_too_quiet:
            self.result = "draw"

    def next_player(self) -> int:
        return (self.player + 1) % self.variant.players

    def is_mid_turn(self) -> bool:
        return False

    def read_third_field(self, text: str) -> None:
        raise NotImplementedError

    def third_field(self) -> str:
        raise NotImplementedError

    def actions(self) -> list[str]:
        raise NotImplementedError

    def make(self, action: str) -> None:
        raise NotImplementedError

    def winner(self) -> int | None:
        raise NotImplementedError


class Haneto(Game):
    def read_third_field(self, text: str) -> None:
        self.jumped = set(cells_in(text))

    def third_field(self) -> str:
        return ",".join(name(cell) for cell in sorted(self.jumped, key=fen_order)) or "-"

    def is_mid_turn(self) -> bool:
        return bool(self.jumped)

    def moves_from(self, origin: Cell) -> Iterator[tuple[Cell, list[Cell]]]:
        """Where a piece can go, each with the row that it jumps. A step jumps none."""
        for direction in DIRECTIONS:
            row: list[Cell] = []
            for cell in self.variant.line(origin, direction):
                if cell not in self.board:
                    yield cell, row
                    break
                row.append(cell)

    def drops(self) -> dict[Cell, int]:
        """Where the mover can drop a captain, and that of which team."""
        drops: dict[Cell, int] = {}
        for team in range(self.player, self.variant.teams, self.variant.players):
            if Piece(team, "C") not in self.board.values():
                for cell in self.variant.drop_cells[team]:
                    if cell not in self.board:
                        drops.setdefault(cell, team)
        return drops

    def actions(self) -> list[str]:
        if self.jumped:
            empty = self.variant.cells - self.board.keys()
            return [name(origin) + name(target) for origin in self.jumped for target in empty] + ["done"]
        own = [cell for cell, piece in self.board.items() if piece.team % self.variant.players == self.player]
        moves = [name(origin) + name(target) for origin in own for target, _ in self.moves_from(origin)]
        return moves + ["@" + name(cell) for cell in self.drops()]

    def make(self, action: str) -> None:
        if action == "done":
            self.jumped = set()
        elif action.startswith("@"):
            [cell] = cells_in(action)
            self.board[cell] = Piece(self.drops()[cell], "C")
        else:
            origin, target = cells_in(action)
            if self.jumped:
                self.jumped.remove(origin)
            else:
                self.jumped = set(dict(self.moves_from(origin))[target])
            self.board[target] = self.board.pop(origin)
        if not self.jumped:
            self.end_turn(is_quiet=not action.startswith("@"))

    def winner(self) -> int | None:
        if any(cell not in self.board for cell in self.variant.centre):
            return None
        players = [self.board[cell].team % self.variant.players for cell in self.variant.centre]
        (side, most), *others = Counter(player % self.variant.sides for player in players).most_common()
        is_alone = all(count < most for _, count in others)
        return side if is_alone and most >= self.variant.centre_to_win else None


class Hexachess(Game):
    def read_third_field(self, text: str) -> None:
        self.pips = [int(count) for count in text.split(",")]

    def third_field(self) -> str:
        return ",".join(str(count) for count in self.pips)

    def targets(self, origin: Cell) -> set[Cell]:
        letter = self.board[origin].letter
        targets = {(origin[0] + f, origin[1] + r) for f, r in self.variant.leaps[letter]} & self.variant.cells
        for step in self.variant.slides[letter]:
            for count, cell in enumerate(self.variant.line(origin, step), 1):
                targets.add(cell)
                if cell in self.board or count == self.variant.range[letter]:
                    break
        return targets

    def actions(self) -> list[str]:
        own = {cell for cell, piece in self.board.items() if piece.team == self.player}
        return [name(origin) + name(target) for origin in own for target in self.targets(origin) - own]

    def make(self, action: str) -> None:
        origin, target = cells_in(action)
        victim = self.board.get(target)
        if victim:
            self.pips[self.player] += self.variant.pips[victim.letter]
        self.board[target] = self.board.pop(origin)
        self.end_turn(is_quiet=victim is None)

    def survivors(self) -> set[int]:
        return {piece.team for piece in self.board.values()}

    def next_player(self) -> int:
        player = super().next_player()
        while player not in self.survivors():
            player = (player + 1) % self.variant.players
        return player

    def winner(self) -> int | None:
        for player, pips in enumerate(self.pips):
            if pips >= self.variant.pips_to_win:
                return player
        survivors = self.survivors()
        return survivors.pop() if len(survivors) == 1 else None


DEFINITIONS = {"haneto": DEFAULTS | HANETO}


def define(toml: str) -> None:
    for title, table in tomllib.loads(toml).items():
        base = DEFINITIONS[table["base"].lower()] if "base" in table else DEFAULTS
        DEFINITIONS[title.lower()] = base | table | {kind: base[kind] | table.get(kind, {}) for kind in KINDS.values()}
    variant_named.cache_clear()


@cache
def variant_named(title: str) -> Variant:
    return Variant(DEFINITIONS[title.lower()])


def set_up(title: str, fen: list[str], moves: list[str]) -> Game:
    variant = variant_named(title)
    game = Haneto(variant, fen) if variant.is_haneto else Hexachess(variant, fen)
    for action in " ".join(moves).replace(",", " ").split():
        game.play(action)
    return game


def main() -> None:
    define(BUILT_IN)
    game = None
    for line in sys.stdin:
        match line.split():
            case ["uci"]:
                print("uciok")
            case ["isready"]:
                print("readyok")
            case ["setoption", "name", "VariantPath", "value", *_]:
                with open(line.split(maxsplit=4)[4].strip(), encoding="utf-8-sig") as file:
                    define(file.read())
            case ["position", "variant", title, "fen", *words]:
                try:
                    game = set_up(title, words[:5], words[6:])
                except ValueError as error:
                    print("error illegal-move", error)
            case ["legal"] if game:
                print("legal", *game.legal())
            case ["query", "fen"] if game:
                print("response", game.fen())
            case ["query", "result"] if game:
                print("response", game.result)
            case ["quit"]:
                break
        sys.stdout.flush()


if __name__ == "__main__":
    main()
