//! Other engines as processes.

mod check;
mod clock;
mod contestant;
mod entrant;
mod fault;
mod launcher;
mod pipe;
mod process;
mod stopwatch;
mod thought;
mod turn;

pub use check::{Check, Finding, Grade};
pub use contestant::Contestant;
pub use entrant::{Entrant, Limit, entrants};
pub use fault::{Cause, Fault};
pub use launcher::Launcher;
pub use process::Listener;
pub use turn::{Played, position_command, take_turn};
