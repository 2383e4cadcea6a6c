//! Functions that give the same on every system, so that searches do.
//!
//! Each system's `f32::exp` and `f32::ln` err in the last bit in a way of their own.

use std::f32::consts::{LN_2, LOG2_E};

/// To a part in 100,000, for powers within ±80. It has no call or branch, so that many are worked out at once.
#[inline(always)]
pub(crate) fn exp(power: f32) -> f32 {
    // Added to this, a number is rounded to a whole one in the lowest bits.
    const ROUNDER: f32 = (3 << 22) as f32;
    let shifted = power.clamp(-80.0, 80.0) * LOG2_E + ROUNDER;
    let rest = power.clamp(-80.0, 80.0) - (shifted - ROUNDER) * LN_2;
    let series = [1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0].into_iter().fold(1.0 / 120.0, |sum, term| sum * rest + term);
    f32::from_bits(series.to_bits().wrapping_add(shifted.to_bits() << 23))
}

/// The error of `f64` is rounded away.
#[inline]
pub(crate) fn ln(number: f32) -> f32 {
    f64::from(number).ln() as f32
}

#[cfg(test)]
mod tests {
    #[test]
    fn exp_is_near_the_true_value_and_never_overflows() {
        for power in (-8000..=8000).map(|hundredths| hundredths as f32 / 100.0) {
            assert!((f64::from(super::exp(power)) / f64::from(power).exp() - 1.0).abs() < 1e-5, "{power}");
        }
        assert_eq!([0.0, 1e9, -1e9].map(super::exp), [1.0, super::exp(80.0), super::exp(-80.0)]);
    }
}
