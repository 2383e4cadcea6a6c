//! Ctrl-C, SIGTERM and SIGHUP.

use std::time::Duration;

use anyhow::{Context, Result};

use crate::exit;

/// How long an interrupted program may wait, for instance for an output that nobody reads.
const PATIENCE: Duration = Duration::from_secs(5);

/// Says whether SIGHUP was ignored before.
#[cfg(unix)]
#[expect(unsafe_code, reason = "there is no safe way to learn or set that a signal is ignored")]
fn ignore_hang_up() -> bool {
    use nix::sys::signal::{SIGHUP, SigHandler, signal};
    // SAFETY: no handler is installed, and the old one is never called.
    matches!(unsafe { signal(SIGHUP, SigHandler::SigIgn) }, Ok(SigHandler::SigIgn))
}

/// `wind_up` must make the program end soon. Under `nohup`, SIGHUP stays ignored.
pub fn on_interrupt(wind_up: impl Fn() + Send + 'static) -> Result<()> {
    #[cfg(unix)]
    let is_under_nohup = ignore_hang_up();
    let handler = move || {
        wind_up();
        std::thread::sleep(PATIENCE);
        std::process::exit(exit::INTERRUPTED.into());
    };
    ctrlc::set_handler(handler).context("signals cannot be caught")?;
    #[cfg(unix)]
    if is_under_nohup {
        ignore_hang_up();
    }
    Ok(())
}
