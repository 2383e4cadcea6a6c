//! The real binary, driven through pipes.

mod commands;
mod docs;
mod flags;
mod hostile;
mod limits;
mod matches;
mod options;
mod process;
mod races;
mod runners;
mod strength;
mod subcommands;
