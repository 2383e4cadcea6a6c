//! Makes networks: self-play, fitting, duels and calibration. `nebuta train` drives it.

mod calibration;
mod course;
mod duel;
mod exact;
mod fit;
mod forecasts;
mod games;
mod learner;
mod player;
mod rival;
mod samples;
mod self_play;
mod sparring;
mod terms;

#[cfg(test)]
mod tests;

pub use calibration::calibrate;
pub use course::Course;
pub use duel::duel;
pub use exact::fit_exact;
pub use fit::{NETWORK, Schedule, fit};
pub use forecasts::{Honesty, Tenth, honesty};
pub use games::GAMES;
pub use player::Trial;
pub use self_play::{Lesson, play};
pub use terms::fit_terms;

/// Why training failed, for a person to read.
pub type Error = Box<dyn std::error::Error + Send + Sync>;
