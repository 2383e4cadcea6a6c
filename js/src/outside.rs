//! What `lib/machine.js` gives: the clock, a pause, input and output.

use std::io::{self, ErrorKind, Read};
use std::time::Duration;

mod imported {
    // SAFETY: these are the signatures in `lib/machine.js`, which touches only the bytes that it is shown.
    #[link(wasm_import_module = "outside")]
    unsafe extern "C" {
        pub safe fn now() -> f64;
        pub safe fn pause(milliseconds: f64);
        pub fn read(source: u32, start: *mut u8, room: usize) -> isize;
        pub fn write(kind: u32, start: *const u8, length: usize);
    }
}

#[derive(Clone, Copy)]
pub enum Source {
    Commands,
    /// The name of the variant to start in, if one was chosen.
    Variant,
}

impl Read for Source {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        // SAFETY: the room is that of the slice.
        let count = unsafe { imported::read(*self as u32, bytes.as_mut_ptr(), bytes.len()) };
        count.try_into().map_err(|_| ErrorKind::WouldBlock.into())
    }
}

#[derive(Clone, Copy)]
pub enum Output {
    Reply,
    ErrorReply,
    /// What the binary writes to standard error.
    Log,
}

impl Output {
    pub fn write(self, text: &str) {
        // SAFETY: the length is that of the text.
        unsafe { imported::write(self as u32, text.as_ptr(), text.len()) }
    }
}

pub fn now() -> Duration {
    // Far quicker than `from_secs_f64`.
    Duration::from_micros((imported::now() * 1000.0) as u64)
}

/// Lets JavaScript's events run, and waits for input for no longer than `timeout`.
pub fn pause(timeout: Duration) {
    imported::pause(timeout.as_secs_f64() * 1000.0);
}
