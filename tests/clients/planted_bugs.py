"""Bugs to plant in examples/python/plain_rules.py, one at a time.

Each has a name, the variant to test it in, and one or more pairs of a text in that file and what replaces it.
"""

ROW_GROWS = "row.append(cell)"
LANDS = "yield cell, row"
MOVES_OR_PASS = 'return self.actions() or ["pass"]'
HANETO_ACTIONS = 'return moves + ["@" + name(cell) for cell in self.drops()]'
EMPTY_CELLS = "empty = self.variant.cells - self.board.keys()"
HANETO_TURN_ENDS = 'self.end_turn(is_quiet=not action.startswith("@"))'
HANETO_WINNER = "return side if is_alone and most >= self.variant.centre_to_win else None"
POSITION_KEY = "position = (frozenset(self.board.items()), self.player)"
COUNTS_POSITION = "self.seen[position] += 1"
JUDGES_SET_UP = "if not self.is_mid_turn():\n            self.judge()"
SLIDE_ENDS = "if cell in self.board or count == self.variant.range[letter]:"
SCORES = "self.pips[self.player] += self.variant.pips[victim.letter]"
QUIET_LIMIT = "(100 if self.is_haneto else 50) * self.players"
RELOCATES = "self.jumped.remove(origin)"
JUMPS = "self.moves_from(origin))[target])"
READS_JUMPED = "self.jumped = set(cells_in(text))"
IS_IN_HAND = 'if Piece(team, "C") not in self.board.values():'
PASSES = "self.end_turn(is_quiet=True)"
FINDS_WINNER = "winner = self.winner()"
HEXACHESS_TURN_ENDS = "self.end_turn(is_quiet=victim is None)"

