//! Shares numbered jobs between all cores, on scoped threads.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};

use once_cell::sync::Lazy;

static CORES: Lazy<usize> = Lazy::new(|| std::thread::available_parallelism().map_or(1, NonZero::get));

/// Calls `work` on each core, which takes its jobs from the iterator that it is given.
pub(super) fn in_parallel(jobs: usize, work: &(dyn Fn(&mut dyn Iterator<Item = usize>) + Sync)) {
    let next = AtomicUsize::new(0);
    let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&job| job < jobs);
    let work = || work(&mut std::iter::from_fn(take));
    std::thread::scope(|scope| {
        for _ in 1..CORES.min(jobs) {
            // A thread that cannot be started leaves its jobs to the others.
            let _ = std::thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
}
