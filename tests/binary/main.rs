//! The real binary, driven through pipes.

// The tests for Unix alone leave some of what they share unused elsewhere.
#![cfg_attr(not(unix), allow(unused))]

mod analyse;
mod chances;
mod commands;
mod docs;
mod flags;
mod folder;
mod games;
mod hostile;
mod limits;
mod matches;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod memory;
mod options;
#[cfg(unix)]
mod outputs;
mod pasted;
mod play;
mod process;
mod races;
mod review;
mod runners;
#[cfg(feature = "web")]
mod serve;
mod solve;
#[cfg(unix)]
mod stored;
mod strength;
mod subcommands;
#[cfg(all(unix, feature = "train"))]
mod train;
