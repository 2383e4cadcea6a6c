//! Weaker play. A lower level looks less far ahead and has noise in its evaluation, as a learner does,
//! so its turns still have a purpose.

use super::heuristics::Heuristics;
use super::limits::Options;
use super::value::{Depth, MAX_DEPTH};
use crate::eval::EvalNoise;
use crate::rules::mix;

/// The noise, by the levels below full skill: about a pip at level 15, and 24 pips at level 0.
const NOISE_PER_LEVEL: f32 = 22.0;
const NOISE_PER_FOURTH_POWER: f32 = 0.012;

#[derive(Clone, Copy)]
pub(super) struct Skill {
    /// At 0 it does not even look for the next player's win.
    pub max_depth: Depth,
    pub noise: EvalNoise,
}

impl Skill {
    pub fn of<G: Heuristics>(game: &G, options: &Options) -> Self {
        let handicap = Options::FULL_SKILL.saturating_sub(options.skill_level);
        if handicap == 0 {
            return Self { max_depth: MAX_DEPTH, noise: EvalNoise::default() };
        }
        let max_depth = options.skill_level / 3;
        let per_depth = if game.sides() == 2 { G::ALPHA_BETA.skill_noise_per_depth } else { 0.0 };
        let amplitude = per_depth * f32::from(max_depth)
            + NOISE_PER_LEVEL * f32::from(handicap)
            + NOISE_PER_FOURTH_POWER * f32::from(handicap).powi(4);
        let salt = mix(mix(options.seed) ^ u64::from(handicap));
        Self { max_depth: max_depth.into(), noise: EvalNoise { amplitude, salt } }
    }
}
