//! Weaker play. A lower level looks less far ahead and misjudges positions, as a learner does,
//! so its turns still have a purpose.

use super::limits::Options;
use super::value::{Depth, MAX_DEPTH};
use crate::eval::Blur;
use crate::rules::mix;

/// The largest misjudgement, by the levels below full skill: about a pip at 15, and 24 at 0.
const ERROR_A_LEVEL: f32 = 22.0;
const ERROR_A_FOURTH_POWER: f32 = 0.012;

#[derive(Clone, Copy)]
pub(super) struct Skill {
    /// At 0 it does not even look for the next player's win.
    pub deepest: Depth,
    pub blur: Blur,
}

impl Skill {
    pub fn of(options: &Options) -> Self {
        match Options::FULL_SKILL.saturating_sub(options.skill_level) {
            0 => Self { deepest: MAX_DEPTH, blur: Blur::default() },
            handicap => Self {
                deepest: (options.skill_level / 3).into(),
                blur: Blur {
                    most: ERROR_A_LEVEL * f32::from(handicap) + ERROR_A_FOURTH_POWER * f32::from(handicap).powi(4),
                    salt: mix(mix(options.seed) ^ u64::from(handicap)),
                },
            },
        }
    }
}