HANETO = [
    ("a jump passes at most three", "haneto", (LANDS, "yield from [(cell, row)] * (len(row) < 4)")),
    ("a jump crosses the hole", "haneto3", ('cells_in(keys["bridged"]))', "[(3, 3)])")),
    ("a corner is on the board", "haneto", ("a1 d1 a4 d4 g4 d7 g7", "a1 d1 a4 d4 g4 d7")),
    (
        "a captain cannot jump a captain",
        "haneto4",
        (
            ROW_GROWS,
            f'{ROW_GROWS}\n                if self.board[cell].letter == self.board[origin].letter == "C": break',
        ),
    ),
    (
        "own pieces are not relocated",
        "haneto2v2",
        (
            "set(dict(self.moves_from(origin))[target])",
            "{c for c in dict(self.moves_from(origin))[target] if self.board[c].team != self.board[origin].team}",
        ),
    ),
    (
        "the jumper's old cell is not empty",
        "haneto",
        ("self.jumped = set(cells_in(text))", "self.jumped = set(cells_in(text)); self.left = None"),
        ("self.jumped = set(dict(", "self.left = origin; self.jumped = set(dict("),
        (EMPTY_CELLS, EMPTY_CELLS + " - {self.left}"),
    ),
    (
        "the first of four relocated pieces may go again",
        "haneto5",
        (
            RELOCATES,
            "self.jumped.remove(origin)\n                if len(self.jumped) == 3: self.jumped.add(target)",
        ),
    ),
    ("the turn ends with the first relocation", "haneto", (RELOCATES, "self.jumped.clear()")),
    ("no done before the first relocation of four", "haneto3", ('+ ["done"]', '+ ["done"] * (len(self.jumped) < 4)')),
    (
        "only the first free cell takes a drop",
        "haneto6",
        ("drops.setdefault(cell, team)", "drops.setdefault(cell, team); break"),
    ),
    (
        "the second team never drops",
        "haneto",
        ("range(self.player, self.variant.teams, self.variant.players)", "[self.player]"),
    ),
    (
        "a partner's captain may be dropped",
        "haneto3v3",
        (
            "range(self.player, self.variant.teams, self.variant.players)",
            "range(self.player % self.variant.sides, self.variant.teams, self.variant.sides)",
        ),
    ),
    ("a drop is a quiet turn", "haneto3", (HANETO_TURN_ENDS, "self.end_turn(is_quiet=True)")),
    (
        "done resets the quiet count",
        "haneto4",
        (HANETO_TURN_ENDS, 'self.end_turn(is_quiet=action[0] != "@" and action != "done")'),
    ),
    ("there is no pass", "haneto6", (MOVES_OR_PASS, "return self.actions()")),
    (
        "a player with only a drop may pass",
        "haneto6",
        (HANETO_ACTIONS, HANETO_ACTIONS + ' + ["pass"] * (not moves and bool(self.drops()))'),
    ),
    (
        "a player with only jumps may pass",
        "haneto",
        (
            HANETO_ACTIONS,
            HANETO_ACTIONS + ' + ["pass"] * (bool(moves) and all(r for c in own for _, r in self.moves_from(c)))',
        ),
    ),
    ("a pass resets the quiet count", "haneto6", ("self.end_turn(is_quiet=True)", "self.end_turn(is_quiet=False)")),
    (
        "a win is judged between relocations",
        "haneto",
        (
            HANETO_TURN_ENDS,
            HANETO_TURN_ENDS + '\n        elif self.winner() is not None: self.result = f"p{self.winner() + 1}win"',
        ),
    ),
    ("a win takes four cells", "haneto2v2v2", ('"centre_to_win": 0', '"centre_to_win": 4')),
    ("2-1-1-1-1 does not win", "haneto5", ('"centre_to_win": 0', '"centre_to_win": 3')),
    ("partners count apart", "haneto2v2", ("player % self.variant.sides for player", "player for player")),
    (
        "a lead of three sides wins",
        "haneto3",
        (
            "is_alone = all(count < most for _, count in others)",
            "is_alone = len(others) > 1 and others[1][1] == most or all(count < most for _, count in others)",
        ),
    ),
    (
        "a shared lead is a draw",
        "haneto4",
        (HANETO_WINNER, 'if not is_alone: self.result = "draw"\n        ' + HANETO_WINNER),
    ),
    (
        "five cells of one side win",
        "haneto",
        (
            "if any(cell not in self.board for cell in self.variant.centre):",
            "if [self.board[c].team % 2 for c in self.variant.centre if c in self.board] == [1] * 5: return 1\n"
            "        if any(cell not in self.board for cell in self.variant.centre):",
        ),
    ),
    ("a FEN with an open relocation is judged", "haneto3v3", (JUDGES_SET_UP, "self.judge()")),
    ("cells to relocate are sorted by file", "haneto", ("sorted(self.jumped, key=fen_order)", "sorted(self.jumped)")),
    (
        "a relocated captain becomes a member",
        "haneto6",
        (RELOCATES, 'self.jumped.remove(origin); self.board[origin] = Piece(self.board[origin].team, "M")'),
    ),
    (
        "one long jump of one captain is missing",
        "haneto",
        (LANDS, 'yield from [(cell, row)] * ((len(row), origin, self.board[origin].letter) != (4, (6, 5), "C"))'),
    ),
    (
        "no relocation onto the piece's own seat",
        "haneto4",
        ("in empty]", "in empty if target not in self.variant.drop_cells[self.board[origin].team]]"),
    ),
    (
        "a captain on its seat counts as in hand",
        "haneto3",
        (IS_IN_HAND, 'if all(p != (team, "C") or c in self.variant.drop_cells[team] for c, p in self.board.items()):'),
    ),
    (
        "three captains break a tie",
        "haneto3v3",
        (
            HANETO_WINNER,
            'captains = [self.board[c].team % 2 for c in self.variant.centre if self.board[c].letter == "C"]\n'
            f"        if not is_alone and captains == [0, 0, 0]: return 0\n        {HANETO_WINNER}",
        ),
    ),
    ("six of six does not win", "haneto2v2v2", ("is_alone = all(", "is_alone = bool(others) and all(")),
    (
        "done wins only for a mover who is in the centre",
        "haneto3v3",
        (
            "self.jumped = set()",
            "self.jumped = set(); "
            "self.absent = all(self.board.get(c, [9])[0] != self.player for c in self.variant.centre)",
        ),
        (FINDS_WINNER, 'winner = None if getattr(self, "absent", False) else self.winner()'),
    ),
    (
        "a centre that stays full is not judged again",
        "haneto4",
        (
            FINDS_WINNER,
            'winner = None if getattr(self, "was_full", False) else self.winner()\n'
            "        self.was_full = all(cell in self.board for cell in self.variant.centre)",
        ),
    ),
    (
        "a win in mid-turn is remembered",
        "haneto6",
        (HANETO_TURN_ENDS, HANETO_TURN_ENDS + "\n        elif self.winner() is not None: self.early = self.winner()"),
        (FINDS_WINNER, 'winner = getattr(self, "early", self.winner())'),
    ),
    (
        "a piece is relocated only once in a game",
        "haneto6",
        (READS_JUMPED, READS_JUMPED + "; self.moved = set()"),
        (RELOCATES, RELOCATES + "; self.moved.add(target)"),
        (JUMPS, JUMPS + " - self.moved"),
    ),
    (
        "a pass does not reach the quiet limit",
        "haneto6",
        (PASSES, "self.player = self.next_player(); self.quiet += 1; self.turns += 1"),
    ),
    (
        "the position after a pass does not count",
        "haneto3v3",
        (PASSES, f"seen = self.seen.copy(); {PASSES}; self.seen = seen"),
    ),
    (
        "a stuck player is skipped",
        "haneto2v2v2",
        (HANETO_TURN_ENDS, HANETO_TURN_ENDS + '; self.player = (self.player + (self.legal() == ["pass"])) % 6'),
    ),
    (
        "a long jump clears the history",
        "haneto3",
        (JUMPS, JUMPS + "\n                if len(self.jumped) > 2: self.seen.clear()"),
    ),
    ("a relocation clears the history", "haneto", (RELOCATES, RELOCATES + "; self.seen.clear()")),
    (
        "legal actions are kept whatever is to relocate",
        "haneto",
        (
            MOVES_OR_PASS,
            "key = (frozenset(self.board.items()), self.player, self.is_mid_turn())\n"
            '        return globals().setdefault("KEPT", {}).setdefault(key, self.actions() or ["pass"])',
        ),
    ),
]

