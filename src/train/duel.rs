//! Plays one set of weights against a rival.

use super::player::{MatchConfig, Player, game_rng, play_match_game, random_turn};
use crate::eval::Weights;
use crate::rules::{GameState, Rules, Side, Variant, with_history};
use crate::search::Options;
use crate::statistics::Sample;

/// Who plays the other sides.
#[derive(Clone)]
pub(super) enum Rival {
    Engine { weights: Weights, skill_level: u8 },
    RandomMover,
}

impl Rival {
    pub fn at_full_skill(weights: &Weights) -> Self {
        Self::Engine { weights: weights.clone(), skill_level: Options::FULL_SKILL }
    }
}

/// The points of `weights` in each game of opening `number`, in which it plays each side once.
pub(super) fn play_opening(
    variant: &Variant,
    weights: &Weights,
    rival: &Rival,
    config: &MatchConfig,
    number: u64,
) -> Vec<f64> {
    let player = |weights: &Weights| Player::new(weights.model_for(variant), config.nodes);
    with_history!(&GameState::new(variant).history, start => {
        let points = |side: Side| {
            let (mut own, mut rng) = (player(weights), game_rng(config.seed, number));
            let mut mistakes = game_rng(!config.seed ^ side.index() as u64, number);
            let mut engine = match rival {
                Rival::Engine { weights, skill_level } => Some(player(weights).at_level(*skill_level, mistakes.u64(..))),
                Rival::RandomMover => None,
            };
            let winner = play_match_game(&start.game, &mut rng, |history| match &mut engine {
                _ if history.game.side_to_move(&history.position) == side => own.search(history).0,
                Some(engine) => engine.search(history).0,
                None => random_turn(history, &mut mistakes),
            });
            winner.map_or(1.0 / variant.sides() as f64, |winner| f64::from(winner == side))
        };
        start.game.all_sides().map(points).collect()
    })
}

/// The results of `new`, which plays each side of each opening while `old` plays the rest.
pub fn duel(variant: &Variant, new: &Weights, old: &Weights, config: &MatchConfig) -> Sample {
    let (rival, mut results) = (Rival::at_full_skill(old), Sample::default());
    config.openings(variant).for_each(|number| results.add_opening(play_opening(variant, new, &rival, config, number)));
    results
}
