//! What the evaluation sees of Hexachess.

use super::inputs::{Evaluate, Inputs, Terms, quiet_thermometer, thermometer};
use crate::hex::CellSet;
use crate::rules::hexachess::{Board, KINDS, KNIGHT, MAX_PLAYERS, PAWN, ROOK};
use crate::rules::{Hexachess, Player, Position, Rules};

/// Two words for each kind of piece of each player come first.
const BOARD_WORDS: usize = 2 * KINDS.len() * MAX_PLAYERS;

/// The cells that a player attacks with what is cheaper than the kind of the middle price; with what is
/// cheaper than the dearest kind; with anything.
type Attacks = [u128; 3];
const ANY: usize = 2;

/// Two bits each for: every kind's attacked pieces; those of them that are unguarded; those of the two
/// dearer kinds that something cheaper attacks.
#[inline(always)]
fn threat_inputs(game: &Hexachess, board: &Board, victims: u128, guarded: u128, attacks: &Attacks) -> u64 {
    let attacked = victims & attacks[ANY];
    if attacked == 0 {
        return 0;
    }
    let [cheapest, middle, dearest] = game.0.by_price.map(|kind| attacked & board.kinds[kind]);
    let count = |pieces: u128| thermometer(pieces.count_ones(), 2);
    let by_kind = |set: u128| count(cheapest & set) | count(middle & set) << 2 | count(dearest & set) << 4;
    by_kind(!0) | by_kind(!guarded) << 6 | count(middle & attacks[0]) << 12 | count(dearest & attacks[1]) << 14
}

/// For each cell, the attacks of the last rook there, and the blockers among them. Few moves change them.
pub(crate) struct AttackCache(Box<[(u128, u128); 128]>);

impl Default for AttackCache {
    /// No occupancy fits these.
    fn default() -> Self {
        Self(Box::new([(0, 1); _]))
    }
}

impl AttackCache {
    #[inline(always)]
    fn of_rook(&mut self, game: &Hexachess, from: u8, occupied: u128) -> u128 {
        let (attacks, blockers) = &mut self.0[usize::from(from) % 128];
        if *attacks & occupied != *blockers {
            *attacks = game.0.rook_attacks(from, occupied);
            *blockers = *attacks & occupied;
        }
        *attacks
    }
}

impl Hexachess {
    #[inline(always)]
    pub(crate) fn attacks_of(&self, board: &Board, own: u128, mut rook_attacks: impl FnMut(u8) -> u128) -> Attacks {
        if self.0.movers.is_some() {
            return self.unusual_attacks_of(board, own);
        }
        let (mut attacks, mut all) = ([0; 3], (own & board.kinds[PAWN]).adjacent() & self.0.cells);
        attacks[PAWN] = all;
        for from in (own & board.kinds[KNIGHT]).indices() {
            all |= self.0.reach(from).leaps;
        }
        attacks[KNIGHT] = all;
        for from in (own & board.kinds[ROOK]).indices() {
            all |= rook_attacks(from);
        }
        attacks[ANY] = all;
        attacks
    }

    #[inline(never)]
    fn unusual_attacks_of(&self, board: &Board, own: u128) -> Attacks {
        let (pips, [_, middle, dearest], mut attacks) = (self.0.pips, self.0.by_price, Attacks::default());
        for (kind, mover) in self.0.movers.as_deref().into_iter().flatten().enumerate() {
            let cells = mover.attacks_of_all(own & board.kinds[kind], board.occupied());
            for (attacks, price) in attacks.iter_mut().zip([pips[middle], pips[dearest], u32::MAX]) {
                *attacks |= if pips[kind] < price { cells } else { 0 };
            }
        }
        attacks
    }
}

impl Evaluate for Hexachess {
    const USED_WORDS: usize = BOARD_WORDS + 2 * MAX_PLAYERS;

    const LOSES_PIECES: bool = true;

    type Cache = AttackCache;

