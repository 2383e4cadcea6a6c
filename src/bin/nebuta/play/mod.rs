//! Two boards to play on. Each is a client of the protocol, and has no rules of its own.

pub mod terminal;
#[cfg(feature = "web")]
pub mod web;
