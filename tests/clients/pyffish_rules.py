"""Hexachess as Fairy-Stockfish plays it, on a 9 x 9 board with walls, for `nebuta check --rules`.

This file only translates the notation. Every move, count and result is pyffish's, which knows nothing of pips.
"""

import re
import sys

import pyffish

VARIANT = "hexachess"
pyffish.load_variant_config(f"""
[{VARIANT}]
maxRank = 9
maxFile = i
pawn = -
knight = -
bishop = -
rook = -
queen = -
king = -
customPiece1 = p:WrfFlbF
customPiece2 = n:DrfAlbArfNlbNfrNblNflFbrF
customPiece3 = r:RrfBlbB
startFen = ****P3p/***6/**7/*8/9/8*/7**/6***/5**** w - - 0 1
castling = false
promotionPieceTypes = -
nMoveRuleTypes = -
extinctionValue = loss
extinctionPieceTypes = *
""")


def square_fen(pieces, player, quiet):
    white, black = pieces.split("/")
    letters = {piece[1:]: piece[0] for piece in white.split(",")}
    letters |= {piece[1:]: piece[0].lower() for piece in black.split(",")}
    rows = (
        "".join(
            "*" if abs(file - rank) > 4 else letters.get(f"{'abcdefghi'[file]}{rank + 1}", ".") for file in range(9)
        )
        for rank in reversed(range(9))
    )
    board = re.sub(r"\.+", lambda empty: str(len(empty[0])), "/".join(rows))
    return f"{board} {'wb'[int(player) - 1]} - - {quiet} 1"


def hexagonal_fen(fen, pips, turns):
    board, colour, _, _, quiet, _ = fen.split()
    teams = [[], []]
    for rank, row in enumerate(reversed(re.sub(r"\d", lambda count: "." * int(count[0]), board).split("/")), 1):
        for file, letter in zip("abcdefghi", row, strict=True):
            if letter.isalpha():
                teams[letter.islower()].append(f"{letter.upper()}{file}{rank}")
    return f"{'/'.join(','.join(team) or '-' for team in teams)} {'wb'.index(colour) + 1} {pips} {quiet} {turns}"


def result(fen, moves, player):
    is_over, value = pyffish.is_immediate_game_end(VARIANT, fen, moves)
    if not is_over:
        is_over, value = pyffish.is_optional_game_end(VARIANT, fen, moves)
    if not is_over:
        return "none"
    return "draw" if value == 0 else f"p{player if value > 0 else 3 - player}win"


for line in sys.stdin:
    match line.split():
        case ["uci"]:
            print("uciok")
        case ["isready"]:
            print("readyok")
        case ["position", "variant", _, "fen", pieces, player, pips, quiet, turns, *words]:
            start, moves = square_fen(pieces, player, quiet), words[1:]
            fen = hexagonal_fen(pyffish.get_fen(VARIANT, start, moves), pips, int(turns) + len(moves))
            outcome = result(start, moves, int(fen.split()[1]))
        case ["legal"]:
            print("legal", *(pyffish.legal_moves(VARIANT, start, moves) if outcome == "none" else []))
        case ["query", "fen"]:
            print("response", fen)
        case ["query", "result"]:
            print("response", outcome)
        case ["quit"]:
            break
    sys.stdout.flush()
