//! Words for the terminal: text from outside made safe for one line, and outputs that may be closed.

use std::io::{self, Write};

use anyhow::{Context, Result};
use nebuta::protocol::{Failure, escaped};
use serde_json::Value;

const MAX_PRINTABLE_LENGTH: usize = 300;

/// Escaped, and cut to a length that can be read.
pub fn printable(text: &str) -> String {
    escaped(&text.chars().take(MAX_PRINTABLE_LENGTH).collect::<String>())
}

/// As in `1 game` and `2 games`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// One JSON object with the keys of both. `null` has none.
pub fn merged(objects: [Value; 2]) -> Value {
    objects.iter().filter_map(Value::as_object).flatten().map(|(key, value)| (key, value.clone())).collect()
}

/// Unlike `eprintln!`, this does not panic when standard error is closed. Names in the message
/// cannot steer the terminal.
pub fn complain(message: &str) {
    let _ = writeln!(io::stderr(), "nebuta: {}", escaped(message));
}

/// In the engine's own words, without the code that is for programs.
pub fn cause(error: &anyhow::Error) -> String {
    error.downcast_ref::<Failure>().map_or_else(|| format!("{error:#}"), |failure| failure.message.clone())
}

/// Whether the reader of the output has gone, as `head` does.
pub fn is_closed_output(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// For words that are all that is left to do, so that nothing is missed if nobody reads them.
pub fn even_if_unread(printed: Result<()>) -> Result<()> {
    printed.or_else(|error| if is_closed_output(&error) { Ok(()) } else { Err(error) })
}

/// Prints a line. A verdict stands even if nobody reads it.
pub fn say(line: &str) -> Result<()> {
    even_if_unread(writeln!(io::stdout(), "{line}").context("standard output cannot be written"))
}
