//! The clock, and work in the background.
//!
//! They are the system's, unless a program that has neither, such as one in WebAssembly, [installs](install) a
//! [`Host`].

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use once_cell::sync::Lazy;

/// Room for the deepest line, also in a build without optimisation.
pub(crate) const STACK_BYTES: usize = 16 << 20;

static HOST: OnceLock<&dyn Host> = OnceLock::new();

/// A search, a review, a count or a long list.
pub type Work = Box<dyn FnOnce() + Send>;

/// Runs the engine on one thread, which the work and its caller share. `Threads` must stay 1.
pub trait Host: Sync {
    /// The time since any fixed moment.
    fn now(&self) -> Duration;

    /// Keeps `work`, to run it once the call that started it has returned.
    fn start(&self, work: Work);

    /// Running work calls this many times a millisecond, so that it can be told things, such as to stop. The host
    /// may call a [`Session`](crate::protocol::Session) from here, and run the work which that starts. It may wait
    /// for a command for as long as `patience`.
    fn listen(&self, patience: Duration);

    /// The bytes of `src/tablebase/haneto.table`, which a build for WebAssembly leaves out, or why they cannot be had.
    /// A command that needs them asks, until it has once been given them. No other command may come in meanwhile.
    fn tablebase(&self) -> Result<Vec<u8>, String> {
        Err("the host has none".into())
    }
}

/// Has `host` serve the whole process. It must come before any search; a second host is ignored.
pub fn install(host: &'static dyn Host) {
    HOST.get_or_init(|| host);
}

#[inline]
pub(crate) fn installed() -> Option<&'static dyn Host> {
    HOST.get().copied()
}

pub(crate) fn start(work: Work) -> std::io::Result<()> {
    let Some(host) = installed() else {
        return std::thread::Builder::new().name("search".into()).stack_size(STACK_BYTES).spawn(work).map(drop);
    };
    host.start(work);
    Ok(())
}

/// Lets commands in. Where there are threads, they come by themselves.
#[inline]
pub(crate) fn listen() {
    if let Some(host) = installed() {
        host.listen(Duration::ZERO);
    }
}

#[cfg(target_family = "wasm")]
pub(crate) fn tablebase() -> Result<Vec<u8>, String> {
    installed().ok_or("there is no host")?.tablebase()
}

/// An [`Instant`] on the host's clock.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moment(Duration);

impl Moment {
    pub fn now() -> Self {
        static FIRST: Lazy<Instant> = Lazy::new(Instant::now);
        Self(installed().map_or_else(|| FIRST.elapsed(), Host::now))
    }

    pub fn elapsed(self) -> Duration {
        Self::now().0.saturating_sub(self.0)
    }
}
