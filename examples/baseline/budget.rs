//! How deep and how long one search may go.

use std::time::{Duration, Instant};

use nebuta::engine::Limits;
use nebuta::rules::Side;

const MAX_DEPTH: u32 = 60;
const DEFAULT_TIME: Duration = Duration::from_secs(1);
const USUAL_TURNS_LEFT: u32 = 30;

#[derive(Clone, Copy)]
pub struct Budget {
    pub depth: u8,
    pub deadline: Option<Instant>,
}

impl Budget {
    pub fn starting_now(limits: &Limits, side: Side) -> Self {
        let share = limits.clocks[side.index()]
            .map(|left| (left / USUAL_TURNS_LEFT + limits.increments[side.index()] / 2).min(left / 2));
        let time = limits.movetime.into_iter().chain(share).min().or(limits.depth.is_none().then_some(DEFAULT_TIME));
        Self {
            depth: limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) as u8,
            deadline: time.and_then(|time| Instant::now().checked_add(time)),
        }
    }

    pub fn time_left(self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }
}
