//! Ctrl-C, SIGTERM and SIGHUP.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{process, thread};

use anyhow::{Context, Result};
#[cfg(unix)]
use nix::sys::signal::{SIGHUP, SIGINT, SIGTERM, SigHandler, Signal, signal};

use crate::exit;
use crate::locks::lock;

/// How long an interrupted program may wait, for instance for an output that nobody reads.
const GRACE_PERIOD: Duration = Duration::from_secs(5);

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
static HANDLERS: Mutex<Vec<Box<dyn Fn() + Send>>> = Mutex::new(Vec::new());

/// Says whether it was ignored before.
#[cfg(unix)]
#[expect(unsafe_code, reason = "there is no safe way to learn or set that a signal is ignored")]
fn ignore(which: Signal) -> bool {
    // SAFETY: no handler is installed, and the old one is never called.
    matches!(unsafe { signal(which, SigHandler::SigIgn) }, Ok(SigHandler::SigIgn))
}

fn interrupt() {
    if !IS_INTERRUPTED.swap(true, Ordering::SeqCst) {
        let _ = thread::Builder::new().spawn(|| {
            thread::sleep(GRACE_PERIOD);
            process::exit(exit::INTERRUPTED.into());
        });
        lock(&HANDLERS).iter().for_each(|handler| handler());
    }
}

/// A signal that is ignored stays so, as SIGHUP under `nohup` and SIGINT in a script's background job.
fn catch() -> Result<()> {
    #[cfg(unix)]
    let ignored: Vec<_> = [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|&signal| ignore(signal)).collect();
    ctrlc::set_handler(interrupt).context("signals cannot be caught")?;
    #[cfg(unix)]
    for signal in ignored {
        ignore(signal);
    }
    Ok(())
}

/// A signal calls each `handler` in the order in which they came. They must make the program end soon.
pub fn on_interrupt(handler: impl Fn() + Send + 'static) -> Result<()> {
    let mut handlers = lock(&HANDLERS);
    handlers.push(Box::new(handler));
    if handlers.len() == 1 { catch() } else { Ok(()) }
}

/// It is true before any handler begins.
pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::SeqCst)
}
