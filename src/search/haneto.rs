//! What the search knows of Haneto.

use super::tactics::{Breadth, Tactics};
use crate::hex::CellSet;
use crate::rules::haneto::Board;
use crate::rules::{Game, Haneto, MAX_SIDES, Move, MoveKind, MoveLine, Position, Rules, Side};

/// For move order: what a piece is worth on the centre, beside it, and further out.
const RING_WORTH: [i32; 3] = [4, 1, 0];
const PRIOR_SCALE: i32 = 1500;
/// For tension: a centre cell that fits a win, and any piece on or beside the centre.
const WELCOME_CELL_SHARE: f32 = 0.03;
const NEAR_PIECE_SHARE: f32 = 0.01;

fn lowest(cells: u64) -> u64 {
    cells & cells.wrapping_neg()
}

/// The two ends of a set, which lie far apart.
fn extremes(cells: u64) -> u64 {
    lowest(cells) | cells.checked_ilog2().map_or(0, |highest| 1 << highest)
}

fn first_of<const N: usize>(choices: [u64; N]) -> u64 {
    choices.into_iter().find(|&cells| cells != 0).unwrap_or(0)
}

impl Haneto {
    fn ring_worth(&self, index: u8) -> i32 {
        let [centre, middle, _] = self.0.rings;
        RING_WORTH[usize::from(!centre.has(index)) + usize::from(!(centre | middle).has(index))]
    }

    fn friends(&self, position: &Position<Self>) -> u64 {
        self.pieces_by_side(&position.board)[self.side_to_move(position).index()]
    }

    /// Those of the `jumped` pieces with which a full centre would be a win for `side`.
    fn winning_fill(&self, sides: &[u64; MAX_SIDES], jumped: u64, side: Side) -> Option<u64> {
        let fixed = sides.iter().fold(0, |all, pieces| all | pieces) & !jumped & self.0.centre;
        let holes = (self.0.centre & !fixed).count_ones();
        let mut subset = jumped;
        loop {
            if subset.count_ones() == holes
                && self.majority(sides.map(|pieces| (pieces & (fixed | subset)).count_ones())) == Some(side)
            {
                return Some(subset);
            }
            subset = subset.checked_sub(1)? & jumped;
        }
    }

    /// Relocations that put `chosen` on the centre and the other jumped pieces off it. Each frees
    /// a cell for the next, so one empty cell is enough.
    fn fill_centre(&self, board: &Board, chosen: u64, line: &mut MoveLine) {
        let centre = self.0.centre;
        let (mut entering, mut leaving) = (chosen & !centre, board.jumped & centre & !chosen);
        let needs_done = board.jumped != entering | leaving;
        let mut empty = self.empty_cells(board);
        while entering | leaving != 0 {
            let (pieces, targets) =
                if empty & centre != 0 { (&mut entering, empty & centre) } else { (&mut leaving, empty) };
            let (from, to) = (lowest(*pieces), lowest(targets));
            *pieces ^= from;
            empty ^= from | to;
            line.push(Move::plain(from.trailing_zeros() as u8, to.trailing_zeros() as u8));
        }
        line.extend(needs_done.then_some(Move::DONE));
    }

    fn winning_relocation(&self, position: &Position<Self>, first: Option<Move>) -> Option<MoveLine> {
        let board = &position.board;
        let chosen = self.winning_fill(&self.pieces_by_side(board), board.jumped, self.side_to_move(position))?;
        let mut line = MoveLine::from_iter(first);
        self.fill_centre(board, chosen, &mut line);
        Some(line)
    }

    fn winning_jump(&self, position: &Position<Self>, holes: u64) -> Option<MoveLine> {
        let (centre, mut found) = (self.0.centre, None);
        self.for_each_jump(&position.board, position.player, |jump| {
            let holes = (holes | u64::single(jump.from()) & centre) & !u64::single(jump.to());
            let spare = self.0.between(jump.from(), jump.to()) & !centre;
            if found.is_none() && holes.count_ones() <= spare.count_ones() {
                found = self.winning_relocation(&self.play_unchecked(position, jump), Some(jump));
            }
        });
        found
    }

    /// A step or drop wins only into the last hole.
    fn winning_entry(&self, position: &Position<Self>, hole: u64) -> Option<Move> {
        let to = hole.trailing_zeros() as u8;
        let beside = self.pieces_of(&position.board, position.player) & hole.adjacent() & !self.0.centre;
        let entry = match beside.indices().next() {
            Some(from) => Move::plain(from, to),
            None if self.drop_cells(&position.board, position.player) & hole != 0 => Move::dropping(to),
            None => return None,
        };
        (self.winner(&self.play_unchecked(position, entry)) == Some(self.side_to_move(position))).then_some(entry)
    }

