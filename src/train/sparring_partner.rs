//! A sparring partner for Haneto: a shallow paranoid alpha-beta search that wants the centre.

use std::cmp::Reverse;
use std::convert::Infallible;

use crate::rules::{Game, Haneto, MoveLine, Position, Rules, Side, mix};
use crate::search::{HistoryTables, TurnGenerator};

const WIN: i32 = 1_000_000;
/// In whole turns; beyond them it still sees a win in one.
const DEPTHS: [i32; 5] = [1, 2, 2, 2, 2];
/// The depth of a careless turn, which sees no threat at all.
const CARELESS: i32 = 0;
/// Beside the likely turns it considers so many endings of each jump: all, if one piece is jumped.
const ENDINGS_PER_JUMP: usize = 32;

pub struct SparringPartner {
    side: Side,
    depth: i32,
    /// What a piece is worth on the centre, beside it, and further out.
    ring_values: [i32; 3],
    /// Decides between turns that it likes equally.
    salt: u64,
    /// They stay empty, so that moves come in the game's own order.
    history: HistoryTables,
}

impl SparringPartner {
    pub fn random(side: Side, rng: &mut fastrand::Rng) -> Self {
        let (ring_values, depth) = ([1000, rng.i32(300..550), rng.i32(100..300)], DEPTHS[rng.usize(..DEPTHS.len())]);
        Self { side, depth, ring_values, salt: rng.u64(..), history: HistoryTables::new() }
    }

    fn evaluate(&self, game: &Haneto, position: &Position<Haneto>) -> i32 {
        let value = |pieces: u64| -> i32 {
            let rings = game.0.rings.iter().zip(self.ring_values);
            rings.map(|(ring, value)| value * (pieces & ring).count_ones() as i32).sum()
        };
        let own = game.pieces_of_side(&position.board, self.side);
        value(own) - value(position.board.occupied ^ own) / (game.sides() as i32 - 1)
    }

    /// The value of a turn that led to `position`, with `depth` turns to search including that one.
    fn search(&self, game: &Haneto, position: &Position<Haneto>, depth: i32, mut alpha: i32, mut beta: i32) -> i32 {
        let win = |winner: Side, nearness: i32| if winner == self.side { WIN + nearness } else { -WIN - nearness };
        match game.winner(position) {
            Some(winner) => return win(winner, depth),
            None if depth == CARELESS => return self.evaluate(game, position),
            None if game.winning_turn(position).is_some() => return win(game.side_to_move(position), depth - 1),
            None if depth == 1 => return self.evaluate(game, position),
            None => {}
        }
        let is_own = game.side_to_move(position) == self.side;
        let Ok(_) = TurnGenerator::new(game, &self.history).any_likely(&MoveLine::new(), position, &mut |_, next| {
            let value = self.search(game, next, depth - 1, alpha, beta);
            if is_own {
                alpha = alpha.max(value)
            } else {
                beta = beta.min(value)
            }
            Ok::<_, Infallible>(alpha >= beta)
        });
        if is_own { alpha } else { beta }
    }

    pub fn turn(&mut self, game: &Haneto, root: &Position<Haneto>, is_careless: bool) -> MoveLine {
        if let Some(win) = game.winning_turn(root) {
            return win;
        }
        self.salt = mix(self.salt);
        let (generator, begun) = (TurnGenerator::new(game, &self.history), MoveLine::new());
        let mut turns: Vec<_> = generator.all_endings(&begun, root, ENDINGS_PER_JUMP).collect();
        let Ok(_) = generator.any_likely(&begun, root, &mut |turn, next| {
            turns.push((turn.clone(), *next));
            Ok::<_, Infallible>(false)
        });
        turns.sort_by_cached_key(|(_, next)| (Reverse(self.evaluate(game, next)), mix(next.key ^ self.salt)));
        let (depth, mut best) = (if is_careless { CARELESS } else { self.depth }, (-2 * WIN, begun));
        for (turn, next) in turns {
            let value = self.search(game, &next, depth, best.0, 2 * WIN);
            if value > best.0 {
                best = (value, turn);
            }
        }
        best.1
    }
}
