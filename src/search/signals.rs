//! `stop` and `ponderhit`, from another thread.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use crate::host::{self, Moment};

/// What a caller can say to a running search.
#[derive(Debug, Default)]
pub(crate) struct Signals {
    pub stop: AtomicBool,
    pub(super) ponder_hit: OnceLock<Moment>,
    lock: Mutex<()>,
    changed: Condvar,
}

impl Signals {
    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
        self.wake();
    }

    pub fn ponder_hit(&self) {
        self.ponder_hit.get_or_init(Moment::now);
        self.wake();
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    fn wake(&self) {
        let _held = self.lock.lock();
        self.changed.notify_all();
    }

    /// Sleeps until stopped, or for as long as `time_left` asks.
    pub(super) fn sleep(&self, time_left: impl Fn() -> Duration) {
        let sleeps_on = || !self.is_stopped() && !time_left().is_zero();
        if let Some(host) = host::installed() {
            while sleeps_on() {
                host.listen(time_left());
            }
            return;
        }
        let mut held = self.lock.lock().unwrap_or_else(PoisonError::into_inner);
        while sleeps_on() {
            held = self.changed.wait_timeout(held, time_left()).unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}
