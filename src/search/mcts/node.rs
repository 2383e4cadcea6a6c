//! A node of the tree: a whole turn, and what is known of where it leads.
//!
//! It is one cache line of atomic words, so threads share it without a lock. A race can lose a visit or mix two
//! backups, and the next playout mends that. Only an expansion needs the node to itself.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};

use crate::eval::Shares;
use crate::rules::{Move, MoveLine, Position, Rules, Side};
use crate::search::hash::CacheLine;

// The words. Words 0 to 2 have two shares each.
/// The turn's first four moves.
const MOVES: usize = 3;
/// Its last two moves, and the visits.
const VISITS: usize = 4;
/// Its prior, and the sum of its children's.
const PRIORS: usize = 5;
/// Its first run of children, its level and its flags.
const STATUS: usize = 6;
/// In the first node of a run: the next run of the same parent.
const NEXT_RUN: usize = 7;

// The parts of `STATUS`.
const RUN_BITS: u64 = (1 << 52) - 1;
const LEVEL_SHIFT: u32 = 52;
const EXPANDING: u64 = 1 << 60;
const COMPLETE: u64 = 1 << 61;
const SOLVED: u64 = 1 << 62;

fn pack(low: f32, high: f32) -> u64 {
    bytemuck::cast([low, high])
}

fn unpack(word: u64) -> [f32; 2] {
    bytemuck::cast(word)
}

/// The children that one expansion gave a node, side by side in the arena.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Run {
    pub start: usize,
    pub len: usize,
}

impl Run {
    pub const MAX_LEN: usize = (1 << 20) - 1;

    fn pack(self) -> u64 {
        self.start as u64 | (self.len as u64) << 32
    }

    fn unpack(word: u64) -> Option<Self> {
        let run = Self { start: word as u32 as usize, len: ((word & RUN_BITS) >> 32) as usize };
        (run.len > 0).then_some(run)
    }
}

/// What a node is made from.
pub(super) struct Leaf {
    pub turn: MoveLine,
    pub shares: Shares,
    /// Whether the shares are final: the game has ended, or the next player wins at once.
    pub is_terminal: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Node<'t>(pub &'t CacheLine);

