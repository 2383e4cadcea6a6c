//! What `lib/machine.js` gives: the clock, a pause, input and output. Text crosses as UTF-16, which JavaScript can
//! read and write with no `TextEncoder`; jsdom has none.

use std::fmt::Display;
use std::io::{self, ErrorKind, Read};
use std::time::Duration;

use nebuta::protocol::{Failure, Message, Reply};

mod imported {
    // SAFETY: these are the signatures in `lib/machine.js`, which touches only the memory that it is shown.
    #[link(wasm_import_module = "outside")]
    unsafe extern "C" {
        pub safe fn now() -> f64;
        pub safe fn pause(milliseconds: f64);
        pub fn read_commands(start: *mut u8, room: usize) -> isize;
        pub fn read_file(start: *mut u8, room: usize) -> isize;
        pub safe fn text_length(index: usize) -> usize;
        pub fn read_text(index: usize, start: *mut u16);
        pub fn write(kind: u32, start: *const u16, length: usize);
    }
}

/// An engine's input. It never waits.
pub struct Commands;

impl Read for Commands {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        // SAFETY: the room is that of the slice.
        let count = unsafe { imported::read_commands(bytes.as_mut_ptr(), bytes.len()) };
        count.try_into().map_err(|_| ErrorKind::WouldBlock.into())
    }
}

/// The one file of this instance. It waits for JavaScript to get the bytes.
pub struct File;

impl Read for File {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        // SAFETY: the room is that of the slice.
        let count = unsafe { imported::read_file(bytes.as_mut_ptr(), bytes.len()) };
        count.try_into().map_err(|_| io::Error::other(text(0)))
    }
}

/// One of the strings that come with the present call.
pub fn text(index: usize) -> String {
    let mut units = vec![0; imported::text_length(index)];
    // SAFETY: the list has the length of that text.
    unsafe { imported::read_text(index, units.as_mut_ptr()) };
    String::from_utf16_lossy(&units)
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
        self.write_units(&text.encode_utf16().collect::<Vec<_>>());
    }

    pub fn write_units(self, units: &[u16]) {
        // SAFETY: the length is that of the slice.
        unsafe { imported::write(self as u32, units.as_ptr(), units.len()) }
    }
}

pub fn in_json(reply: Reply) -> String {
    Message { reply, is_compact: false }.to_json().to_string()
}

/// JavaScript throws it when the call has returned.
pub fn refuse(failure: Failure) {
    Output::ErrorReply.write(&in_json(Reply::Error(failure)));
}

pub fn answer(answer: Result<impl Display, Failure>) {
    answer.map_or_else(refuse, |answer| Output::Reply.write(&answer.to_string()));
}

pub fn now() -> Duration {
    // Far quicker than `from_secs_f64`.
    Duration::from_micros((imported::now() * 1000.0) as u64)
}

/// Lets JavaScript's events run, and waits for input for no longer than `timeout`.
pub fn pause(timeout: Duration) {
    imported::pause(timeout.as_secs_f64() * 1000.0);
}
