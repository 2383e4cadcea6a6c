//! The real binary, driven through pipes.

mod commands;
mod docs;
mod process;
mod subcommands;
