//! Text from an engine, a file or a user, made safe for one line of a terminal.

use std::io::{self, Write};

use nebuta::protocol::escaped;

const LONGEST_PRINTABLE: usize = 300;

/// Escaped, and cut to a length that can be read.
pub fn printable(text: &str) -> String {
    escaped(&text.chars().take(LONGEST_PRINTABLE).collect::<String>())
}

/// Unlike `eprintln!`, this does not panic when standard error is closed. Names in the message
/// cannot steer the terminal.
pub fn complain(message: &str) {
    let _ = writeln!(io::stderr(), "nebuta: {}", escaped(message));
}
