//! Makes a network's chances come true as often as they say.

use super::Error;
use super::fit::save;
use super::forecasts::{GameForecasts, forecast_games};
use super::player::MatchConfig;
use crate::eval::network::Network;
use crate::eval::{Calibration, Forecast, Model, Weights};
use crate::output::AtomicFile;
use crate::rules::{MAX_SIDES, Side, Variant};

const STEPS: usize = 1000;
const ROUGH_RATE: f32 = 0.5;
const FINE_RATE: f32 = 0.05;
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

/// A loss, as its gradient by the logit of each chance of a forecast, given the index of the result.
type Loss = fn(&Forecast, usize) -> [f32; MAX_SIDES + 1];

fn log_loss(forecast: &Forecast, result: usize) -> [f32; MAX_SIDES + 1] {
    std::array::from_fn(|place| forecast.results[place] - f32::from(place == result))
}

fn squared_error(forecast: &Forecast, result: usize) -> [f32; MAX_SIDES + 1] {
    let (chances, errors) = (forecast.results, log_loss(forecast, result));
    let mean_error: f32 = chances.iter().zip(errors).map(|(chance, error)| chance * error).sum();
    std::array::from_fn(|place| 2.0 * chances[place] * (errors[place] - mean_error))
}

/// AdaGrad with momentum.
fn descend(examples: &[(Forecast, usize)], start: Calibration, loss: Loss, rate: f32) -> Calibration {
    let of = |[win_power, draw_power, draw_bias]: [f32; 3]| Calibration { win_power, draw_power, draw_bias };
    let [plain, mut numbers] = [Calibration::NONE, start].map(|of| [of.win_power, of.draw_power, of.draw_bias]);
    let (mut squares, mut velocities) = ([1e-9_f32; 3], [0.0; 3]);
    for _ in 0..STEPS {
        let mut gradients: [f32; 3] = std::array::from_fn(|place| REGULARISATION * (numbers[place] - plain[place]));
        for (forecast, result) in examples {
            let (logarithms, errors) = (Calibration::logarithms(forecast), loss(&of(numbers).apply(forecast), *result));
            let of_wins = (1..=forecast.sides).map(|side| errors[side] * logarithms[side]).sum();
            for (gradient, part) in gradients.iter_mut().zip([of_wins, errors[0] * logarithms[0], errors[0]]) {
                *gradient += part / examples.len() as f32;
            }
        }
        for (place, gradient) in gradients.into_iter().enumerate() {
            squares[place] += gradient * gradient;
            velocities[place] = MOMENTUM * velocities[place] + gradient;
            numbers[place] -= rate * velocities[place] / squares[place].sqrt();
        }
    }
    of(numbers)
}

/// The calibration with the least squared error (Brier score). Each forecast comes with the index of its result.
///
/// By the log loss, a few near certainties that failed would make all other chances timid. But it has only one
/// minimum, so that is where the descent starts.
pub(super) fn best_calibration(forecasts: &[(Forecast, usize)]) -> Calibration {
    let examples = with_sure_wins(forecasts);
    let rough = descend(&examples, Calibration::NONE, log_loss, ROUGH_RATE);
    descend(&examples, rough, squared_error, FINE_RATE)
}

/// Writes the network of `weights` again, calibrated on its games against itself.
pub fn calibrate(variant: &Variant, weights: &Weights, config: &MatchConfig, out: &AtomicFile) -> Result<(), Error> {
    let model = weights.model_for(variant);
    let Model::Network(network) = &model else { Err("the variant has no network to calibrate")? };
    let games = forecast_games(variant, model.clone().uncalibrated(), config);
    let calibration = best_calibration(&games.iter().flat_map(GameForecasts::estimates).collect::<Vec<_>>());
    save(&Network { calibration, ..Network::clone(network) }, out)
}
