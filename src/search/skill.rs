//! Weaker play. A lower level looks less far ahead and misjudges positions, as a learner does,
//! so its turns still have a purpose.

use super::limits::Options;
use super::value::{Depth, MAX_DEPTH};
use crate::eval::Blur;
use crate::rules::mix;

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
                    most: f32::from(handicap) * (12.0 + f32::from(handicap) / 2.0),
                    salt: mix(mix(options.seed) ^ u64::from(handicap)),
                },
            },
        }
    }
}
