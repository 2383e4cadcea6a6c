//! Values inside the search, and the window that bounds them.

use std::ops::{Add, Neg, Sub};

use crate::tables::Value as Exact;

/// A number of turns still to search. At zero and below only captures are tried.
pub(super) type Depth = i32;

pub(super) const MAX_DEPTH: Depth = 100;

/// The most actions in one line of the search.
pub(super) const MAX_HEIGHT: usize = 250;

/// An evaluation, or a win or loss that the search believes in and has not proved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Value(pub i32);

impl Value {
    pub const DRAW: Self = Self(0);
    pub const INFINITE: Self = Self(Self::WIN + 1);
    const WIN: i32 = 20_000;
    /// A win against a side that has untried turns is worth this much less.
    const DOUBT: i32 = 10_000;
    /// Above every evaluation.
    const LEAST_WIN: i32 = Self::WIN - Self::DOUBT - 999;

    /// A table's win is beyond any prover, so it stays below all that one is asked about.
    const TABLE_WIN: i32 = 8_000;

    /// A table's value of a position `turns` from the root.
    pub fn of_exact(value: Exact, turns: i32) -> Self {
        let win = |left: u32| Self(Self::TABLE_WIN - turns - left.min(2_000) as i32);
        value.turns().map_or(Self::DRAW, win).negated_unless(value >= Exact::Draw)
    }

    /// A win at the end of the `turns`th turn from the root.
    pub const fn win_after(turns: i32) -> Self {
        Self(Self::WIN - turns)
    }

    pub const fn is_decisive(self) -> bool {
        self.0.abs() >= Self::LEAST_WIN
    }

    pub const fn is_loss(self) -> bool {
        self.0 <= -Self::LEAST_WIN
    }

    const fn is_sure(self) -> bool {
        self.0.abs() > Self::WIN - Self::DOUBT
    }

    /// A loss is not sure while a turn is untried.
    pub const fn doubted_if(self, is_doubtful: bool) -> Self {
        if is_doubtful && self.is_sure() { Self(self.0 - self.0.signum() * Self::DOUBT) } else { self }
    }

    /// The turns until the game ends, if this is a win or a loss.
    pub fn turns_to_end(self) -> Option<i32> {
        self.is_decisive().then_some((Self::WIN - self.0.abs()) % Self::DOUBT)
    }

    /// The same value, counted from a position `turns` later.
    pub fn seen_later(self, turns: i32) -> Self {
        if self.is_decisive() { Self(self.0 + self.0.signum() * turns) } else { self }
    }

    pub fn negated_unless(self, keep: bool) -> Self {
        if keep { self } else { -self }
    }
}

impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Value {
    type Output = Self;

    fn add(self, margin: i32) -> Self {
        Self(self.0 + margin)
    }
}

impl Sub<i32> for Value {
    type Output = Self;

    fn sub(self, margin: i32) -> Self {
        Self(self.0 - margin)
    }
}

/// Only values above `alpha` and below `beta` are needed exactly.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub alpha: Value,
    pub beta: Value,
}

impl Window {
    pub const FULL: Self = Self { alpha: Value(-Value::INFINITE.0), beta: Value::INFINITE };

    /// Asks only whether a value is above `alpha`.
    pub fn above(alpha: Value) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    pub fn is_open(self) -> bool {
        self.beta > self.alpha + 1
    }

    pub fn flipped_unless(self, keep: bool) -> Self {
        if keep { self } else { Self { alpha: -self.beta, beta: -self.alpha } }
    }
}
