//! Games of the engine against itself. A target mixes the search's score with what came after.

use crate::eval::{Evaluator, WORTH_OF_ODDS, all_to};
use crate::player::{EXPLORATION, MOST_TURNS, Player, Row, discounted};
use crate::search::{Score, Tactics};

/// What a target keeps of the later ones, against the search's own score: the λ of TD(λ).
const TRACE: f32 = 0.7;

pub struct Equals<G>(Player<G>);

fn share_of(score: Score, sides: usize) -> f32 {
    match score {
        Score::Mate(turns) => f32::from(turns > 0),
        Score::Cp(worth) => 1.0 / (1.0 + (sides - 1) as f32 * (-worth as f32 / WORTH_OF_ODDS).min(50.0).exp()),
    }
}

impl<G: Tactics> Equals<G> {
    pub fn new(game: &G, nodes: u64, seed: u64) -> Self {
        Self(Player::new(game, nodes, seed))
    }

    pub fn play_game(&mut self) -> Vec<Row<G>> {
        let (player, mut turns) = (&mut self.0, Vec::new());
        let mut history = player.random_opening();
        while history.outcome().is_none() && turns.len() < MOST_TURNS {
            let best = player.search(&history);
            let was_explored = player.random.f32() < EXPLORATION && best.score != Score::Mate(1);
            turns.push((history.position, best.score, was_explored));
            if was_explored { player.play_random_turn(&mut history) } else { player.play(&mut history, &best) }
        }

        let (game, sides, end) = (&player.game, player.game.sides(), &history.position);
        let mut target =
            game.winner(end).map_or_else(|| Evaluator::new(game).shares(end, game.side_to_move(end)), all_to);
        let rows = turns.into_iter().rev().map(|(position, score, was_explored)| {
            let mover = game.side_to_move(&position).index();
            // What followed a random turn says nothing about the position before it.
            let trace = if was_explored { 0.0 } else { TRACE };
            let own = trace * target[mover] + (1.0 - trace) * share_of(score, sides);
            let rivals = target[..sides].iter().sum::<f32>() - target[mover];
            let of_rival = |share: f32| (1.0 - own) * (share + 1e-4) / (rivals + 1e-4 * (sides - 1) as f32);
            target =
                discounted(std::array::from_fn(|side| if side == mover { own } else { of_rival(target[side]) }), sides);
            Row { position, searcher: None, target }
        });
        rows.collect()
    }
}
