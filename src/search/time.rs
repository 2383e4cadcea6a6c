//! Time management: counts nodes, watches the clock, and says when a search must end.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::limits::{Limits, TimePlan};
use super::signals::Signals;
use super::value::Depth;
use crate::host::{self, Moment};

const NODES_BETWEEN_CLOCK_READS: u64 = 64;
/// The main thread has an answer before it spends time on starting others.
const NODES_BEFORE_HELPERS: u64 = 1000;
const MAX_SINGLE_THREAD_NODES: u64 = 1_000_000;
/// Best-move stability: the soft limit is scaled by these, by the iterations since the best turn last changed.
const STABILITY_PERCENTS: [u32; 5] = [160, 120, 95, 80, 65];

/// The search must end now.
#[derive(Debug)]
pub(super) struct Stopped;

#[derive(Clone)]
pub(super) struct TimeManager<'a> {
    signals: &'a Signals,
    limits: &'a Limits,
    plan: TimePlan,
    started: Moment,
    /// The nodes that this thread has visited.
    nodes: u64,
    /// The nodes that all threads have claimed. Each claims a few before it visits them.
    pub claimed: &'a AtomicU64,
    /// This thread's part of those.
    own_claim: u64,
    /// A ponder hit may come when the depth that was asked for has long been passed.
    finished_depth: u32,
}

impl<'a> TimeManager<'a> {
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
        self.time_spent().zip(self.plan.hard).is_none_or(|(spent, hard)| spent < hard / 2)
    }

    /// Whether half of every limit would be left after `nodes`.
    pub fn has_half_left(&self, nodes: u64) -> bool {
        self.has_half_of_time_left() && (self.limits.nodes.is_none_or(|limit| nodes < limit / 2) || !self.has_limits())
    }

    /// Threads repeat some of each other's work, so a small number of nodes is better spent by one.
    pub fn allows_helpers(&self) -> bool {
        let has_nodes = self.limits.nodes.is_none_or(|limit| limit > MAX_SINGLE_THREAD_NODES) || !self.has_limits();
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
        let is_over = |spent| self.is_deep_enough() || self.plan.hard.is_some_and(|hard| spent >= hard);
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
        let is_late = self.time_spent().zip(self.plan.hard).is_some_and(|(spent, hard)| spent >= hard);
        self.signals.is_stopped() || is_late && self.plan.movetime != self.plan.hard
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
        self.plan.hard.is_some() && self.has_limits() && self.elapsed() < Duration::from_millis(3)
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn is_deep_enough(&self) -> bool {
        [self.limits.depth, self.limits.mate].into_iter().flatten().any(|limit| self.finished_depth >= limit)
    }

    /// Whether the limits allow another iteration, after so many with the same best turn.
    pub fn allows_deeper(&self, stability: usize) -> bool {
        let percent = STABILITY_PERCENTS[stability.min(STABILITY_PERCENTS.len() - 1)];
        let soft = self.plan.soft.map(|soft| (soft / 100).saturating_mul(percent));
        self.time_spent().is_none_or(|spent| !self.is_deep_enough() && soft.is_none_or(|soft| spent < soft))
    }

    /// A search without limits gives no answer of its own accord.
    pub fn wait_for_limits(&self) {
        self.signals.sleep(|| if self.has_limits() { Duration::ZERO } else { Duration::MAX });
    }

    /// For a search that has nothing left to look at, but was told how long to take.
    pub fn use_up_movetime(&self) {
        if self.plan.movetime.is_some() {
            let end = self.plan.soft.into_iter().chain(self.plan.hard).min().unwrap_or_default();
            self.signals.sleep(|| end.saturating_sub(self.time_spent().unwrap_or_default()));
        }
    }
}
