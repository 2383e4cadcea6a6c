//! The arena in which the tree's nodes live: a part of the hash memory, handed out from its start.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::node::{Leaf, Node, Run};
use crate::eval::even_shares;
use crate::rules::MoveLine;
use crate::search::hash::CacheLine;

/// The arena has no room for more nodes.
pub(super) struct Full;

pub(super) struct Tree<'h> {
    /// The root is the first. A run comes after its parent, and after that parent's earlier runs.
    arena: &'h [CacheLine],
    /// Above the arena's length once it is full.
    len: AtomicUsize,
    playouts: AtomicU64,
    /// The most nodes that there were before a pruning.
    peak_len: usize,
    /// A pruning keeps the children of the nodes with so many visits.
    min_kept_visits: u32,
}

impl<'h> Tree<'h> {
    pub fn new(arena: &'h [CacheLine], sides: usize) -> Self {
        Node(&arena[0]).init(&Leaf { turn: MoveLine::new(), shares: even_shares(sides), is_terminal: false }, 0.0);
        Self { arena, len: AtomicUsize::new(1), playouts: AtomicU64::new(0), peak_len: 0, min_kept_visits: 2 }
    }

    pub fn root(&self) -> Node<'h> {
        Node(&self.arena[0])
    }

    fn len(&self) -> usize {
        self.len.load(Relaxed).min(self.arena.len())
    }

    /// How much of the arena has been written to.
    pub fn peak_len(&self) -> usize {
        self.peak_len.max(self.len())
    }

    pub fn is_full(&self) -> bool {
        self.len.load(Relaxed) > self.arena.len()
    }

    /// In thousandths.
    pub fn hashfull(&self) -> u32 {
        (1000 * self.len() as u64 / self.arena.len() as u64) as u32
    }

    /// No node gets more children than this, so that a pruning always makes room for an expansion.
    pub fn max_children(&self) -> usize {
        (self.arena.len() / 4).min(Run::MAX_LEN)
    }

    pub fn playouts(&self) -> u64 {
        self.playouts.load(Relaxed)
    }

    pub fn count_playout(&self) {
        self.playouts.fetch_add(1, Relaxed);
    }

    /// The hot loops go through the runs themselves, which compiles to tighter code than [`Self::children`].
    #[inline(always)]
    pub fn runs(&self, parent: Node<'h>) -> impl Iterator<Item = &'h [CacheLine]> + use<'h> {
        let arena = self.arena;
        let nodes = move |run: Run| &arena[run.start..][..run.len];
        std::iter::successors(parent.first_run().map(nodes), move |run| Node(&run[0]).next_run().map(nodes))
    }

    #[inline]
    pub fn children(&self, parent: Node<'h>) -> impl Iterator<Item = Node<'h>> + use<'h> {
        self.runs(parent).flatten().map(Node)
    }

    /// Starts to fetch the first children, so that selection a little later need not wait for memory.
    #[inline]
    pub fn prefetch_children(&self, parent: Node<'h>) {
        const PREFETCHED: usize = 6;
        let Some(run) = parent.first_run() else { return };
        (run.start..run.start + PREFETCHED).for_each(|index| prefetch_index::prefetch_index(self.arena, index));
    }

    /// Only one thread at a time may add to one parent.
    pub fn add_children(&self, parent: Node<'h>, leaves: &[Leaf], prior: impl Fn(&Leaf) -> f32) -> Result<(), Full> {
        if leaves.is_empty() {
            return Ok(());
        }
        let run = Run { start: self.len.fetch_add(leaves.len(), Relaxed), len: leaves.len() };
        let mut prior_sum = parent.prior_sum();
        for (line, leaf) in self.arena.get(run.start..run.start + run.len).ok_or(Full)?.iter().zip(leaves) {
            let prior = prior(leaf);
            Node(line).init(leaf, prior);
            prior_sum += prior;
        }
        parent.set_prior_sum(prior_sum);
        match self.runs(parent).last() {
            Some(last) => Node(&last[0]).set_next_run(run),
            None => parent.set_first_run(run),
        }
        Ok(())
    }

    /// Drops the least visited half of the tree.
    pub fn prune(&mut self) {
        self.peak_len = self.peak_len();
        self.compact();
        while self.len() > self.arena.len() / 2 && self.min_kept_visits < u32::MAX {
            self.min_kept_visits = self.min_kept_visits.saturating_add(self.min_kept_visits / 2);
            self.compact();
        }
    }

    /// Makes a leaf of every node with too few visits, and slides the runs that stay to the front. Taken in the
    /// order of the arena, no run can overwrite one that has yet to move.
    fn compact(&mut self) {
        // Each run, with the node that links to it, and whether that is its parent or else the head of the run before.
        let mut pending = BinaryHeap::from_iter(self.root().first_run().map(|run| Reverse((run, 0, true))));
        let mut len = 1;
        while let Some(Reverse((old, link, is_first))) = pending.pop() {
            let new = Run { start: len, len: old.len };
            len += new.len;
            for (index, line) in (new.start..).zip(&self.arena[old.start..][..old.len]) {
                let node = Node(&self.arena[index]);
                node.copy_from(Node(line));
                pending.extend(node.next_run().map(|run| Reverse((run, index, false))));
                if node.visits() >= self.min_kept_visits && self.min_kept_visits < u32::MAX {
                    pending.extend(node.first_run().map(|run| Reverse((run, index, true))));
                } else {
                    node.drop_children();
                }
            }
            let link = Node(&self.arena[link]);
            if is_first { link.set_first_run(new) } else { link.set_next_run(new) }
        }
        *self.len.get_mut() = len;
    }
}
