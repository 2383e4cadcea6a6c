//! Positions with what they turned out to be worth.

use std::path::PathBuf;

use super::Error;
use super::games::{TrainingGame, for_each_game};
use crate::eval::Shares;
use crate::rules::Position;
use crate::search::Heuristics;

/// A win counts for a little less with every turn that it is away, so that the engine gets on.
const DISCOUNT: f32 = 0.997;
/// One game in so many is kept for validation.
pub(super) const VALIDATION_STRIDE: usize = 40;

/// Sides are counted from the mover's.
#[derive(Clone)]
pub(super) struct Sample<G: Heuristics> {
    pub position: Position<G>,
    pub shares: Shares,
    /// The place of the side that spars.
    pub head: Option<u8>,
    pub had_winner: bool,
}

pub(super) struct Samples<G: Heuristics> {
    pub training: Vec<Sample<G>>,
    pub validation: Vec<Sample<G>>,
}

/// A target mixes what was expected with the later targets, of which it keeps `lambda`: TD(λ).
pub(super) fn add_samples<G: Heuristics>(
    game: &G,
    played: &TrainingGame<G>,
    lambda: f32,
    samples: &mut Vec<Sample<G>>,
) {
    let sides = game.sides();
    let mut later = played.final_shares(sides);
    for step in played.turns.iter().rev() {
        // What followed a random turn says nothing about the position before it.
        let later_target = later.filter(|_| !step.is_random).unwrap_or(step.expected);
        let mixed = |side: usize| lambda * later_target[side] + (1.0 - lambda) * step.expected[side];
        let target: Shares = std::array::from_fn(|side| DISCOUNT * mixed(side) + (1.0 - DISCOUNT) / sides as f32);
        later = Some(target);

        // The search finds a win in one turn and, with two sides, plays out captures, and never asks what those are worth.
        let is_capture =
            !step.is_random && step.turn.first().is_some_and(|&first| !game.is_quiet(&step.position, first));
        if game.winning_turn(&step.position).is_none() && !(is_capture && sides == 2) {
            let mover = game.side_to_move(&step.position).index();
            // The stored shares are rounded. If they did not add up to 1, all the logits would drift one way.
            let total: f32 = target[..sides].iter().sum();
            samples.push(Sample {
                position: step.position,
                shares: std::array::from_fn(
                    |place| if place < sides { target[(mover + place) % sides] / total } else { 0.0 },
                ),
                head: played.searcher.map(|side| ((side.index() + sides - mover) % sides) as u8),
                had_winner: played.result.flatten().is_some(),
            });
        }
    }
}

impl<G: Heuristics> Samples<G> {
    pub fn read(game: &G, files: &[PathBuf], lambda: f32) -> Result<Self, Error> {
        let mut samples = Self { training: Vec::new(), validation: Vec::new() };
        for file in files {
            let mut games = 0;
            for_each_game(game, file, |played| {
                games += 1;
                let list = if games % VALIDATION_STRIDE == 0 { &mut samples.validation } else { &mut samples.training };
                add_samples(game, &played, lambda, list);
            })?;
        }
        if samples.training.is_empty() { Err("the games have no position to learn from".into()) } else { Ok(samples) }
    }
}
