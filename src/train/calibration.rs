//! Makes a network's chances come true as often as they say.

use super::Error;
use super::fit::save;
use super::forecasts::{GameForecasts, forecast_games};
use super::player::MatchConfig;
use crate::eval::network::Network;
use crate::eval::{Calibration, Forecast, Model, Weights};
use crate::output::AtomicFile;
use crate::rules::{Side, Variant};

const STEPS: usize = 1000;
const LEARNING_RATE: f32 = 0.5;
/// Where sides stay even, the power of wins and the bias of draws nearly undo each other, and plain steps stall.
const MOMENTUM: f32 = 0.9;
/// Pulls towards no calibration, for variants in which one result is never seen.
const REGULARISATION: f32 = 2e-5;
/// There a win that the search sees must still be reported as one, so one in so many forecasts is
/// joined by such a win.
const FORECASTS_PER_SURE_WIN: usize = 30;

pub(super) fn with_sure_wins(forecasts: &[(Forecast, usize)]) -> Vec<(Forecast, usize)> {
    let sure_win = |(forecast, _): &(Forecast, usize)| (Forecast::certain(Some(Side(0)), forecast.sides), 1);
    forecasts.iter().copied().chain(forecasts.iter().step_by(FORECASTS_PER_SURE_WIN).map(sure_win)).collect()
}

/// The calibration of maximum likelihood, by AdaGrad with momentum. Each forecast comes with the index of its result.
pub(super) fn best_calibration(forecasts: &[(Forecast, usize)]) -> Calibration {
    let of = |[win_power, draw_power, draw_bias]: [f32; 3]| Calibration { win_power, draw_power, draw_bias };
    let plain = [1.0, 1.0, 0.0];
    let (mut numbers, mut squares, mut velocities) = (plain, [1e-9_f32; 3], [0.0; 3]);
    let examples = with_sure_wins(forecasts);
    for _ in 0..STEPS {
        let mut gradients: [f32; 3] = std::array::from_fn(|place| REGULARISATION * (numbers[place] - plain[place]));
        for (forecast, result) in &examples {
            let (logarithms, mut errors) = (Calibration::logarithms(forecast), of(numbers).apply(forecast).results);
            errors[*result] -= 1.0;
            let of_wins = (1..=forecast.sides).map(|side| errors[side] * logarithms[side]).sum();
            for (gradient, part) in gradients.iter_mut().zip([of_wins, errors[0] * logarithms[0], errors[0]]) {
                *gradient += part / forecasts.len() as f32;
            }
        }
        for (place, gradient) in gradients.into_iter().enumerate() {
            squares[place] += gradient * gradient;
            velocities[place] = MOMENTUM * velocities[place] + gradient;
            numbers[place] -= LEARNING_RATE * velocities[place] / squares[place].sqrt();
        }
    }
    of(numbers)
}

/// Writes the network of `weights` again, calibrated on its games against itself.
pub fn calibrate(variant: &Variant, weights: &Weights, config: &MatchConfig, out: &AtomicFile) -> Result<(), Error> {
    let model = weights.model_for(variant);
    let Model::Network(network) = &model else { Err("the variant has no network to calibrate")? };
    let games = forecast_games(variant, model.clone().uncalibrated(), config);
    let calibration = best_calibration(&games.iter().flat_map(GameForecasts::estimates).collect::<Vec<_>>());
    save(&Network { calibration, ..Network::clone(network) }, out)
}
