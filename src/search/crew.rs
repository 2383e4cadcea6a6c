//! What the threads of one search share beside the table.

use std::sync::atomic::{AtomicI32, AtomicU64, Ordering::Relaxed};

use super::value::Depth;

#[derive(Default)]
pub(super) struct Crew {
    /// The nodes that they have claimed.
    pub nodes: AtomicU64,
    /// The main thread's present iteration, and the key that its best turn leads to.
    depth: AtomicI32,
    best: AtomicU64,
}

impl Crew {
    pub fn announce(&self, depth: Depth, best: u64) {
        self.depth.store(depth, Relaxed);
        self.best.store(best, Relaxed);
    }

    pub fn announced(&self) -> (Depth, u64) {
        (self.depth.load(Relaxed), self.best.load(Relaxed))
    }
}
