//! The board in the terminal. It is a client of the protocol, and has no rules of its own.

pub mod terminal;
