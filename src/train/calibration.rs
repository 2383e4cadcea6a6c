//! Makes a network's chances come true as often as they say.

use super::Error;
use super::fit::save;
use super::forecasts::{Foreseen, foresee};
use super::player::Trial;
use crate::eval::network::Network;
use crate::eval::{Calibration, Forecast, Model, Weights, all_to};
use crate::output::Whole;
use crate::rules::{Side, Variant};

const STEPS: usize = 1000;
const RATE: f32 = 0.5;
/// Where sides stay even, the power of wins and the bias of draws nearly undo each other, and plain steps stall.
const MOMENTUM: f32 = 0.9;
/// Pulls towards no calibration, for variants in which one result is never seen.
const STIFFNESS: f32 = 2e-5;
/// There a win that the search sees must still be reported as one, so one in so many forecasts is
/// joined by such a win.
const FORECASTS_A_SURE_WIN: usize = 30;

/// The likeliest calibration, by AdaGrad.
pub(super) fn best_calibration(forecasts: &[(Forecast, usize)]) -> Calibration {
    let of = |[win_power, draw_power, draw_bias]: [f32; 3]| Calibration { win_power, draw_power, draw_bias };
    let plain = [1.0, 1.0, 0.0];
    let (mut numbers, mut squares, mut speeds) = (plain, [1e-9_f32; 3], [0.0; 3]);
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
        for (place, slope) in slopes.into_iter().enumerate() {
            squares[place] += slope * slope;
            speeds[place] = MOMENTUM * speeds[place] + slope;
            numbers[place] -= RATE * speeds[place] / squares[place].sqrt();
        }
    }
    of(numbers)
}

/// Writes the network of `weights` again, calibrated on its games against itself.
pub fn calibrate(variant: &Variant, weights: &Weights, trial: &Trial, out: &Whole) -> Result<(), Error> {
    let model = weights.model_for(variant);
    let Model::Network(network) = &model else { Err("the variant has no network to calibrate")? };
    let games = foresee(variant, model.clone().uncalibrated(), trial);
    let calibration = best_calibration(&games.iter().flat_map(Foreseen::estimates).collect::<Vec<_>>());
    save(&Network { calibration, ..Network::clone(network) }, out)
}
