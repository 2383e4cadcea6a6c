//! What the search knows of Hexachess.

use super::tactics::{Breadth, Selectivity, Tactics};
use crate::hex::CellSet;
use crate::rules::hexachess::{Board, KINDS};
use crate::rules::{Game, Hexachess, Move, Position};

const PIP_WORTH: i32 = 100;

impl Hexachess {
    #[inline(always)]
    fn pips(&self, kind: usize) -> i32 {
        self.0.pips[kind] as i32
    }

    /// The cell and kind of the cheapest of `pieces` that attacks `target`.
    #[inline]
    fn cheapest_attacker(&self, board: &Board, pieces: u128, occupied: u128, target: u8) -> Option<(u8, usize)> {
        self.0.by_price.into_iter().find_map(|kind| {
            let candidates = pieces & occupied & board.kinds[kind];
            // Every move can be made backwards, so the target's attacks are its attackers.
            let attackers = if candidates == 0 { 0 } else { candidates & self.attacks(kind, target, occupied) };
            attackers.indices().next().map(|from| (from, kind))
        })
    }
}

impl Hexachess {
    /// For each kind, the cells on which a cheaper piece of a rival's could take it.
    #[inline(always)]
    fn perils(&self, position: &Position<Self>) -> [u128; 3] {
        let board = &position.board;
        let rivals = board.occupied() ^ board.players[position.player.index()];
        let [under_middle, under_dearest, _] = self.attacks_of(board, rivals, |_| 0);
        self.0.price_rank.map(|rank| [0, under_middle, under_dearest][rank])
    }
}

impl Tactics for Hexachess {
    const SELECTIVITY: Selectivity = Selectivity {
        reverse_futility_a_turn: 135,
        fewest_tried: 10,
        tried_a_square: 3,
        reduction_divisor: 800,
        least_reduced_depth: 2,
    };
    const HAS_CAPTURES: bool = true;

    #[inline]
    fn for_each_capture(&self, position: &Position<Self>, mut visit: impl FnMut(Move, i32)) {
        let board = &position.board;
        let rivals = board.occupied() ^ board.players[position.player.index()];
        self.for_each_move_to(board, position.player, [rivals; 3], |capture, kind| {
            visit(capture, 4 * self.pips(board.kind_at(capture.to())) - self.pips(kind));
        });
    }

    #[inline]
    fn for_each_quiet(&self, position: &Position<Self>, breadth: Breadth, mut visit: impl FnMut(Move, i32)) {
        if breadth == Breadth::Unlikely {
            return;
        }
        let (board, mut can_move) = (&position.board, false);
        let targets = self.perils(position).map(|peril| !peril & !board.occupied());
        self.for_each_move_to(
            board,
            position.player,
            targets,
            #[inline(always)]
            |quiet, _| {
                can_move = true;
                visit(quiet, 0);
            },
        );
        if !can_move && self.is_legal(position, Move::PASS) {
            visit(Move::PASS, 0);
        }
    }

    fn for_each_gift(&self, position: &Position<Self>, mut visit: impl FnMut(Move)) {
        let targets = self.perils(position).map(|peril| peril & !position.board.occupied());
        self.for_each_move_to(&position.board, position.player, targets, |gift, _| visit(gift));
    }

    #[inline]
    fn gain(&self, position: &Position<Self>, legal: Move) -> i32 {
        let board = &position.board;
        if legal != Move::PASS && board.occupied().has(legal.to()) {
            PIP_WORTH * self.pips(board.kind_at(legal.to()))
        } else {
            0
        }
    }

    fn loses_exchange(&self, position: &Position<Self>, legal: Move) -> bool {
        if legal == Move::PASS {
            return false;
        }
        let (board, target) = (&position.board, legal.to());
        let own = board.players[position.player.index()];
        let mut occupied = board.occupied() & !u128::single(legal.from()) & !u128::single(target);
        let (mut balance, mut at_stake) =
            (self.gain(position, legal) / PIP_WORTH, self.pips(board.kind_at(legal.from())));
        for is_own in [false, true].into_iter().cycle() {
            balance += if is_own { at_stake } else { -at_stake };
            // If even this capture would not turn the balance, the capturer is beaten.
            if (balance >= 0) != is_own {
                return is_own;
            }
            let Some((from, kind)) = self.cheapest_attacker(board, if is_own { own } else { !own }, occupied, target)
            else {
                return is_own;
            };
            occupied ^= u128::single(from);
            at_stake = self.pips(kind);
        }
        false
    }

    fn curiosity(&self) -> f32 {
        0.3
    }

    #[inline]
    fn move_class(&self, position: &Position<Self>, legal: Move) -> usize {
        KINDS.len() * position.player.index() + position.board.kind_at(legal.from())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;
    use crate::rules::testing::state;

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
            assert_eq!(game.loses_exchange(&position, legal), loses, "{fen} {action}");
        }
    }
}