HEXACHESS = [
    ("a rook goes at most seven cells", "hexachess", ('keys[kind]["range"] or 2 * side', "7")),
    ("a rook goes at most nine cells", "hexachess3", ('keys[kind]["range"] or 2 * side', "9")),
    (
        "a rook slides on after a capture of a pawn",
        "hexachess",
        (SLIDE_ENDS, 'if cell in self.board and self.board[cell] != Piece(1 - self.player, "P"):'),
    ),
    ("a knight has no straight leaps", "hexachess", ("[[2, 0], [1, 1]]", "[[1, 1]]")),
    (
        "a knight scores three for player 3",
        "hexachess3",
        (SCORES, SCORES + ' + (victim.letter == "N" and self.player == 2)'),
    ),
    ("the pips must be passed", "hexachess", ("pips >= self.variant.pips_to_win", "pips > self.variant.pips_to_win")),
    (
        "the pips must be hit exactly",
        "hexachess3",
        ("pips >= self.variant.pips_to_win", "pips == self.variant.pips_to_win"),
    ),
    ("the last player does not win", "hexachess", ("survivors.pop() if len(survivors) == 1 else None", "None")),
    (
        "the last player comes before the pips",
        "hexachess3",
        (
            "for player, pips in enumerate(self.pips):",
            "for player, pips in enumerate(self.pips * (len(self.survivors()) > 1)):",
        ),
    ),
    (
        "an eliminated player passes",
        "hexachess3",
        (
            "while player not in self.survivors():",
            "while player not in self.survivors() and len(self.survivors()) == 1:",
        ),
    ),
    (
        "a skipped player counts as a turn",
        "hexachess3",
        (
            "            player = (player + 1) % self.variant.players",
            "            player = (player + 1) % self.variant.players; self.turns += len(self.survivors()) > 1",
        ),
    ),
    (
        "the quiet limit counts only survivors",
        "hexachess3",
        ("0 < self.variant.quiet_limit <= self.quiet", "50 * len(self.survivors()) <= self.quiet"),
    ),
    ("a team with no piece is written as nothing", "hexachess3", ('",".join(team) or "-"', '",".join(team)')),
    ("rank 10 sorts before rank 2", "hexachess3", ("return cell[1], cell[0]", "return str(cell[1] + 1), cell[0]")),
    (
        "a rook does not take a rook ten cells away",
        "hexachess3",
        ("targets.add(cell)", 'if count < 10 or self.board.get(cell, "--")[1] != "R": targets.add(cell)'),
    ),
    (
        "a pawn's move resets the quiet count",
        "hexachess",
        (HEXACHESS_TURN_ENDS, 'self.end_turn(is_quiet=victim is None and self.board[target].letter != "P")'),
    ),
    (
        "the pips stop at the winning number",
        "hexachess3",
        (SCORES, SCORES + "; self.pips = [min(p, 25) for p in self.pips]"),
    ),
    (
        "a player with five knights alone is skipped",
        "hexachess3",
        (
            "while player not in self.survivors():",
            'while (own := "".join(p.letter for p in self.board.values() if p.team == player)) == "" or '
            'own == "NNNNN" and player != self.player:',
        ),
    ),
]

