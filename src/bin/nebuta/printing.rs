//! Text from an engine, a file or a user, made safe for one line of a terminal.

const LONGEST_PRINTABLE: usize = 300;

pub fn escaped(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// Escaped, and cut to a length that can be read.
pub fn printable(text: &str) -> String {
    escaped(&text.chars().take(LONGEST_PRINTABLE).collect::<String>())
}
