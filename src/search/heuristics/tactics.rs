//! Orders the quiet moves of Hexachess by the threats that they answer or make.
//!
//! The scores are on the scale of history. They follow how much more often than others self-play chose such moves.

use crate::hex::CellSet;
use crate::rules::{Hexachess, Move, Position};

const FLEES_CHEAPER_PIECE: i32 = 14_000;
const LEAVES_ATTACK: i32 = 3000;
const HANGS: i32 = -6000;
const GUARDS_HANGING_PIECE: i32 = 6000;
const ATTACKS_DEARER_PIECE: i32 = 3000;

/// Sets of cells, for the player to move. The arrays have one for each kind of piece.
pub(super) struct Tactics {
    attacked: u128,
    attacked_by_cheaper: [u128; 3],
    /// Where a piece would be attacked, and no other would guard it.
    unsafe_cells: u128,
    guarding: [u128; 3],
    threatening: [u128; 3],
}

impl Tactics {
    #[inline(always)]
    pub fn of(game: &Hexachess, position: &Position<Hexachess>, attacked_by_cheaper: [u128; 3]) -> Self {
        let (board, occupied) = (&position.board, position.board.occupied());
        let own = board.players[position.player.index()];
        let rivals = occupied ^ own;
        let [.., attacked] = game.attacks_of(board, rivals, |from| game.0.rook_attacks(from, occupied));
        let (mut reached, mut reached_twice) = (0, 0);
        for (kind, pieces) in board.kinds.iter().enumerate() {
            for from in (own & pieces).indices() {
                let attacks = game.attacks(kind, from, occupied);
                (reached, reached_twice) = (reached | attacks, reached_twice | reached & attacks);
            }
        }
        // The piece that goes to a cell is one of those that reach it.
        let unsafe_cells = attacked & !reached_twice;
        // Every move can be made backwards, so the cells that a target attacks are those that attack it.
        let safely_attacking = |kind: usize, targets: u128| {
            targets.indices().fold(0, |all, target| all | game.attacks(kind, target, occupied)) & !unsafe_cells
        };
        let [_, middle, dearest] = game.0.by_price.map(|kind| rivals & board.kinds[kind]);
        let dearer = game.0.price_rank.map(|rank| [middle | dearest, dearest, 0][rank]);
        Self {
            attacked,
            attacked_by_cheaper,
            unsafe_cells,
            guarding: std::array::from_fn(|kind| safely_attacking(kind, own & attacked & !reached)),
            threatening: std::array::from_fn(|kind| safely_attacking(kind, dearer[kind])),
        }
    }

    #[inline(always)]
    pub fn score(&self, quiet: Move, kind: usize) -> i32 {
        let (from, to) = (quiet.from(), quiet.to());
        let escape = if self.attacked_by_cheaper[kind].has(from) {
            FLEES_CHEAPER_PIECE
        } else {
            LEAVES_ATTACK * i32::from(self.attacked.has(from))
        };
        escape
            + HANGS * i32::from(self.unsafe_cells.has(to))
            + GUARDS_HANGING_PIECE * i32::from(self.guarding[kind].has(to))
            + ATTACKS_DEARER_PIECE * i32::from(self.threatening[kind].has(to))
    }
}
