//! Positions with what they turned out to be worth.

use std::path::PathBuf;

use super::Error;
use super::games::{Played, for_each_game};
use crate::eval::Shares;
use crate::rules::Position;
use crate::search::Tactics;

/// A win counts for a little less with every turn that it is away, so that the engine gets on.
const DISCOUNT: f32 = 0.997;
/// One game in so many is not learned from, and shows how good the fit is.
pub(super) const HELD_OUT: usize = 40;

/// Sides are counted from the mover's.
#[derive(Clone)]
pub(super) struct Sample<G: Tactics> {
    pub position: Position<G>,
    pub shares: Shares,
    /// The place of the side that spars.
    pub head: Option<u8>,
    pub had_winner: bool,
}

pub(super) struct Samples<G: Tactics> {
    pub training: Vec<Sample<G>>,
    pub held_out: Vec<Sample<G>>,
}

/// A target mixes what was expected with the later targets, of which it keeps `trace`: TD(λ).
pub(super) fn add_samples<G: Tactics>(game: &G, played: &Played<G>, trace: f32, samples: &mut Vec<Sample<G>>) {
    let sides = game.sides();
    let mut later = played.final_shares(sides);
    for step in played.steps.iter().rev() {
        // What followed a random turn says nothing about the position before it.
        let sequel = later.filter(|_| !step.was_explored).unwrap_or(step.expected);
        let mixed = |side: usize| trace * sequel[side] + (1.0 - trace) * step.expected[side];
        let target: Shares = std::array::from_fn(|side| DISCOUNT * mixed(side) + (1.0 - DISCOUNT) / sides as f32);
        later = Some(target);

        // The search finds a win in one turn and, with two sides, plays out captures, and never asks what those are worth.
        let is_capture =
            !step.was_explored && step.turn.first().is_some_and(|&first| game.gain(&step.position, first) > 0);
        if game.winning_turn(&step.position).is_none() && !(is_capture && sides == 2) {
            let mover = game.side_to_move(&step.position).index();
            samples.push(Sample {
                position: step.position,
                shares: std::array::from_fn(|place| if place < sides { target[(mover + place) % sides] } else { 0.0 }),
                head: played.searcher.map(|side| ((side.index() + sides - mover) % sides) as u8),
                had_winner: played.result.flatten().is_some(),
            });
        }
    }
}

impl<G: Tactics> Samples<G> {
    pub fn read(game: &G, files: &[PathBuf], trace: f32) -> Result<Self, Error> {
        let mut samples = Self { training: Vec::new(), held_out: Vec::new() };
        for file in files {
            let mut games = 0;
            for_each_game(game, file, |played| {
                games += 1;
                let list = if games % HELD_OUT == 0 { &mut samples.held_out } else { &mut samples.training };
                add_samples(game, &played, trace, list);
            })?;
        }
        if samples.training.is_empty() { Err("the games have no position to learn from".into()) } else { Ok(samples) }
    }
}
