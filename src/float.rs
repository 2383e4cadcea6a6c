//! Functions that give the same on every system, so that searches do.
//!
//! Each system's `f32::exp` and `f32::ln` err in the last bit in a way of their own. In `f64` they do too, but that
//! bit is rounded away.

#[inline]
pub(crate) fn exp(power: f32) -> f32 {
    f64::from(power).exp() as f32
}

#[inline]
pub(crate) fn ln(number: f32) -> f32 {
    f64::from(number).ln() as f32
}
