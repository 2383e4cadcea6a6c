//! Text from outside: reading it in any common encoding, and quoting it in messages.

mod lines;

pub use lines::{Line, Lines, decoded};

const MAX_QUOTE_LENGTH: usize = 40;

/// `word` in quotes for a one-line message: cut to 40 characters, control characters escaped.
pub(crate) fn quoted(word: &str) -> String {
    let shown = shortened(word);
    format!("'{}{}'", escaped(shown), if shown == word { "" } else { "..." })
}

/// As much of `word` as a reply repeats.
pub(crate) fn shortened(word: &str) -> &str {
    cut(word, MAX_QUOTE_LENGTH)
}

/// At most the first `characters` of `text`.
pub(crate) fn cut(text: &str, characters: usize) -> &str {
    text.char_indices().nth(characters).map_or(text, |(place, _)| &text[..place])
}

/// `text` with everything escaped that could end a line or steer a terminal.
///
/// ```
/// assert_eq!(nebuta::protocol::escaped("é\n\x1b[2J"), r"é\n\u{1b}[2J");
/// ```
pub fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() || matches!(character, '\u{2028}' | '\u{2029}') {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// The items' text with `separator` between them.
pub(crate) fn joined<T: std::fmt::Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    use std::fmt::Write;
    let mut text = String::new();
    for (place, item) in items.into_iter().enumerate() {
        let separator = if place == 0 { "" } else { separator };
        // Writing to a `String` cannot fail.
        let _ = write!(text, "{separator}{item}");
    }
    text
}

#[cfg(test)]
mod tests {
    use super::quoted;

    #[test]
    fn a_quote_is_short_and_stays_on_its_line() {
        assert_eq!(quoted("a\u{1b}[1m\u{2028}é"), "'a\\u{1b}[1m\\u{2028}é'");
        assert_eq!(quoted(&"é".repeat(40)), format!("'{}'", "é".repeat(40)));
        assert_eq!(quoted(&"é".repeat(41)), format!("'{}...'", "é".repeat(40)));
    }
}
