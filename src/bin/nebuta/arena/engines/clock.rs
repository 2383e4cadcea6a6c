//! What limits an engine's turns, and the clock that holds one side to it.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Error, Result};
use nebuta::formats::{Forfeit, ForfeitReason};
use serde::{Deserialize, Serialize};

/// What a busy machine may add to each turn under `movetime`, beside a quarter of that.
const SLACK: Duration = Duration::from_millis(20);
/// What a side may overrun by at the start of a game, beside two turns' time.
const RESERVE: Duration = Duration::from_millis(300);
/// How much punctual turns can add to that.
const MAX_SAVED: Duration = Duration::from_secs(1);
/// A year: far from where sums of times overflow.
const MAX_SECONDS: f64 = 3.2e7;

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
    (seconds < MAX_SECONDS).then(|| (seconds * 1000.0).round() as u64)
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Limit {
    Tc(TimeControl),
    Movetime(u32),
    Depth(u32),
    Nodes(u64),
}

/// As the word that sets it.
impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tc(control) => write!(f, "tc={control}"),
            Self::Movetime(milliseconds) => write!(f, "movetime={milliseconds}"),
            Self::Depth(depth) => write!(f, "depth={depth}"),
            Self::Nodes(nodes) => write!(f, "nodes={nodes}"),
        }
    }
}

pub struct Clock {
    limit: Limit,
    /// Under `movetime`, by how much the side may still overrun.
    left: Duration,
    turns_played: u32,
    total: Duration,
    longest: Duration,
}

fn reserve(movetime: u32) -> Duration {
    RESERVE + 2 * Duration::from_millis(movetime.into())
}

impl Clock {
    pub fn new(limit: Limit) -> Self {
        let left = match limit {
            // With only an increment, the first turn has that.
            Limit::Tc(TimeControl { base_ms: 0, increment_ms, .. }) => Duration::from_millis(increment_ms),
            Limit::Tc(control) => Duration::from_millis(control.base_ms),
            Limit::Movetime(movetime) => reserve(movetime),
            Limit::Depth(_) | Limit::Nodes(_) => Duration::ZERO,
        };
        Self { limit, left, turns_played: 0, total: Duration::ZERO, longest: Duration::ZERO }
    }

    /// Under a time control: the time left, the increment, and the turns until the base is added.
    pub(super) fn reading(&self) -> Option<(Duration, Duration, Option<u32>)> {
        let Limit::Tc(TimeControl { increment_ms, turns, .. }) = self.limit else { return None };
        Some((self.left, Duration::from_millis(increment_ms), turns.map(|turns| turns - self.turns_played % turns)))
    }

    /// Under a time control: the time left after a turn that was accepted, however late it was.
    pub fn left_after(&mut self, spent: Duration) -> Option<Duration> {
        self.reading()?;
        self.charge(spent, spent).ok().map(|()| self.left)
    }

    /// Takes a turn's time off.
    pub(super) fn charge(&mut self, spent: Duration, margin: Duration) -> Result<(), Forfeit> {
        (self.turns_played, self.total) = (self.turns_played + 1, self.total + spent);
        match self.limit {
            Limit::Tc(_) if spent > self.left + margin => {
                let excess = (spent - self.left).as_secs_f64() * 1000.0;
                return Err(ForfeitReason::Time.because(format!("{excess:.1} ms over its clock")));
            }
            Limit::Tc(TimeControl { base_ms, increment_ms, turns }) => {
                let top_up =
                    if turns.is_some_and(|turns| self.turns_played.is_multiple_of(turns)) { base_ms } else { 0 };
                self.left = self.left.saturating_sub(spent) + Duration::from_millis(increment_ms + top_up);
            }
            Limit::Movetime(movetime) => {
                // The game's longest turn may have been a stall, and is free until a longer one comes.
                let charged = spent.min(self.longest);
                self.longest = spent.max(self.longest);
                let allowed = Duration::from_millis(movetime.into()) * 5 / 4 + SLACK + margin;
                let left = (self.left + allowed).checked_sub(charged).ok_or_else(|| {
                    let (last, mean) = (spent.as_millis(), (self.total / self.turns_played).as_millis());
                    ForfeitReason::Time
                        .because(format!("too often over movetime={movetime}: {last} ms, and {mean} ms on average"))
                })?;
                self.left = left.min(reserve(movetime) + MAX_SAVED);
            }
            Limit::Depth(_) | Limit::Nodes(_) => {}
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::iter::{repeat, repeat_n};

    use super::*;

    #[test]
    fn a_clock_gains_its_increment_and_its_base_again() {
        let mut clock = Clock::new(Limit::Tc("2/1:01+0.05s".parse().unwrap()));
        let mut charge = |spent, margin| {
            let charged = clock.charge(Duration::from_secs(spent), Duration::from_secs(margin));
            let (left, _, turns_to_go) = clock.reading().unwrap();
            charged.map(|()| (left.as_millis(), turns_to_go)).map_err(|forfeit| forfeit.detail)
        };
        assert_eq!([charge(1, 0), charge(1, 0)], [Ok((60_050, Some(1))), Ok((120_100, Some(2)))]);
        assert_eq!(charge(121, 0), Err("900.0 ms over its clock".into()));
        assert_eq!(charge(121, 1), Ok((61_050, Some(2))));
    }

    /// The turn, from 1, at which a side whose turns take `times` forfeits.
    fn forfeit(movetime: u32, margin: u64, times: impl IntoIterator<Item = u64>) -> Option<usize> {
        let mut clock = Clock::new(Limit::Movetime(movetime));
        let is_late = |time| clock.charge(Duration::from_millis(time), Duration::from_millis(margin)).is_err();
        times.into_iter().take(1000).position(is_late).map(|index| index + 1)
    }

    #[test]
    fn movetime_punishes_a_habit() {
        assert_eq!(forfeit(20, 0, repeat(800)), Some(2));
        assert_eq!([10, 20, 100].map(|limit| forfeit(limit, 0, repeat(10 * u64::from(limit)))), [7, 4, 2].map(Some));
        assert_eq!(forfeit(1000, 0, repeat(1900)), Some(7));
        assert_eq!(forfeit(20, 0, [1, 1, 900].into_iter().cycle()), Some(6));
        assert_eq!(forfeit(20, 0, repeat_n(0, 500).chain(repeat(200))), Some(510), "little can be saved up");
    }

    #[test]
    fn movetime_forgives_stalls_a_busy_machine_and_a_margin() {
        assert_eq!(forfeit(20, 0, [1000].into_iter().chain(repeat_n(25, 60)).cycle()), None);
        assert_eq!([forfeit(1, 0, repeat(20)), forfeit(20, 0, repeat(45))], [None; 2]);
        assert_eq!(forfeit(20, 200, repeat(200)), None);
    }

    #[test]
    fn nonsense_is_no_time_control() {
        for text in ["", "0", "-1", "inf", "nan", "1e99", "5+", "0/5", "5+0,05", "1:-30", "5+1:-1", "s", "5ms"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }
}
