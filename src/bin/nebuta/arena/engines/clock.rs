//! Time controls, and the clock of one side.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Error, Result};
use serde::{Deserialize, Serialize};

/// A year: far from where sums of times overflow.
const MOST_SECONDS: f64 = 3.2e7;

/// `[turns/][minutes:]seconds[+increment]`, as cutechess-cli and fastchess write it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TimeControl {
    pub base_ms: u64,
    pub increment_ms: u64,
    /// The base is added again after each so many turns.
    pub turns: Option<u32>,
}

/// Seconds, perhaps with minutes before a colon and an `s` behind, in milliseconds.
pub fn milliseconds(text: &str) -> Option<u64> {
    let (minutes, seconds) = text.split_once(':').unwrap_or(("0", text));
    let seconds = seconds.strip_suffix('s').unwrap_or(seconds).parse().ok().filter(|&seconds: &f64| seconds >= 0.0)?;
    let seconds = 60.0 * f64::from(minutes.parse::<u32>().ok()?) + seconds;
    (seconds < MOST_SECONDS).then(|| (seconds * 1000.0).round() as u64)
}

impl FromStr for TimeControl {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let read = || {
            let (turns, times) = match text.split_once('/') {
                Some((turns, times)) => (Some(turns.parse().ok().filter(|&turns| turns > 0)?), times),
                None => (None, text),
            };
            let (base, increment) = times.split_once('+').unwrap_or((times, "0"));
            let control = Self { base_ms: milliseconds(base)?, increment_ms: milliseconds(increment)?, turns };
            (control.base_ms + control.increment_ms > 0).then_some(control)
        };
        read().context("a time control is in seconds, as in 60, 5+0.05 or 40/2:30")
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.turns.iter().try_for_each(|turns| write!(f, "{turns}/"))?;
        write!(f, "{}+{}", self.base_ms as f64 / 1000.0, self.increment_ms as f64 / 1000.0)
    }
}

pub struct Clock {
    control: TimeControl,
    pub left: Duration,
    turns_played: u32,
}

impl Clock {
    pub fn new(control: TimeControl) -> Self {
        // With only an increment, the first turn has that.
        let first = if control.base_ms == 0 { control.increment_ms } else { control.base_ms };
        Self { control, left: Duration::from_millis(first), turns_played: 0 }
    }

    pub fn increment(&self) -> Duration {
        Duration::from_millis(self.control.increment_ms)
    }

    pub fn turns_to_go(&self) -> Option<u32> {
        self.control.turns.map(|turns| turns - self.turns_played % turns)
    }

    /// Takes a turn's time off. The error is by how much it was too long, if by more than `margin`.
    pub fn punch(&mut self, spent: Duration, margin: Duration) -> Result<(), Duration> {
        if spent > self.left + margin {
            return Err(spent - self.left);
        }
        let top_up = Duration::from_millis(if self.turns_to_go() == Some(1) { self.control.base_ms } else { 0 });
        self.left = self.left.saturating_sub(spent) + self.increment() + top_up;
        self.turns_played += 1;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_gains_its_increment_and_its_base_again() {
        let mut clock = Clock::new("2/1:01+0.05s".parse().unwrap());
        let (second, none) = (Duration::from_secs(1), Duration::ZERO);
        assert_eq!((clock.punch(second, none), clock.left.as_millis(), clock.turns_to_go()), (Ok(()), 60_050, Some(1)));
        assert_eq!(
            (clock.punch(second, none), clock.left.as_millis(), clock.turns_to_go()),
            (Ok(()), 120_100, Some(2))
        );
        assert_eq!(clock.punch(121 * second, none), Err(Duration::from_millis(900)));
        assert_eq!((clock.punch(121 * second, second), clock.left.as_millis()), (Ok(()), 50));
    }

    #[test]
    fn nonsense_is_no_time_control() {
        for text in ["", "0", "-1", "inf", "nan", "1e99", "5+", "0/5", "5+0,05", "1:-30", "5+1:-1", "s", "5ms"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }
}
