//! The chances that a network gives in its games against itself, and how well calibrated they are.

use super::player::{MatchConfig, Player, game_rng, play_match_game};
use crate::eval::{Chances, Forecast, Model, Weights};
use crate::rules::{GameState, Side, Variant, with_history};
use crate::search::Score;

/// A chance that changes by more than this from one turn to the next has jumped.
const JUMP: f32 = 0.2;

/// One game.
pub(super) struct GameForecasts {
    /// Each search's, and whether it is a proof.
    forecasts: Vec<(Forecast, bool)>,
    /// Its place in a forecast.
    result: usize,
}

impl GameForecasts {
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

pub(super) fn forecast_games(variant: &Variant, model: Model, config: &MatchConfig) -> Vec<GameForecasts> {
    let mut player = Player::new(model, config.nodes);
    let games = (0..config.games).map(|number| {
        let mut forecasts = Vec::new();
        player.new_game();
        let winner = with_history!(&GameState::new(variant).history, start => {
            play_match_game(&start.game, &mut game_rng(config.seed, number), |history| {
                let (turn, best) = player.search(history);
                forecasts.push((forecast_of(&best.chances), matches!(best.score, Score::Mate(_))));
                turn
            })
        });
        GameForecasts { forecasts, result: winner.map_or(0, Side::number) }
    });
    games.collect()
}

/// The chances of one tenth of the range.
#[derive(Clone, Copy, Debug, Default)]
pub struct Decile {
    /// How many were given.
    pub count: u32,
    /// Their sum.
    pub expected: f64,
    /// How many came true.
    pub happened: u32,
}

/// How the chances of wins and draws come true, and how they change when the next player searches.
#[derive(Clone, Copy, Debug, Default)]
pub struct CalibrationReport {
    /// From the least likely up.
    pub deciles: [Decile; 10],
    /// The turns after which the game went on.
    pub turns: u32,
    /// The sum over those of the mean change in a side's chance to win.
    pub change: f64,
    /// Those at which some side's changed by over 20 points.
    pub jumps: u32,
}

impl CalibrationReport {
    fn add(&mut self, game: &GameForecasts) {
        for (forecast, result) in game.estimates() {
            for (place, &chance) in forecast.results[..=forecast.sides].iter().enumerate() {
                let decile = &mut self.deciles[((10.0 * chance) as usize).min(9)];
                decile.count += 1;
                decile.expected += f64::from(chance);
                decile.happened += u32::from(place == result);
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
pub fn calibration_report(variant: &Variant, weights: &Weights, config: &MatchConfig) -> CalibrationReport {
    let mut report = CalibrationReport::default();
    forecast_games(variant, weights.model_for(variant), config).iter().for_each(|game| report.add(game));
    report
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proof_counts_as_a_jump_but_in_no_decile() {
        let forecast = |draw, first, second| Forecast { results: [draw, first, second, 0.0, 0.0, 0.0, 0.0], sides: 2 };
        let (even, ahead, won) = (forecast(0.25, 0.375, 0.375), forecast(0.25, 0.5, 0.25), forecast(0.0, 1.0, 0.0));
        let mut report = CalibrationReport::default();
        report.add(&GameForecasts { forecasts: vec![(even, false), (ahead, false), (won, true)], result: 1 });
        assert_eq!((report.turns, report.change, report.jumps), (2, 0.125 + 0.375, 1));
        assert_eq!(report.deciles.map(|decile| decile.count), [0, 0, 3, 2, 0, 1, 0, 0, 0, 0]);
        assert_eq!(report.deciles.map(|decile| decile.happened), [0, 0, 0, 1, 0, 1, 0, 0, 0, 0]);
    }
}
