//! Matches between engines. Each module uses only those above it.

mod rng;

pub mod engines;

pub mod games;

pub mod check;
pub mod results;

mod progress;
mod runner;

pub use runner::{Ending, Match};

/// Splits a word such as `elo0=5`.
fn key_and_value(word: &str) -> anyhow::Result<(&str, &str)> {
    word.split_once('=').ok_or_else(|| anyhow::anyhow!("'{word}' is not of the form key=value"))
}
