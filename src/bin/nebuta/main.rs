//! The `nebuta` command.

mod analysis;
mod arena;
mod cli;
mod exit;
mod printing;
#[cfg(feature = "web")]
mod server;
mod terminal;

use std::process::ExitCode;

fn main() -> ExitCode {
    cli::logging::start();
    match cli::run() {
        Ok(code) => code,
        Err(error) if cli::is_closed_output(&error) => ExitCode::SUCCESS,
        Err(error) => {
            cli::complain(&format!("{error:#}"));
            ExitCode::from(exit::FAILURE)
        }
    }
}
