//! Other engines as processes.

mod clock;
mod config;
mod launcher;
mod pipe;
mod process;
mod roster;
mod search_info;
mod stopwatch;
mod turn;
mod uci_engine;

pub use clock::{Clock, Limit, TimeControl};
pub use config::EngineConfig;
pub use launcher::Launcher;
pub use process::{Listener, MOMENT};
pub use roster::{Description, configs, given_name};
pub use turn::{play_answer, position_command, take_turn};
pub use uci_engine::{GRACE, UciEngine};
