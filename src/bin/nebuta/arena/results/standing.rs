//! What one engine's games come to.

use nebuta::statistics::{GAME_PAIR, elo_of_mean};
use serde::Serialize;

use super::scoresheet::{Results, Scoresheet};

/// An infinite Elo becomes `null` in JSON.
#[derive(Serialize)]
pub struct Standing {
    pub name: String,
    pub(super) points: f64,
    pub(super) games: u64,
    #[serde(flatten)]
    pub(super) results: Results,
    pub(super) share: f64,
    pub(super) share_interval: Option<[f64; 2]>,
    pub(super) win_share: f64,
    /// Over the rivals that it met.
    pub(super) elo: f64,
    pub(super) elo_interval: Option<[f64; 2]>,
    /// Within its group.
    pub(super) rating: Option<f64>,
    pub(super) rating_interval: Option<[f64; 2]>,
    /// In its group, from 1.
    pub(super) rank: Option<usize>,
    /// For a turn, in milliseconds.
    pub(super) mean_time: Option<f64>,
}

impl Standing {
    /// With no rating or rank yet.
    pub fn of(engine: usize, sheet: &Scoresheet) -> Self {
        let ((name, results), sample) = (sheet.engines[engine].clone(), &sheet.evidence.engines[engine]);
        let (total, interval) = (sample.total, sample.interval(GAME_PAIR));
        let elo = |mean| elo_of_mean(mean, total.seats_a_game(), sheet.sides());
        Self {
            name,
            points: results.total.points(),
            games: results.total.games,
            results,
            // Until its first round is whole, the running score has only the count.
            share: if total.games > 0 { total.share() } else { results.total.share() },
            share_interval: interval.map(|means| means.map(|mean| mean / total.seats_a_game())),
            win_share: results.wins as f64 / results.seats.max(1) as f64,
            elo: elo(total.mean()),
            elo_interval: interval.map(|means| means.map(elo)),
            rating: None,
            rating_interval: None,
            rank: None,
            mean_time: (results.turns > 0).then(|| results.time / results.turns as f64),
        }
    }
}
