//! Values inside the search, and the alpha-beta window.
//!
//! | size | meaning |
//! |---|---|
//! | up to 5,000 | an evaluation |
//! | up to 8,000 | a win by the tablebase |
//! | up to 10,000 | a win against a side that has untried turns |
//! | up to 20,000 | a win that the search sees; only the prover makes it a `mate` |

use std::ops::{Add, Neg, Sub};

use crate::eval::MAX_EVAL;
use crate::tablebase;

/// A number of turns still to search. At zero and below only captures are tried.
pub(super) type Depth = i32;

pub(super) const MAX_DEPTH: Depth = 100;

/// A ply is one action, so a turn with a relocation has several.
pub(super) const MAX_PLY: usize = 250;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Value(pub i32);

impl Value {
    pub const DRAW: Self = Self(0);
    pub const INFINITE: Self = Self(Self::WIN + 1);
    const WIN: i32 = 20_000;
    const DOUBT: i32 = 10_000;
    const MIN_WIN: i32 = Self::WIN - Self::DOUBT - 999;
    /// It is not decisive, because the prover could not follow so long a win.
    const TABLEBASE_WIN: i32 = 8_000;
    const MAX_TABLEBASE_TURNS: u32 = 2_000;

    /// Of a root move.
    pub fn from_tablebase(value: tablebase::Value) -> Self {
        let win = |left: u32| Self(Self::TABLEBASE_WIN - left.min(Self::MAX_TABLEBASE_TURNS) as i32);
        value.turns().map_or(Self::DRAW, win).negated_unless(value >= tablebase::Value::Draw)
    }

    /// A win at the end of the `turns`th turn from the root.
    pub const fn win_in(turns: i32) -> Self {
        Self(Self::WIN - turns)
    }

    pub const fn is_eval(self) -> bool {
        self.0.abs() <= MAX_EVAL
    }

    pub const fn is_decisive(self) -> bool {
        self.0.abs() >= Self::MIN_WIN
    }

    pub const fn is_loss(self) -> bool {
        self.0 <= -Self::MIN_WIN
    }

    /// A loss is not sure while a turn is untried, and then ranks above every sure one.
    pub const fn doubted_if(self, is_doubtful: bool) -> Self {
        let is_sure = self.0.abs() > Self::WIN - Self::DOUBT;
        if is_doubtful && is_sure { Self(self.0 - self.0.signum() * Self::DOUBT) } else { self }
    }

    /// The turns until the game ends, if this is decisive.
    pub fn turns_to_end(self) -> Option<i32> {
        self.is_decisive().then_some((Self::WIN - self.0.abs()) % Self::DOUBT)
    }

    /// In the transposition table the distance to the end counts from the node, which is `turns` from the root.
    pub fn to_tt(self, turns: i32) -> Self {
        if self.is_eval() { self } else { Self(self.0 + self.0.signum() * turns) }
    }

    #[expect(clippy::wrong_self_convention, reason = "the usual name of the inverse of `to_tt`")]
    pub fn from_tt(self, turns: i32) -> Self {
        self.to_tt(-turns)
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

    /// A null window asks only whether a value is above `alpha`.
    pub fn null(alpha: Value) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    pub fn is_pv(self) -> bool {
        self.beta > self.alpha + 1
    }

    pub fn flipped_unless(self, keep: bool) -> Self {
        if keep { self } else { Self { alpha: -self.beta, beta: -self.alpha } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stored_win_keeps_its_distance_from_the_node_at_any_distance_from_the_root() {
        assert_eq!(Value::win_in(5).to_tt(3).from_tt(9), Value::win_in(11));
        assert_eq!(Value(-MAX_EVAL).to_tt(3).from_tt(9), Value(-MAX_EVAL));
    }
}
