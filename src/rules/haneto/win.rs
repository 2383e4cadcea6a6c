//! Counts whether a Haneto side can win at all, and whether it can at once.

use super::{Board, Haneto};
use crate::hex::{CellSet, Direction};
use crate::rules::{Game, MAX_SIDES, Move, MoveLine, Position, Rules, Side};

pub(crate) fn lowest(cells: u64) -> u64 {
    cells & cells.wrapping_neg()
}

impl Haneto {
    /// For each side, its pieces that are on the board or can still enter.
    pub(in crate::rules) fn piece_counts(&self, board: &Board) -> [u32; MAX_SIDES] {
        let (definition, mut counts) = (self.definition(), self.pieces_by_side(board).map(u64::count_ones));
        for (team, seat) in definition.teams() {
            let can_enter = board.in_hand >> team.0 & 1 != 0 && !seat.drop.is_empty();
            counts[definition.side_of(definition.player_of(team)).index()] += u32::from(can_enter);
        }
        counts
    }

    /// Whether those pieces could fill the centre so that `side` wins it.
    pub(super) fn can_hold_centre(&self, board: &Board, side: Side) -> bool {
        let (cells, mut counts) = (self.0.centre.count_ones(), self.piece_counts(board));
        let own = std::mem::take(&mut counts[side.index()]).min(cells);
        // The rivals must fill the rest, each with fewer pieces than the winner.
        let rivals: u32 = counts.iter().map(|&count| count.min(own.saturating_sub(1))).sum();
        own >= self.0.centre_to_win && own + rivals >= cells
    }

    #[inline]
    pub(super) fn find_win(&self, position: &Position<Self>) -> Option<MoveLine> {
        if position.board.jumped != 0 {
            return self.winning_relocation(position, None);
        }
        // A full centre that has not won can be changed only by a jump.
        let holes = self.0.centre & !position.board.occupied;
        let entry = holes.is_power_of_two().then(|| self.winning_entry(position, holes)).flatten();
        entry.map(|entry| MoveLine::from_iter([entry])).or_else(|| self.winning_jump(position, holes))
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

    /// Whether some jump is long enough to fill the `holes`. This has no branches, and mostly says no.
    fn has_long_jump(&self, position: &Position<Self>, holes: u64) -> bool {
        let (board, count) = (&position.board, holes.count_ones());
        let (own, passable) = (self.pieces_of(board, position.player), self.passable(board));
        let mut landings = [0; 5];
        for direction in Direction::ALL {
            let mut front = own.shifted(direction);
            for landings in &mut landings {
                front = (front & passable).shifted(direction);
                *landings |= front;
            }
        }
        // The jumper can fill one hole itself.
        let targets = |passed| {
            if passed >= count {
                self.empty_cells(board)
            } else if passed + 1 == count {
                holes
            } else {
                0
            }
        };
        (1..).zip(landings).fold(0, |all, (passed, landings)| all | landings & targets(passed)) != 0
    }

    fn winning_jump(&self, position: &Position<Self>, holes: u64) -> Option<MoveLine> {
        if !self.has_long_jump(position, holes) {
            return None;
        }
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
        let beside = self.pieces_of(&position.board, position.player) & self.0.neighbours(to) & !self.0.centre;
        let entry = match beside.indices().next() {
            Some(from) => Move::plain(from, to),
            None if self.drop_cells(&position.board, position.player) & hole != 0 => Move::dropping(to),
            None => return None,
        };
        (self.winner(&self.play_unchecked(position, entry)) == Some(self.side_to_move(position))).then_some(entry)
    }
}
