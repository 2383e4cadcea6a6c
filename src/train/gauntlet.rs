//! Decides whether a new network replaces the best so far: both play the same openings against a pool of rivals.
//!
//! A duel of the two would not do. Among three sides a network can beat its parent and be weaker against everyone
//! else, and where careful players always draw, a duel shows nothing at all.

use super::duel::{Rival, play_opening};
use super::player::MatchConfig;
use crate::eval::Weights;
use crate::rules::Variant;
use crate::statistics::Sample;

/// The engine plays at these levels as a rival who makes mistakes. Both see a win in one turn, and little more.
const ERRING_LEVELS: [u8; 2] = [3, 5];

pub(super) struct Gauntlet {
    pool: Vec<Rival>,
    /// Whether the networks that are kept join the pool.
    is_for_self_play: bool,
}

/// How a challenger and the champion did against the pool.
#[derive(Default)]
pub(super) struct Comparison {
    pub challenger: Sample,
    pub champion: Sample,
    /// For each opening a point if the challenger did better, and a half if they did alike.
    lead: Sample,
}

impl Comparison {
    /// By a sign test of the openings.
    pub fn is_gain(&self) -> bool {
        self.lead.is_significantly_above(0.5)
    }
}

impl Gauntlet {
    /// For networks that learn from self-play, beginning with `first`.
    pub fn of_equals(variant: &Variant, first: &Weights) -> Self {
        let stranger = (variant.sides() > 2).then(Weights::general);
        Self { pool: stranger.iter().chain([first]).map(Rival::at_full_skill).collect(), is_for_self_play: true }
    }

    /// For networks that learn from sparring partners. These rivals are others, so that a network gains nothing
    /// by learning its partners' habits.
    pub fn of_erring_rivals(first: &Weights) -> Self {
        let levels = ERRING_LEVELS.map(|skill_level| Rival::Engine { weights: first.clone(), skill_level });
        Self { pool: levels.into_iter().chain([Rival::RandomMover]).collect(), is_for_self_play: false }
    }

    pub fn crown(&mut self, champion: &Weights) {
        self.pool.extend(self.is_for_self_play.then(|| Rival::at_full_skill(champion)));
    }

    /// The rivals take the openings in turn, the newest first.
    pub fn compare(
        &self,
        variant: &Variant,
        challenger: &Weights,
        champion: &Weights,
        config: &MatchConfig,
    ) -> Comparison {
        let mut comparison = Comparison::default();
        for (number, rival) in config.openings(variant).zip(self.pool.iter().rev().cycle()) {
            let [new, old] = [(challenger, &mut comparison.challenger), (champion, &mut comparison.champion)].map(
                |(weights, all)| {
                    let before = all.total.points();
                    all.add_opening(play_opening(variant, weights, rival, config, number));
                    all.total.points() - before
                },
            );
            comparison.lead.add_opening([if (new - old).abs() < 1e-6 { 0.5 } else { f64::from(new > old) }]);
        }
        comparison
    }
}