    /// After the pieces, two words for each player: pips and room to move; threats from each rival.
    /// The quiet count shares a word with the first threats.
    #[inline(always)]
    fn inputs(&self, position: &Position<Self>, cache: &mut AttackCache) -> Inputs {
        let (board, players, mut inputs) = (&position.board, self.sides().min(MAX_PLAYERS), Inputs::default());
        let after = |player: usize, turns: usize| {
            if player + turns < players { player + turns } else { player + turns - players }
        };
        let mut attacks = [Attacks::default(); MAX_PLAYERS];
        for (attacks, &own) in attacks.iter_mut().zip(&board.players).take(players) {
            *attacks = self.attacks_of(
                board,
                own,
                #[inline(always)]
                |from| cache.of_rook(self, from, board.occupied()),
            );
        }
        for turn in 0..players {
            let player = after(position.player.index(), turn);
            let (own, reach) = (board.players[player], attacks[player][ANY]);
            for (kind, pieces) in board.kinds.iter().enumerate() {
                let word = 2 * (KINDS.len() * turn + kind);
                (inputs[word], inputs[word + 1]) = ((own & pieces) as u64, ((own & pieces) >> 64) as u64);
            }
            inputs[BOARD_WORDS + 2 * turn] =
                thermometer(board.pips[player], 32) | thermometer((reach & !own).count_ones() / 4, 32) << 32;
            for rival in 1..players {
                inputs[BOARD_WORDS + 2 * turn + 1] |=
                    threat_inputs(self, board, own, reach, &attacks[after(player, rival)]) << (16 * rival);
            }
        }
        inputs[BOARD_WORDS + 1] |= quiet_thermometer(self, position);
        inputs
    }

    #[cfg(any(test, feature = "train"))]
    fn moved_input(input: usize, image: impl Fn(crate::hex::Cell) -> crate::hex::Cell) -> Option<usize> {
        let moved = || Some(input / 128 * 128 + usize::from(u128::index_of(image(u128::cell_at(input as u8 % 128)))?));
        if input < 64 * BOARD_WORDS { moved() } else { Some(input) }
    }

    /// In the order of `weights/hexachess.txt`.
    #[inline(always)]
    fn terms(&self, position: &Position<Self>) -> Terms {
        let (board, mut terms) = (&position.board, Terms::default());
        let attacks =
            board.players.map(|own| self.attacks_of(board, own, |from| self.0.rook_attacks(from, board.occupied())));
        let pips_of = |set: u128| {
            self.0.pips.iter().zip(board.kinds).map(|(pips, kind)| pips * (set & kind).count_ones()).sum::<u32>()
        };
        for (player, terms) in terms.iter_mut().enumerate().take(self.sides()) {
            let (own, [under_middle, under_dearest, by_any]) = (board.players[player], attacks[player]);
            let rivals = board.occupied() ^ own;
            let guarded =
                board.players.iter().zip(&attacks).fold(0, |all, (pieces, attacks)| all | pieces & attacks[ANY]);
            let [_, middle, dearest] = self.0.by_price.map(|kind| board.kinds[kind]);
            let prey = rivals & (by_any & !guarded | under_middle & middle | under_dearest & dearest);
            let is_mover = u32::from(player == position.player.index());
            let counts = [
                board.pips[player].min(self.0.pips_to_win),
                pips_of(own),
                self.count_without_pass(board, Player(player as u8)),
                (by_any & !own).count_ones(),
                (own & by_any).count_ones(),
                is_mover,
                is_mover * pips_of(prey),
                (1 - is_mover) * pips_of(prey),
            ];
            *terms = counts.map(|count| count as i32);
        }
        terms
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Game;
    use crate::rules::testing::for_random_states;

    #[test]
    fn threats_follow_the_variants_moves_and_pips() {
        let mut outpriced = 0;
        for_random_states(2, 60, |state| {
            let Some((game, position)) = Hexachess::of(state.variant()).zip(state.position::<Hexachess>()) else {
                return;
            };
            let (board, pips, [_, middle, dearest]) = (&position.board, game.0.pips, game.0.by_price);
            let own = board.players[0];
            let expected = [pips[middle], pips[dearest], u32::MAX].map(|price| {
                let cheaper = own.indices().filter(|&from| pips[board.kind_at(from)] < price);
                cheaper.fold(0, |all, from| all | game.attacks(board.kind_at(from), from, board.occupied()))
            });
            assert_eq!(game.attacks_of(board, own, |from| game.0.rook_attacks(from, board.occupied())), expected);
            if state.variant().name() == "hexachess-upended" && position.player.index() == 1 {
                let is_pawn_outpriced = board.players[1] & board.kinds[PAWN] & expected[1] != 0;
                let threats = game.inputs(&position, &mut AttackCache::default())[BOARD_WORDS + 1] >> 16;
                assert_eq!(threats >> 14 & 1 != 0, is_pawn_outpriced, "{}", state.fen());
                outpriced += u32::from(is_pawn_outpriced);
            }
        });
        assert!(outpriced > 0);
    }
}
