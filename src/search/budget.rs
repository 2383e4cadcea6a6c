//! Counts nodes and time, and hears the caller's signals.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use super::limits::{Limits, TimePlan};

const NODES_BETWEEN_CLOCK_READS: u64 = 64;

/// The search must end now.
#[derive(Debug)]
pub(super) struct Stopped;

/// What a caller can say to a running search.
#[derive(Debug, Default)]
pub(crate) struct Signals {
    pub stop: AtomicBool,
    ponder_hit: OnceLock<Instant>,
    lock: Mutex<()>,
    changed: Condvar,
}

impl Signals {
    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
        self.wake();
    }

    pub fn ponder_hit(&self) {
        self.ponder_hit.get_or_init(Instant::now);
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
    fn sleep(&self, time_left: impl Fn() -> Duration) {
        let mut held = self.lock.lock().unwrap_or_else(PoisonError::into_inner);
        while !self.is_stopped() && !time_left().is_zero() {
            held = self.changed.wait_timeout(held, time_left()).unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}

pub(super) struct Budget<'a> {
    signals: &'a Signals,
    limits: &'a Limits,
    plan: TimePlan,
    started: Instant,
    /// This thread's.
    pub nodes: u64,
    /// The helpers add to this, and the main thread reads it.
    helper_nodes: &'a AtomicU64,
    is_helper: bool,
    /// A ponder hit may come when the depth that was asked for has long been passed.
    pub finished_depth: u32,
    next_check: u64,
}

impl<'a> Budget<'a> {
    pub fn new(
        signals: &'a Signals,
        limits: &'a Limits,
        plan: TimePlan,
        started: Instant,
        helper_nodes: &'a AtomicU64,
    ) -> Self {
        Self {
            signals,
            limits,
            plan,
            started,
            nodes: 0,
            helper_nodes,
            is_helper: false,
            finished_depth: 0,
            next_check: 0,
        }
    }

    /// Only its signals end a helper.
    pub fn of_helper(signals: &'a Signals, limits: &'a Limits, helper_nodes: &'a AtomicU64) -> Self {
        Self { is_helper: true, ..Self::new(signals, limits, TimePlan::default(), Instant::now(), helper_nodes) }
    }

    pub fn nodes_of_all_threads(&self) -> u64 {
        self.nodes + self.helper_nodes.load(Ordering::Relaxed)
    }

    pub fn allows_helpers(&self) -> bool {
        !self.signals.is_stopped() && self.time_spent().zip(self.plan.most).is_none_or(|(spent, most)| spent < most / 2)
    }

    #[inline]
    pub fn count_node(&mut self) -> Result<(), Stopped> {
        if self.nodes >= self.next_check || self.signals.is_stopped() {
            self.check()?;
        }
        self.nodes += 1;
        Ok(())
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stopped> {
        let mut next_check = self.nodes + NODES_BETWEEN_CLOCK_READS;
        if self.is_helper {
            self.helper_nodes.fetch_add(std::mem::take(&mut self.nodes), Ordering::Relaxed);
            next_check = NODES_BETWEEN_CLOCK_READS;
        } else if let Some(spent) = self.time_spent() {
            let own_share =
                self.limits.nodes.map(|limit| limit.saturating_sub(self.helper_nodes.load(Ordering::Relaxed)));
            next_check = next_check.min(own_share.unwrap_or(u64::MAX));
            if next_check <= self.nodes || self.is_deep_enough() || self.plan.most.is_some_and(|most| spent >= most) {
                return Err(Stopped);
            }
        }
        self.next_check = next_check;
        if self.signals.is_stopped() { Err(Stopped) } else { Ok(()) }
    }

    /// The time that counts against the limits, or `None` while there are no limits.
    fn time_spent(&self) -> Option<Duration> {
        let since = if self.limits.ponder { self.signals.ponder_hit.get()? } else { &self.started };
        (!self.limits.infinite).then(|| since.elapsed())
    }

    pub fn seeks_mate(&self) -> bool {
        self.limits.mate.is_some()
    }

    pub fn has_limits(&self) -> bool {
        self.time_spent().is_some()
    }

    /// Against the clock, lines about the first iterations would cost both ends more than the
    /// iterations do.
    pub fn is_in_first_moment(&self) -> bool {
        self.plan.most.is_some() && self.has_limits() && self.elapsed() < Duration::from_millis(3)
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn is_deep_enough(&self) -> bool {
        [self.limits.depth, self.limits.mate].into_iter().flatten().any(|limit| self.finished_depth >= limit)
    }

    /// Whether the limits allow another iteration.
    pub fn allows_deeper(&self) -> bool {
        self.time_spent().is_none_or(|spent| !self.is_deep_enough() && self.plan.aim.is_none_or(|aim| spent < aim))
    }

    /// A search without limits gives no answer of its own accord.
    pub fn wait_for_limits(&self) {
        self.signals.sleep(|| if self.has_limits() { Duration::ZERO } else { Duration::MAX });
    }

    /// For a search that has nothing left to look at, but was told how long to take.
    pub fn use_up_movetime(&self) {
        if self.plan.movetime.is_some() {
            let end = self.plan.aim.into_iter().chain(self.plan.most).min().unwrap_or_default();
            self.signals.sleep(|| end.saturating_sub(self.time_spent().unwrap_or_default()));
        }
    }
}
