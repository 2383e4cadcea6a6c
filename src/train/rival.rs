//! A sparring partner for Haneto: it wants the centre, looks a few turns ahead, and fears everyone.

use crate::rules::{Game, Haneto, Move, MoveLine, Position, Rules, Side, mix};
use crate::search::{Breadth, Tactics};

const WIN: i32 = 1_000_000;
/// In whole turns; beyond them it still sees a win in one.
const DEPTHS: [i32; 5] = [1, 2, 2, 2, 2];
/// The depth of a careless turn, which sees no threat at all.
const CARELESS: i32 = 0;

pub struct Rival {
    side: Side,
    depth: i32,
    /// What a piece is worth on the centre, beside it, and further out.
    ring_worth: [i32; 3],
    /// Decides between turns that it likes equally.
    salt: u64,
}

impl Rival {
    pub fn random(side: Side, random: &mut fastrand::Rng) -> Self {
        let ring_worth = [1000, random.i32(300..550), random.i32(100..300)];
        Self { side, depth: DEPTHS[random.usize(..DEPTHS.len())], ring_worth, salt: random.u64(..) }
    }

    fn lead(&self, game: &Haneto, position: &Position<Haneto>) -> i32 {
        let worth = |pieces: u64| -> i32 {
            game.0
                .rings
                .iter()
                .zip(self.ring_worth)
                .map(|(ring, worth)| worth * (pieces & ring).count_ones() as i32)
                .sum()
        };
        let own = game.pieces_of_side(&position.board, self.side);
        worth(own) - worth(position.board.occupied ^ own) / (game.sides() as i32 - 1)
    }

    /// The value after `played`, with `depth` turns left including its own.
    fn value_after(&self, game: &Haneto, from: &Position<Haneto>, played: Move, depth: i32, window: [i32; 2]) -> i32 {
        let next = game.play_unchecked(from, played);
        if game.is_mid_turn(&next) {
            return self.best(game, &next, depth, window, Breadth::Likely).0;
        }
        let win = |winner: Side, nearness: i32| if winner == self.side { WIN + nearness } else { -WIN - nearness };
        match game.winner(&next) {
            Some(winner) => win(winner, depth),
            None if depth == CARELESS => self.lead(game, &next),
            None if game.winning_turn(&next).is_some() => win(game.side_to_move(&next), depth - 1),
            None if depth == 1 => self.lead(game, &next),
            None => self.best(game, &next, depth - 1, window, Breadth::Likely).0,
        }
    }

    /// Paranoid alpha-beta, in which a relocation is a node of its own.
    fn best(
        &self,
        game: &Haneto,
        position: &Position<Haneto>,
        depth: i32,
        [mut alpha, mut beta]: [i32; 2],
        widest: Breadth,
    ) -> (i32, Move) {
        let mut moves = arrayvec::ArrayVec::<_, 256>::new();
        let mut add = |legal, promise: i32| {
            let lot = mix(position.key ^ self.salt ^ moves.len() as u64) % 1024;
            moves.push((-promise - lot as i32, legal));
        };
        game.for_each_quiet(position, Breadth::Likely, &mut add);
        if widest == Breadth::Unlikely {
            game.for_each_quiet(position, widest, add);
        }
        moves.sort_unstable_by_key(|&(order, _)| order);
        let (is_own, mut best) = (game.side_to_move(position) == self.side, moves[0].1);
        for (_, legal) in moves {
            let value = self.value_after(game, position, legal, depth, [alpha, beta]);
            if is_own && value > alpha {
                (alpha, best) = (value, legal);
            } else if !is_own {
                beta = beta.min(value);
            }
            if alpha >= beta {
                break;
            }
        }
        (if is_own { alpha } else { beta }, best)
    }

    pub fn turn(&mut self, game: &Haneto, root: &Position<Haneto>, is_careless: bool) -> MoveLine {
        let depth = if is_careless { CARELESS } else { self.depth };
        self.salt = mix(self.salt);
        game.winning_turn(root).unwrap_or_else(|| {
            let (mut turn, mut position) = (MoveLine::new(), *root);
            while turn.is_empty() || game.is_mid_turn(&position) {
                let widest = if position.board.jumped.is_power_of_two() { Breadth::Unlikely } else { Breadth::Likely };
                let (_, best) = self.best(game, &position, depth, [-2 * WIN, 2 * WIN], widest);
                position = game.play_unchecked(&position, best);
                turn.push(best);
            }
            turn
        })
    }
}
