//! Counts nodes and time, and hears the caller's signals.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use super::limits::{Limits, TimePlan};
use super::value::Depth;
use crate::host::{self, Moment};

const NODES_BETWEEN_CLOCK_READS: u64 = 64;
/// The main thread has an answer before it spends time on starting others.
const NODES_BEFORE_HELPERS: u64 = 1000;
const MOST_NODES_OF_ONE_THREAD: u64 = 1_000_000;
/// What a turn may take on a clock, by the iterations since the best turn last changed.
const PERCENTS_OF_AIM: [u32; 5] = [160, 120, 95, 80, 65];

/// The search must end now.
#[derive(Debug)]
pub(super) struct Stopped;

/// What a caller can say to a running search.
#[derive(Debug, Default)]
pub(crate) struct Signals {
    pub stop: AtomicBool,
    ponder_hit: OnceLock<Moment>,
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
    fn sleep(&self, time_left: impl Fn() -> Duration) {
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

#[derive(Clone)]
pub(super) struct Budget<'a> {
    signals: &'a Signals,
    limits: &'a Limits,
    plan: TimePlan,
    started: Moment,
    /// This thread's.
    nodes: u64,
    /// The nodes that all threads have claimed. Each claims a few before it visits them.
    claimed: &'a AtomicU64,
    /// This thread's part of those.
    own_claim: u64,
    /// A ponder hit may come when the depth that was asked for has long been passed.
    finished_depth: u32,
}

impl<'a> Budget<'a> {
    pub fn new(
        signals: &'a Signals,
        limits: &'a Limits,
        plan: TimePlan,
        started: Moment,
        claimed: &'a AtomicU64,
    ) -> Self {
        Self { signals, limits, plan, started, nodes: 0, claimed, own_claim: 0, finished_depth: 0 }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn nodes_of_all_threads(&self) -> u64 {
        self.claimed.load(Ordering::Relaxed) - (self.own_claim - self.nodes)
    }

    pub fn finish_depth(&mut self, depth: Depth) {
        self.finished_depth = depth as u32;
    }

    fn has_half_of_time_left(&self) -> bool {
        self.time_spent().zip(self.plan.most).is_none_or(|(spent, most)| spent < most / 2)
    }

    /// Whether half of every limit would be left after `nodes`.
    pub fn has_half_left(&self, nodes: u64) -> bool {
        self.has_half_of_time_left() && (self.limits.nodes.is_none_or(|limit| nodes < limit / 2) || !self.has_limits())
    }

    /// Threads repeat some of each other's work, so a small number of nodes is better spent by one.
    pub fn allows_helpers(&self) -> bool {
        let has_nodes = self.limits.nodes.is_none_or(|limit| limit > MOST_NODES_OF_ONE_THREAD) || !self.has_limits();
        self.nodes >= NODES_BEFORE_HELPERS && self.has_half_of_time_left() && has_nodes && !self.signals.is_stopped()
    }

    #[inline]
    pub fn count_node(&mut self) -> Result<(), Stopped> {
        if self.nodes >= self.own_claim || self.signals.is_stopped() {
            self.claim_nodes()?;
        }
        self.nodes += 1;
        Ok(())
    }

    #[cold]
    fn claim_nodes(&mut self) -> Result<(), Stopped> {
        host::listen();
        let is_over = |spent| self.is_deep_enough() || self.plan.most.is_some_and(|most| spent >= most);
        let spent = self.time_spent();
        if self.signals.is_stopped() || spent.is_some_and(is_over) {
            return Err(Stopped);
        }
        let limit = spent.and(self.limits.nodes).unwrap_or(u64::MAX);
        let more = |claimed: u64| limit.saturating_sub(claimed).min(NODES_BETWEEN_CLOCK_READS);
        let claim = |claimed| (claimed < limit).then(|| claimed + more(claimed));
        self.own_claim +=
            more(self.claimed.fetch_update(Ordering::Relaxed, Ordering::Relaxed, claim).map_err(|_| Stopped)?);
        Ok(())
    }

    /// The time that counts against the limits, or `None` while there are no limits.
    fn time_spent(&self) -> Option<Duration> {
        let since = if self.limits.ponder { self.signals.ponder_hit.get()? } else { &self.started };
        (!self.limits.infinite).then(|| since.elapsed())
    }

    /// Whether it was told to stop or a game's clock is running out. Other limits can wait a moment.
    pub fn is_urgent(&self) -> bool {
        let is_late = self.time_spent().zip(self.plan.most).is_some_and(|(spent, most)| spent >= most);
        self.signals.is_stopped() || is_late && self.plan.movetime != self.plan.most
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

    /// Whether the limits allow another iteration, after so many with the same best turn.
    pub fn allows_deeper(&self, steady_iterations: usize) -> bool {
        let percent = PERCENTS_OF_AIM[steady_iterations.min(PERCENTS_OF_AIM.len() - 1)];
        let aim = self.plan.aim.map(|aim| (aim / 100).saturating_mul(percent));
        self.time_spent().is_none_or(|spent| !self.is_deep_enough() && aim.is_none_or(|aim| spent < aim))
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
