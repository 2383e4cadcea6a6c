//! Other engines as processes.

mod clock;
mod contestant;
mod entrant;
mod fault;
mod launcher;
mod pipe;
mod process;
mod roster;
mod stopwatch;
mod thought;
mod turn;

pub use clock::{Clock, Limit, TimeControl};
pub use contestant::{Contestant, GRACE};
pub use entrant::Entrant;
pub use fault::{Cause, Fault};
pub use launcher::Launcher;
pub use process::{Listener, MOMENT};
pub use roster::{Description, entrants, given_name};
pub use turn::{PlayedTurn, judge, position_command, take_turn};
