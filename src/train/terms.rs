//! Fits the weights of the general terms.

use std::path::PathBuf;

use super::Error;
use super::fit::{Schedule, loss};
use super::samples::Samples;
use crate::eval::network::{DRAWISHNESS, OUTPUTS};
use crate::eval::{Evaluate, TERMS};
use crate::rules::{GameState, Rules, Variant, with_history};

const PASSES: usize = 20;
const LEARNING_RATE: f32 = 0.05;

/// A weight for each term and then that of draws, by AdaGrad: a column of the game's file of terms.
pub fn fit_terms(variant: &Variant, games: &[PathBuf]) -> Result<Vec<f32>, Error> {
    with_history!(&GameState::new(variant).history, history => {
        let (game, sides, mut rng) = (&history.game, variant.sides(), fastrand::Rng::with_seed(0));
        let samples = Samples::read(game, games, Schedule::default().lambda)?.training;
        let (mut weights, mut squares) = ([0.0; TERMS + 1], [1.0_f32; TERMS + 1]);
        for sample in (0..PASSES * samples.len()).map(|_| &samples[rng.usize(..samples.len())]) {
            let mut terms = game.terms(&sample.position).map(|counts| counts.map(|count| count as f32));
            terms[..sides].rotate_left(game.side_to_move(&sample.position).index());
            let mut outputs = [weights[TERMS]; OUTPUTS];
            for (logit, counts) in outputs.iter_mut().zip(&terms) {
                *logit = counts.iter().zip(weights).map(|(count, weight)| count * weight).sum();
            }
            let (_, gradients) = loss(&outputs, sample, sides);
            for (term, (weight, squares)) in weights.iter_mut().zip(&mut squares).enumerate() {
                let of_side = |side: usize| gradients[side] * terms[side][term];
                let gradient = if term < TERMS { (0..sides).map(of_side).sum() } else { gradients[DRAWISHNESS] };
                *squares += gradient * gradient;
                *weight -= LEARNING_RATE * gradient / squares.sqrt();
            }
        }
        Ok(weights.to_vec())
    })
}
