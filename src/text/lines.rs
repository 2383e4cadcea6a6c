//! Splits a byte stream into lines of bounded length.

use std::io::{self, BufRead, ErrorKind};

use encoding_rs::{Decoder, UTF_8};

/// How much of an over-long line is kept: enough to tell which command it was.
const KEPT_OF_LONG_LINE: usize = 64;
/// How much is decoded at once, in bytes.
const CHUNK_BYTES: usize = 8192;

/// One line of input, without its ending.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    /// The whole line. Bytes that are no text have become U+FFFD.
    Text(String),
    /// The first characters of a line that was over the limit. The rest was skipped.
    TooLong(String),
}

impl Line {
    /// All that was kept of it.
    pub fn text(&self) -> &str {
        let (Self::Text(text) | Self::TooLong(text)) = self;
        text
    }

    pub(crate) fn too_long(start: &str) -> Self {
        let words = start.split_whitespace().flat_map(|word| word.chars().chain([' ']));
        Self::TooLong(words.take(KEPT_OF_LONG_LINE).collect::<String>().trim_end().to_owned())
    }
}

/// Reads lines as people and their tools write them: UTF-8, or UTF-16 after a byte-order mark,
/// ended by LF, CRLF or CR. NUL characters are dropped, so ASCII in UTF-16 needs no mark. It never
/// waits for more than the line it returns.
///
/// ```
/// use nebuta::protocol::{Line, Lines};
///
/// let mut lines = Lines::new(&b"\xff\xfed\0\r\0\n\0"[..], 80);
/// assert_eq!(lines.next().transpose()?, Some(Line::Text("d".into())));
/// assert!(lines.next().is_none());
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Lines<R> {
    source: R,
    longest: usize,
    /// None once the input has ended.
    decoder: Option<Decoder>,
    decoded: String,
    /// How much of `decoded` has gone into lines.
    taken: usize,
    /// The line so far. It outlasts an error, such as that of a source that would block.
    partial_line: String,
    after_carriage_return: bool,
}

impl<R: BufRead> Lines<R> {
    /// Lines of `source`. One of more than `longest` bytes, counted in UTF-8, is not kept.
    pub fn new(source: R, longest: usize) -> Self {
        let (decoder, decoded) = (Some(UTF_8.new_decoder()), String::with_capacity(CHUNK_BYTES));
        Self { source, longest, decoder, decoded, taken: 0, partial_line: String::new(), after_carriage_return: false }
    }

    /// Waits for text that is not yet taken, and says whether there is any.
    fn fill(&mut self) -> io::Result<bool> {
        while self.taken == self.decoded.len() {
            let Some(decoder) = &mut self.decoder else { return Ok(false) };
            let bytes = match self.source.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                bytes => bytes?,
            };
            self.decoded.clear();
            self.taken = 0;
            let (_, read, _) = decoder.decode_to_string(bytes, &mut self.decoded, bytes.is_empty());
            if bytes.is_empty() {
                self.decoder = None;
            }
            self.source.consume(read);
            if self.decoded.contains('\0') {
                self.decoded.retain(|character| character != '\0');
            }
        }
        Ok(true)
    }

    fn read_line(&mut self) -> io::Result<Option<Line>> {
        let mut is_ended = false;
        while !is_ended && self.fill()? {
            let rest = &self.decoded[self.taken..];
            if std::mem::take(&mut self.after_carriage_return) && rest.starts_with('\n') {
                self.taken += 1;
                continue;
            }
            let ending = rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
            let (chunk, after) = rest.split_at(ending.unwrap_or(rest.len()));
            if self.partial_line.len() <= self.longest {
                self.partial_line += chunk;
            }
            (is_ended, self.after_carriage_return) = (ending.is_some(), after.starts_with('\r'));
            self.taken += chunk.len() + usize::from(is_ended);
        }
        let text = std::mem::take(&mut self.partial_line);
        if !is_ended && text.is_empty() {
            return Ok(None);
        }
        // Files joined by `cat` have marks in the middle.
        let words = text.trim_start_matches('\u{feff}');
        Ok(Some(if text.len() > self.longest { Line::too_long(words) } else { Line::Text(words.to_owned()) }))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_line().transpose()
    }
}

/// A whole file as [`Lines`] reads it, with LF after every line.
pub fn decoded(bytes: &[u8]) -> String {
    Lines::new(bytes, usize::MAX).flatten().fold(String::new(), |text, line| text + line.text() + "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Vec<Line> {
        Lines::new(io::BufReader::with_capacity(3, bytes), 12).map(Result::unwrap).collect()
    }

    fn texts(lines: &[&str]) -> Vec<Line> {
        lines.iter().map(|line| Line::Text((*line).into())).collect()
    }

    fn utf_16(text: &str) -> [Vec<u8>; 2] {
        [u16::to_le_bytes, u16::to_be_bytes].map(|encode| text.encode_utf16().flat_map(encode).collect())
    }

    #[test]
    fn every_encoding_and_ending_gives_the_same_lines() {
        for text in ["go é🎲\n\nd\n", "go é🎲\r\n\r\nd", "go é🎲\r\rd\r"] {
            let marked = format!("\u{feff}{text}");
            for bytes in [[text.into(), marked.clone().into()], utf_16(&marked)].concat() {
                assert_eq!(read(&bytes), texts(&["go é🎲", "", "d"]), "{bytes:?}");
            }
        }
    }

    #[test]
    fn commands_in_utf_16_need_no_mark() {
        for bytes in utf_16("go\r\n\r\nd\r\n") {
            assert_eq!(read(&bytes), texts(&["go", "", "d"]));
        }
    }

    #[test]
    fn a_short_first_line_comes_before_more_is_read() {
        struct Silent;
        impl io::Read for Silent {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                panic!("this would have waited")
            }
        }
        for bytes in [&b"d\n"[..], b"d\r", b"d\0\n\0", b"\xff\xfed\0\n\0"] {
            let mut lines = Lines::new(io::BufReader::new(io::Read::chain(bytes, Silent)), 12);
            assert_eq!(lines.next().unwrap().unwrap(), Line::Text("d".into()));
        }
    }

    #[test]
    fn stray_bytes_spoil_only_their_own_line() {
        assert_eq!(read(b"\xff\xfd\xfex\nd\n"), texts(&["\u{fffd}\u{fffd}\u{fffd}x", "d"]));
        assert_eq!(read(b"d\n\xff\xfe\nd\xc3"), texts(&["d", "\u{fffd}\u{fffd}", "d\u{fffd}"]));
        assert_eq!(read(b"\xff\xfea\0\x00\xd8\n\0d\0"), texts(&["a\u{fffd}", "d"]));
    }

    #[test]
    fn a_long_line_keeps_its_start_and_spares_the_next() {
        let lines = read(b"position startpos moves\n123456789012\n");
        assert!(matches!(&lines[0], Line::TooLong(start) if start.starts_with("position sta")), "{lines:?}");
        assert_eq!(lines[1..], texts(&["123456789012"]));
    }
}
