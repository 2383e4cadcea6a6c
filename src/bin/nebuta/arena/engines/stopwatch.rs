//! Time that stands still while this process is suspended, so that no engine is charged for that.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::locks::lock;

/// Somebody must read the stopwatch this often.
pub const TICK: Duration = Duration::from_millis(50);
/// A longer gap between two readings was a suspension.
const MAX_GAP: Duration = Duration::from_millis(200);

/// The last reading: when it was, and what it gave.
pub struct Stopwatch(Mutex<(Instant, Duration)>);

impl Stopwatch {
    pub fn start() -> Self {
        Self(Mutex::new((Instant::now(), Duration::ZERO)))
    }

    pub fn now(&self) -> Duration {
        let (last, awake) = &mut *lock(&self.0);
        let gap = last.elapsed();
        *last += gap;
        if gap < MAX_GAP {
            *awake += gap;
        }
        *awake
    }
}
