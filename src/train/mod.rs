//! Makes networks: self-play, fitting, duels and calibration. `nebuta train` drives it.

mod calibration;
mod datagen;
mod duel;
mod fit;
mod float_network;
mod forecasts;
mod games;
mod gauntlet;
mod player;
mod run;
mod samples;
mod sparring;
mod sparring_partner;
mod terms;
mod trainable;

#[cfg(test)]
mod tests;

pub use calibration::calibrate;
pub use datagen::{DatagenConfig, play};
pub use duel::duel;
pub use fit::{NETWORK, Schedule, fit};
pub use forecasts::{CalibrationReport, Decile, calibration_report};
pub use games::GAMES;
pub use player::MatchConfig;
pub use run::TrainingRun;
pub use terms::fit_terms;

/// Why training failed, for a person to read.
pub type Error = Box<dyn std::error::Error + Send + Sync>;