    fn for_each_relocation(&self, position: &Position<Self>, breadth: Breadth, mut visit: impl FnMut(Move, i32)) {
        let (board, friends) = (&position.board, self.friends(position));
        let empty = self.empty_cells(board);
        let [centre, middle, rim] = self.0.rings.map(|ring| ring & empty);
        for from in board.jumped.indices() {
            let is_friend = friends.has(from);
            let targets = if breadth == Breadth::Full {
                empty
            } else if is_friend {
                // The last hole may be a trap, so the cells beside it are offered too.
                centre
                    | if centre.count_ones() <= 1 {
                        extremes(first_of([middle & centre.adjacent(), middle]))
                    } else {
                        0
                    }
            } else {
                // With no piece beside it, a rival cannot jump back in.
                let alone = !(board.occupied ^ u64::single(from)).adjacent();
                let away = extremes(first_of([rim & alone, rim & !friends.adjacent(), rim, middle]));
                // Among many sides, nobody can fill the centre without rivals' pieces.
                away | if self.sides() > 2 { lowest(centre) } else { 0 }
            };
            for to in targets.indices() {
                let gain = self.ring_worth(to) - self.ring_worth(from);
                visit(Move::plain(from, to), PRIOR_SCALE * if is_friend { gain } else { -gain });
            }
        }
        visit(Move::DONE, 0);
    }
}

impl Tactics for Haneto {
    const HAS_CAPTURES: bool = false;

    #[inline]
    fn winning_turn(&self, position: &Position<Self>) -> Option<MoveLine> {
        if position.board.jumped != 0 {
            return self.winning_relocation(position, None);
        }
        // A full centre that has not won can be changed only by a jump.
        let holes = self.0.centre & !position.board.occupied;
        let entry = holes.is_power_of_two().then(|| self.winning_entry(position, holes)).flatten();
        entry.map(|entry| MoveLine::from_iter([entry])).or_else(|| self.winning_jump(position, holes))
    }

    #[inline]
    fn for_each_quiet(&self, position: &Position<Self>, breadth: Breadth, mut visit: impl FnMut(Move, i32)) {
        if position.board.jumped != 0 {
            return self.for_each_relocation(position, breadth, visit);
        }
        let (centre, friends) = (self.0.centre, self.friends(position));
        let out_of_place = friends ^ centre;
        self.for_each_move(position, |legal| {
            let advance = self.ring_worth(legal.to()) - self.ring_worth(legal.from());
            let prior = match legal.kind() {
                MoveKind::Plain => advance,
                MoveKind::Jump => {
                    advance + 1 + 3 * (self.0.between(legal.from(), legal.to()) & out_of_place).count_ones() as i32
                }
                MoveKind::Drop | MoveKind::End => 1,
            };
            visit(legal, PRIOR_SCALE * prior.min(10));
        });
    }

    #[inline]
    fn is_sharp(&self, _: &Position<Self>, legal: Move) -> bool {
        legal.kind() == MoveKind::Jump
    }

    /// With three teams the centre does not fill by itself, so a side that wants to win must draw its
    /// rivals in, but let none have as many cells as it could have itself.
    #[inline]
    fn tension(&self, position: &Position<Self>, side: Side) -> f32 {
        let [centre, middle, _] = self.0.rings;
        if 2 * self.definition().seats_in_use.len() > centre.count_ones() as usize {
            return 0.0;
        }
        let sides = self.pieces_by_side(&position.board);
        let (own, mut welcome) = (sides[side.index()], 0);
        for pieces in sides.into_iter().filter(|&pieces| pieces != own) {
            welcome += (pieces & centre).count_ones().min(own.count_ones() - 1);
        }
        let cells = (own & centre).count_ones() + welcome.min(centre.count_ones().saturating_sub(own.count_ones()));
        let near = (position.board.occupied & (centre | middle)).count_ones();
        WELCOME_CELL_SHARE * (cells as f32 - centre.count_ones() as f32 / 2.0)
            + NEAR_PIECE_SHARE * (near as f32 - position.board.occupied.count_ones() as f32 / 2.0)
    }

    #[inline]
    fn move_class(&self, position: &Position<Self>, legal: Move) -> usize {
        if position.board.jumped == 0 || legal == Move::DONE {
            position.player.index()
        } else {
            MAX_SIDES + usize::from(self.friends(position).has(legal.from()))
        }
    }
}