BOTH_GAMES = [
    (
        "the mover stays after a win",
        "hexachess",
        (
            "        self.player = self.next_player()\n",
            "        self.player = self.next_player() if self.winner() is None else self.player\n",
        ),
    ),
    ("a draw comes before a win", "haneto3", ("if winner is not None:", "if winner is not None and not is_too_quiet:")),
    ("a drawn game has legal actions", "hexachess", ('if self.result != "none":', 'if self.result.endswith("win"):')),
    ("the quiet limit comes a turn late", "haneto5", ("quiet_limit <= self.quiet", "quiet_limit < self.quiet")),
    ("the quiet limit counts sides", "haneto2v2v2", (QUIET_LIMIT, "100 * self.sides")),
    ("the quiet limit counts teams", "haneto", (QUIET_LIMIT, "100 * self.teams")),
    ("the set-up position does not count", "haneto6", (JUDGES_SET_UP, JUDGES_SET_UP + "; self.seen.clear()")),
    ("a repetition ignores the mover", "hexachess", (POSITION_KEY, "position = frozenset(self.board.items())")),
    (
        "a repetition ignores the kinds",
        "haneto4",
        (POSITION_KEY, "position = (frozenset((c, p.team) for c, p in self.board.items()), self.player)"),
    ),
    (
        "the position after a capture does not count",
        "hexachess3",
        (COUNTS_POSITION, "self.seen[position] += self.quiet > 0 or not self.seen"),
    ),
    (
        "the positions of earlier games count",
        "haneto",
        ("self.seen: Counter[object] = Counter()", 'self.seen = globals().setdefault("SEEN", Counter())'),
    ),
    (
        "a repetition mixes up a player's teams",
        "haneto",
        (POSITION_KEY, "position = (frozenset((c, p.team % 2, p.letter) for c, p in self.board.items()), self.player)"),
    ),
    (
        "a repetition knows only the side to move",
        "haneto3v3",
        (POSITION_KEY, "position = (frozenset(self.board.items()), self.player % 2)"),
    ),
    (
        "a repetition takes knights for pawns",
        "hexachess",
        (
            POSITION_KEY,
            'position = (frozenset((c, p.team, p.letter == "R") for c, p in self.board.items()), self.player)',
        ),
    ),
    (
        "a repetition looks back only 64 turns",
        "hexachess",
        (COUNTS_POSITION, 'self.past = [*getattr(self, "past", []), position][-64:]; self.seen = Counter(self.past)'),
    ),
    (
        "a repetition looks back in rounds of three",
        "hexachess3",
        (COUNTS_POSITION, 'self.past = [*getattr(self, "past", []), position]; self.seen = Counter(self.past[::-3])'),
    ),
    ("the count of turns has 16 bits", "haneto3", ("self.turns += 1", "self.turns = (self.turns + 1) % 65536")),
]

OWN_VARIANTS = [
    (
        "a bridge is crossed only by steps",
        "haneto-bridged",
        (
            LANDS,
            "yield from [(cell, row)] * "
            "(not row or max(abs(cell[0] - origin[0]), abs(cell[1] - origin[1])) == len(row) + 1)",
        ),
    ),
    (
        "a shared drop cell takes the later team",
        "haneto-bridges",
        ("drops.setdefault(cell, team)", "drops[cell] = team"),
    ),
    ("centre_to_win is ignored", "haneto-uneven", (" and most >= self.variant.centre_to_win", "")),
    ("a slide crosses a hole", "hexachess-holes", ('set(cells_in(keys["bridged"]))', 'set(cells_in(keys["missing"]))')),
    ("a stuck player has no pass", "hexachess-tiny", (MOVES_OR_PASS, "return self.actions()")),
    (
        "a range is one too long",
        "hexachess-short-rooks",
        ("count == self.variant.range[letter]", "count > self.variant.range[letter]"),
    ),
    ("repetitions are always three", "haneto-tiny", ('keys["repetitions"]', "3")),
    ("a limit of 0 is the usual limit", "haneto-endless", ('keys.get("quiet_limit", ', '(keys.get("quiet_limit") or ')),
    (
        "two passes in a row draw",
        "hexachess-medley",
        (
            PASSES,
            PASSES + '\n            if getattr(self, "passed", None) == self.turns - 1: self.result = "draw"\n'
            "            self.passed = self.turns",
        ),
    ),
]

BUGS = HANETO + HEXACHESS + BOTH_GAMES + OWN_VARIANTS
