//! Tests of other programs. Each module uses only those above it.

mod setup;

pub mod cases;

pub mod readiness;
pub mod rules;
