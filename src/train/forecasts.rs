//! The chances that a network gives in its games against itself, and how true they are.

use super::player::{Player, Trial, dice, play_trial};
use crate::eval::{Chances, Forecast, Model, Weights};
use crate::rules::{GameState, Side, Variant, with_history};
use crate::search::Score;

/// A chance that changes by more than this from one turn to the next has jumped.
const JUMP: f32 = 0.2;

/// One game.
pub(super) struct Foreseen {
    /// Each search's, and whether it is a proof.
    forecasts: Vec<(Forecast, bool)>,
    /// Its place in a forecast.
    result: usize,
}

impl Foreseen {
    /// The forecasts that are no proof, each with the result.
    pub fn estimates(&self) -> impl Iterator<Item = (Forecast, usize)> {
        self.forecasts.iter().filter(|(_, is_proof)| !is_proof).map(|&(forecast, _)| (forecast, self.result))
    }
}

fn forecast_of(chances: &Chances) -> Forecast {
    let mut forecast = Forecast { results: [0.0; _], sides: chances.wins().len() };
    for (result, &chance) in forecast.results.iter_mut().zip([chances.draw()].iter().chain(chances.wins())) {
        *result = f32::from(chance) / 1000.0;
    }
    forecast
}

pub(super) fn foresee(variant: &Variant, model: Model, trial: &Trial) -> Vec<Foreseen> {
    let mut player = Player::new(model, trial.nodes);
    let games = (0..trial.games).map(|number| {
        let mut forecasts = Vec::new();
        player.forget();
        let winner = with_history!(&GameState::new(variant).history, start => {
            play_trial(&start.game, &mut dice(trial.seed, number), |history| {
                let (turn, best) = player.search(history);
                forecasts.push((forecast_of(&best.chances), matches!(best.score, Score::Mate(_))));
                turn
            })
        });
        Foreseen { forecasts, result: winner.map_or(0, Side::number) }
    });
    games.collect()
}

/// The chances of one tenth of the range.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tenth {
    /// How many were given.
    pub count: u32,
    /// Their sum.
    pub expected: f64,
    /// How many came true.
    pub happened: u32,
}

/// How the chances of wins and draws come true, and how they change when the next player searches.
#[derive(Clone, Copy, Debug, Default)]
pub struct Honesty {
    /// From the least likely up.
    pub tenths: [Tenth; 10],
    /// The turns after which the game went on.
    pub turns: u32,
    /// The sum over those of the mean change in a side's chance to win.
    pub change: f64,
    /// Those at which some side's changed by over 20 points.
    pub jumps: u32,
}

impl Honesty {
    fn add(&mut self, game: &Foreseen) {
        for (forecast, result) in game.estimates() {
            for (place, &chance) in forecast.results[..=forecast.sides].iter().enumerate() {
                let tenth = &mut self.tenths[((10.0 * chance) as usize).min(9)];
                tenth.count += 1;
                tenth.expected += f64::from(chance);
                tenth.happened += u32::from(place == result);
            }
        }
        for ((before, _), (after, _)) in game.forecasts.iter().zip(game.forecasts.iter().skip(1)) {
            let mut changes = (1..=before.sides).map(|side| (after.results[side] - before.results[side]).abs());
            self.turns += 1;
            self.change += f64::from(changes.clone().sum::<f32>() / before.sides as f32);
            self.jumps += u32::from(changes.any(|change| change > JUMP));
        }
    }
}

/// That of `weights`, in games against themselves.
pub fn honesty(variant: &Variant, weights: &Weights, trial: &Trial) -> Honesty {
    let mut honesty = Honesty::default();
    foresee(variant, weights.model_for(variant), trial).iter().for_each(|game| honesty.add(game));
    honesty
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proof_counts_as_a_jump_but_in_no_tenth() {
        let forecast = |draw, first, second| Forecast { results: [draw, first, second, 0.0, 0.0, 0.0, 0.0], sides: 2 };
        let (even, ahead, won) = (forecast(0.25, 0.375, 0.375), forecast(0.25, 0.5, 0.25), forecast(0.0, 1.0, 0.0));
        let mut honesty = Honesty::default();
        honesty.add(&Foreseen { forecasts: vec![(even, false), (ahead, false), (won, true)], result: 1 });
        assert_eq!((honesty.turns, honesty.change, honesty.jumps), (2, 0.125 + 0.375, 1));
        assert_eq!(honesty.tenths.map(|tenth| tenth.count), [0, 0, 3, 2, 0, 1, 0, 0, 0, 0]);
        assert_eq!(honesty.tenths.map(|tenth| tenth.happened), [0, 0, 0, 1, 0, 1, 0, 0, 0, 0]);
    }
}
