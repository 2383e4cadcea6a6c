//! Makes a network's chances come true as often as they say, and measures whether they do.

use super::Error;
use super::fit::save;
use super::player::{Player, Trial, dice, play_trial};
use crate::eval::network::Network;
use crate::eval::{Calibration, Forecast, Model, Weights, all_to};
use crate::output::Whole;
use crate::rules::{GameState, Side, Variant, with_history};
use crate::search::{Best, Score};

const STEPS: usize = 1000;
const RATE: f32 = 0.5;
/// Pulls towards no calibration, for variants in which one result is never seen.
const STIFFNESS: f32 = 2e-5;
/// There a win that the search sees must still be reported as one, so one in so many forecasts is
/// joined by such a win.
const FORECASTS_A_SURE_WIN: usize = 30;

/// The chances of one tenth of the range.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tenth {
    /// How many were given.
    pub count: u32,
    /// Their sum.
    pub expected: f32,
    /// How many came true.
    pub happened: u32,
}

/// A proof is none.
fn forecast_of(Best { chances, score, .. }: &Best) -> Option<Forecast> {
    let mut forecast = Forecast { results: [0.0; _], sides: chances.wins().len() };
    for (result, &chance) in forecast.results.iter_mut().zip([chances.draw()].iter().chain(chances.wins())) {
        *result = f32::from(chance) / 1000.0;
    }
    matches!(score, Score::Cp(_)).then_some(forecast)
}

/// Each search's forecast, with the place of the result that came.
fn forecasts(variant: &Variant, model: Model, trial: &Trial) -> Vec<(Forecast, usize)> {
    let (mut player, mut all) = (Player::new(model, trial.nodes), Vec::new());
    for number in 0..trial.games {
        let mut forecasts = Vec::new();
        player.forget();
        let winner = with_history!(&GameState::new(variant).history, start => {
            play_trial(&start.game, &mut dice(trial.seed, number), |history| {
                let (turn, best) = player.search(history);
                forecasts.extend(forecast_of(&best));
                turn
            })
        });
        all.extend(forecasts.into_iter().map(|forecast| (forecast, winner.map_or(0, Side::number))));
    }
    all
}

/// The likeliest calibration, by AdaGrad.
pub(super) fn best_calibration(forecasts: &[(Forecast, usize)]) -> Calibration {
    let of = |[win_power, draw_power, draw_bias]: [f32; 3]| Calibration { win_power, draw_power, draw_bias };
    let plain = [1.0, 1.0, 0.0];
    let (mut numbers, mut squares) = (plain, [1e-9_f32; 3]);
    let sure_win = |(forecast, _): &(Forecast, usize)| (Forecast::new(&all_to(Side(0)), 0.0, forecast.sides), 1);
    let sure_wins: Vec<_> = forecasts.iter().step_by(FORECASTS_A_SURE_WIN).map(sure_win).collect();
    for _ in 0..STEPS {
        let mut slopes: [f32; 3] = std::array::from_fn(|place| STIFFNESS * (numbers[place] - plain[place]));
        for (forecast, result) in forecasts.iter().chain(&sure_wins) {
            let (logarithms, mut errors) = (Calibration::logarithms(forecast), of(numbers).apply(forecast).results);
            errors[*result] -= 1.0;
            let of_wins = (1..=forecast.sides).map(|side| errors[side] * logarithms[side]).sum();
            for (slope, part) in slopes.iter_mut().zip([of_wins, errors[0] * logarithms[0], errors[0]]) {
                *slope += part / forecasts.len() as f32;
            }
        }
        for ((number, squares), slope) in numbers.iter_mut().zip(&mut squares).zip(slopes) {
            *squares += slope * slope;
            *number -= RATE * slope / squares.sqrt();
        }
    }
    of(numbers)
}

/// Writes the network of `weights` again, calibrated on its games against itself.
pub fn calibrate(variant: &Variant, weights: &Weights, trial: &Trial, out: &Whole) -> Result<(), Error> {
    let model = weights.model_for(variant);
    let Model::Network(network) = &model else { Err("the variant has no network to calibrate")? };
    let calibration = best_calibration(&forecasts(variant, model.clone().uncalibrated(), trial));
    save(&Network { calibration, ..Network::clone(network) }, out)
}

/// How the chances of wins and draws come true in games of `weights` against themselves.
pub fn honesty(variant: &Variant, weights: &Weights, trial: &Trial) -> [Tenth; 10] {
    let mut tenths = [Tenth::default(); 10];
    for (forecast, result) in forecasts(variant, weights.model_for(variant), trial) {
        for (place, &chance) in forecast.results[..=forecast.sides].iter().enumerate() {
            let tenth = &mut tenths[((10.0 * chance) as usize).min(9)];
            tenth.count += 1;
            tenth.expected += chance;
            tenth.happened += u32::from(place == result);
        }
    }
    tenths
}
