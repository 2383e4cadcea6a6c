//! Static exchange evaluation (SEE) for Hexachess. All rivals count as one.

use crate::hex::CellSet;
use crate::rules::hexachess::Board;
use crate::rules::{Hexachess, Move, Position};

impl Hexachess {
    #[inline(always)]
    pub(super) fn pips(&self, kind: usize) -> i32 {
        self.0.pips[kind] as i32
    }

    #[inline]
    pub(super) fn captured_pips(&self, board: &Board, legal: Move) -> i32 {
        if legal != Move::PASS && board.occupied().has(legal.to()) { self.pips(board.kind_at(legal.to())) } else { 0 }
    }

    /// The cell and kind of the cheapest of `pieces` that attacks `target`.
    #[inline]
    fn least_valuable_attacker(&self, board: &Board, pieces: u128, occupied: u128, target: u8) -> Option<(u8, usize)> {
        self.0.by_price.into_iter().find_map(|kind| {
            let candidates = pieces & occupied & board.kinds[kind];
            // Every move can be made backwards, so the target's attacks are its attackers.
            let attackers = if candidates == 0 { 0 } else { candidates & self.attacks(kind, target, occupied) };
            attackers.indices().next().map(|from| (from, kind))
        })
    }

    /// Whether the mover at least breaks even.
    pub(super) fn static_exchange(&self, position: &Position<Self>, legal: Move) -> bool {
        if legal == Move::PASS {
            return true;
        }
        let (board, target) = (&position.board, legal.to());
        let own = board.players[position.player.index()];
        let mut occupied = board.occupied() & !u128::single(legal.from()) & !u128::single(target);
        let (mut balance, mut at_stake) = (self.captured_pips(board, legal), self.pips(board.kind_at(legal.from())));
        let mut is_own = false;
        loop {
            balance += if is_own { at_stake } else { -at_stake };
            // If even this capture would not turn the balance, the capturer is beaten.
            if (balance >= 0) != is_own {
                return !is_own;
            }
            let capturers = if is_own { own } else { !own };
            let Some((from, kind)) = self.least_valuable_attacker(board, capturers, occupied, target) else {
                return !is_own;
            };
            occupied ^= u128::single(from);
            (at_stake, is_own) = (self.pips(kind), !is_own);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::state;
    use crate::rules::{Game, Rules};

    #[test]
    fn an_exchange_is_lost_only_when_it_costs_pips() {
        for (variant, fen, action, loses) in [
            ("Ra1/Pd1,Pi9 1 0,0", "a1d1", false),
            ("Ra1/Pd1,Pe1 1 0,0", "a1d1", true),
            ("Ra1/Rd1,Pe1 1 0,0", "a1d1", false),
            ("Ra1,Pd2/Nd1,Pe1 1 0,0", "a1d1", false),
            ("Ra1,Rb1/Nd1,Pe1 1 0,0", "b1d1", false),
            ("Ra1,Rb1/Nd1,Pe1,Pe2 1 0,0", "b1d1", true),
            ("Ra1/Pe1 1 0,0", "a1d1", true),
            ("Ra1/Pe1 1 0,0", "a1c1", false),
        ]
        .map(|(fen, action, loses)| ("hexachess", fen, action, loses))
        .into_iter()
        .chain([
            // Here a pawn is worth 5, a knight 2 and a rook 1, and knights slide by [1, 1].
            ("hexachess-upended", "Pa1/Rb1,Re1 1 0,0", "a1b1", true),
            ("hexachess-upended", "Ra1/Nb1,Pc1 1 0,0", "a1b1", false),
            ("hexachess-upended", "Pa1/Nb1,Nf3 1 0,0", "a1b1", true),
            ("hexachess-upended", "Pa1,Rd2/Nb1,Nf3 1 0,0", "a1b1", false),
        ]) {
            let state = state(variant, fen, "");
            let (game, position) = (Hexachess::of(state.variant()).unwrap(), state.position().unwrap());
            let legal = game.judge(&position, action.parse().unwrap()).unwrap();
            assert_eq!(game.static_exchange(&position, legal), !loses, "{fen} {action}");
        }
    }
}
