//! What the evaluation sees of Haneto.

use super::inputs::{Evaluate, Inputs, Terms, quiet_thermometer};
use crate::hex::Direction;
use crate::rules::haneto::{Board, along_rows};
use crate::rules::{Game, Haneto, MAX_SIDES, Position, Rules};

/// So many words are sets of cells.
const CELL_WORDS: usize = 2 * MAX_SIDES + 4;

impl Haneto {
    /// For each of two sets of pieces, the pieces that one of them could jump.
    #[inline(always)]
    fn jumpable(&self, board: &Board, jumpers: [u64; 2]) -> [u64; 2] {
        let (empty, passable, mut jumpable) = (self.empty_cells(board), self.passable(board), [0; 2]);
        for direction in Direction::ALL {
            let before_empty = along_rows(empty, passable, direction.opposite());
            for (jumpable, jumpers) in jumpable.iter_mut().zip(jumpers) {
                *jumpable |= along_rows(jumpers, passable, direction) & before_empty;
            }
        }
        jumpable.map(|cells| cells & board.occupied)
    }
}

impl Evaluate for Haneto {
    const USED_WORDS: usize = CELL_WORDS + 1;

    const LOSES_PIECES: bool = false;

    type Cache = ();

    /// A set of cells a word: each player's pieces; where each player's captains in hand
    /// may enter; the friends and the rivals that the next two players could jump. Then the quiet count.
    #[inline(always)]
    fn inputs(&self, position: &Position<Self>, (): &mut ()) -> Inputs {
        let (board, mut inputs, mut player) = (&position.board, Inputs::default(), position.player);
        for turn in 0..usize::from(self.definition().players).min(MAX_SIDES) {
            (inputs[turn], inputs[MAX_SIDES + turn]) =
                (self.pieces_of(board, player), self.homes_in_hand(board, player));
            player = self.next_player(player);
        }
        for (turn, jumpable) in self.jumpable(board, [inputs[0], inputs[1]]).into_iter().enumerate() {
            let friends = self.pieces_of_side(board, self.side_of(player));
            (inputs[2 * (MAX_SIDES + turn)], inputs[2 * (MAX_SIDES + turn) + 1]) =
                (jumpable & friends, jumpable & !friends);
            player = self.next_player(player);
        }
        inputs[CELL_WORDS] = quiet_thermometer(self, position);
        inputs
    }

    #[cfg(any(test, feature = "train"))]
    fn moved_input(input: usize, image: impl Fn(crate::hex::Cell) -> crate::hex::Cell) -> Option<usize> {
        use crate::hex::CellSet;
        let moved = || Some(input / 64 * 64 + usize::from(u64::index_of(image(u64::cell_at(input as u8 % 64)))?));
        if input < 64 * CELL_WORDS { moved() } else { Some(input) }
    }

    /// In the order of `weights/haneto.txt`.
    #[inline(always)]
    fn terms(&self, position: &Position<Self>) -> Terms {
        let (board, [centre, middle, rim]) = (&position.board, self.0.rings);
        let (sides, mover) = (self.pieces_by_side(board), self.side_to_move(position).index());
        let leader = self.majority(sides.map(|pieces| (pieces & centre).count_ones()));
        let [jumpable, _] = self.jumpable(board, [self.pieces_of(board, position.player), 0]);
        let holes = centre & !board.occupied;
        std::array::from_fn(|side| {
            let (pieces, is_mover) = (sides[side], side == mover);
            let leads = leader.is_some_and(|leader| leader.index() == side);
            let sets = [
                pieces & centre,
                pieces & middle,
                pieces & rim,
                pieces & middle & self.0.beside(holes),
                if leads { board.occupied & centre } else { 0 },
                u64::from(is_mover),
                if is_mover { jumpable & pieces & !centre } else { 0 },
                if is_mover { 0 } else { jumpable & pieces & centre },
            ];
            sets.map(|set| set.count_ones() as i32)
        })
    }
}