impl Node<'_> {
    pub fn init(self, leaf: &Leaf, prior: f32) {
        let moves = leaf.turn.iter().rev().fold(0, |moves, action| moves << 16 | u128::from(action.0));
        self.set_shares(&leaf.shares);
        self.0[MOVES].store(moves as u64, Relaxed);
        self.0[VISITS].store((moves >> 64) as u64, Relaxed);
        self.0[PRIORS].store(pack(prior, 0.0), Relaxed);
        self.0[STATUS].store(if leaf.is_terminal { SOLVED } else { 0 }, Relaxed);
        self.0[NEXT_RUN].store(0, Relaxed);
    }

    pub fn copy_from(self, other: Node<'_>) {
        self.0.iter().zip(other.0).for_each(|(word, other)| word.store(other.load(Relaxed), Relaxed));
    }

    #[inline]
    pub fn turn(self) -> impl Iterator<Item = Move> + use<> {
        let mut moves = u128::from(self.0[MOVES].load(Relaxed)) | u128::from(self.0[VISITS].load(Relaxed) as u32) << 64;
        // No move is all zeros.
        std::iter::from_fn(move || {
            let action = (moves != 0).then_some(Move(moves as u16));
            moves >>= 16;
            action
        })
    }

    /// The position after the turn, if it is played in `position`.
    #[inline]
    pub fn play<G: Rules>(self, game: &G, position: &Position<G>) -> Position<G> {
        self.turn().fold(*position, |position, action| game.play_unchecked(&position, action))
    }

    /// What `side` can expect of the point after the turn.
    #[inline]
    pub fn share(self, side: Side) -> f32 {
        let is_high = (side.index() % 2 == 1) == cfg!(target_endian = "little");
        f32::from_bits((self.0[side.index() / 2 % 4].load(Relaxed) >> (32 * u32::from(is_high))) as u32)
    }

    /// Those of the first sides, of which there is an even number.
    #[inline]
    pub fn shares<const SIDES: usize>(self) -> [f32; SIDES] {
        let mut shares = [0.0; SIDES];
        for (pair, word) in shares.as_chunks_mut().0.iter_mut().zip(self.0) {
            *pair = unpack(word.load(Relaxed));
        }
        shares
    }

    #[inline]
    pub fn set_shares(self, shares: &Shares) {
        for (word, &[low, high]) in self.0.iter().zip(shares.as_chunks().0) {
            word.store(pack(low, high), Relaxed);
        }
    }

    #[inline]
    pub fn visits(self) -> u32 {
        (self.0[VISITS].load(Relaxed) >> 32) as u32
    }

    #[inline]
    pub fn set_visits(self, visits: u32) {
        self.0[VISITS].store(u64::from(self.0[VISITS].load(Relaxed) as u32) | u64::from(visits) << 32, Relaxed);
    }

    /// How promising the turn looked, on a scale that all nodes share.
    #[inline]
    pub fn prior(self) -> f32 {
        unpack(self.0[PRIORS].load(Relaxed))[0]
    }

    /// The sum of its children's priors.
    #[inline]
    pub fn prior_sum(self) -> f32 {
        unpack(self.0[PRIORS].load(Relaxed))[1]
    }

    pub fn set_prior_sum(self, sum: f32) {
        self.0[PRIORS].store(pack(self.prior(), sum), Relaxed);
    }

    #[inline]
    fn status(self) -> u64 {
        self.0[STATUS].load(Acquire)
    }

    fn update_status(self, change: impl Fn(u64) -> u64) {
        let _ = self.0[STATUS].fetch_update(AcqRel, Acquire, |status| Some(change(status)));
    }

    #[inline]
    pub fn first_run(self) -> Option<Run> {
        Run::unpack(self.status())
    }

    pub fn set_first_run(self, run: Run) {
        self.update_status(|status| status & !RUN_BITS | run.pack());
    }

    #[inline]
    pub fn next_run(self) -> Option<Run> {
        Run::unpack(self.0[NEXT_RUN].load(Acquire))
    }

    pub fn set_next_run(self, run: Run) {
        self.0[NEXT_RUN].store(run.pack(), Release);
    }

    /// How often it has been expanded, each time with more of its turns.
    #[inline]
    pub fn level(self) -> u8 {
        (self.status() >> LEVEL_SHIFT) as u8
    }

    #[inline]
    pub fn is_expanding(self) -> bool {
        self.status() & EXPANDING != 0
    }

    /// Whether no turn that matters is missing among its children.
    #[inline]
    pub fn is_complete(self) -> bool {
        self.status() & COMPLETE != 0
    }

    /// Whether every line from it has been followed to its end, so that its shares are final.
    #[inline]
    pub fn is_solved(self) -> bool {
        self.status() & SOLVED != 0
    }

    pub fn solve(self, shares: &Shares) {
        self.set_shares(shares);
        self.0[STATUS].fetch_or(SOLVED, Release);
    }

    /// Whether this thread now has the node to itself, until [`Self::end_expansion`].
    pub fn begin_expansion(self) -> bool {
        self.0[STATUS].fetch_or(EXPANDING, Acquire) & EXPANDING == 0
    }

    pub fn end_expansion(self, level: u8, is_complete: bool) {
        let flags = u64::from(level) << LEVEL_SHIFT | if is_complete { COMPLETE } else { 0 };
        self.update_status(|status| status & (RUN_BITS | SOLVED) | flags);
    }

    /// Makes it a leaf again, which keeps its shares.
    pub fn drop_children(self) {
        self.0[STATUS].fetch_and(SOLVED, Relaxed);
        self.set_prior_sum(0.0);
    }
}
