//! The `nebuta` command.

mod analysis;
mod arena;
mod cli;
mod exit;
mod files;
mod locks;
mod printing;
mod review_table;
#[cfg(feature = "web")]
mod server;
mod signals;
mod terminal;

use std::process::ExitCode;

fn main() -> ExitCode {
    cli::logging::start();
    match cli::run() {
        Ok(code) => code,
        Err(_) if signals::is_interrupted() => exit::INTERRUPTED.into(),
        Err(error) if printing::is_closed_output(&error) => exit::OUTPUT_CLOSED.into(),
        Err(error) => {
            printing::complain(&format!("{error:#}"));
            ExitCode::from(exit::FAILURE)
        }
    }
}
