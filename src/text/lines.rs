//! Splits a byte stream into lines of bounded length.

use std::io::{self, BufRead, ErrorKind};

/// How much of an over-long line is kept: enough to tell which command it was.
const KEPT_OF_LONG_LINE: usize = 64;

/// One line of input, without its ending.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    /// The whole line. Bytes that are no text have become U+FFFD.
    Text(String),
    /// The first characters of a line that was over the limit. The rest was skipped.
    TooLong(String),
}

impl Line {
    pub(crate) fn too_long(start: &str) -> Self {
        let words = start.split_whitespace().flat_map(|word| word.chars().chain([' ']));
        Self::TooLong(words.take(KEPT_OF_LONG_LINE).collect::<String>().trim_end().to_owned())
    }
}

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

/// Reads lines as people and their tools write them: UTF-8 or UTF-16, with or without a
/// byte-order mark, ended by LF, CRLF or CR. It never waits for more than the line it returns.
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
    encoding: Option<Encoding>,
    /// Bytes that were read to learn the encoding and belong to the text, last first.
    sniffed: Vec<u8>,
    after_carriage_return: bool,
}

impl<R: BufRead> Lines<R> {
    /// Lines of `source`. One of more than `longest` bytes, counted in UTF-8, is not kept.
    pub fn new(source: R, longest: usize) -> Self {
        Self { source, longest, encoding: None, sniffed: Vec::new(), after_carriage_return: false }
    }

    fn byte(&mut self) -> io::Result<Option<u8>> {
        if let Some(byte) = self.sniffed.pop() {
            return Ok(Some(byte));
        }
        loop {
            match self.source.fill_buf().map(|buffer| buffer.first().copied()) {
                Ok(byte) => {
                    self.source.consume(usize::from(byte.is_some()));
                    return Ok(byte);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }

    /// UTF-16 needs ASCII after its mark, so that stray bytes cannot garble all that follows.
    fn sniff(&mut self) -> io::Result<Encoding> {
        let mut head = Vec::new();
        while matches!(head[..], [] | [_] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [_, 0, ..] | [0, ..])
            && head.len() < 4
            && !matches!(head[..], [b'\n' | b'\r'] | [0, b'\n' | b'\r'] | [1..=0x7f, 0, b'\n' | b'\r'])
        {
            match self.byte()? {
                Some(byte) => head.push(byte),
                None => break,
            }
        }
        let encoding = match head[..] {
            [0xff, 0xfe, 1..=0x7f, 0] | [1..=0x7f, 0, 1..=0x7f, 0] => Encoding::Utf16(u16::from_le_bytes),
            [0xfe, 0xff, 0, 1..=0x7f] | [0, 1..=0x7f, 0, 1..=0x7f] => Encoding::Utf16(u16::from_be_bytes),
            _ => Encoding::Utf8,
        };
        self.sniffed = head.into_iter().rev().collect();
        Ok(encoding)
    }

    fn unit(&mut self, decode: fn([u8; 2]) -> u16) -> io::Result<Option<u16>> {
        let Some(first) = self.byte()? else { return Ok(None) };
        Ok(self.byte()?.map(|second| decode([first, second])))
    }

    /// Passes the next stretch of the line to `take`. Returns `None` at the end of the input,
    /// else the line ending if one was reached.
    fn advance(&mut self, encoding: Encoding, take: &mut impl FnMut(&[u8])) -> io::Result<Option<Option<u8>>> {
        let is_ending = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let character = match encoding {
            Encoding::Utf8 => {
                let Some(byte) = self.byte()? else { return Ok(None) };
                if is_ending(&byte) {
                    return Ok(Some(Some(byte)));
                }
                take(&[byte]);
                // An error here comes again, and is reported, with the next byte.
                if self.sniffed.is_empty()
                    && let Ok(buffer) = self.source.fill_buf()
                {
                    let length = buffer.iter().position(is_ending).unwrap_or(buffer.len());
                    take(&buffer[..length]);
                    self.source.consume(length);
                }
                return Ok(Some(None));
            }
            Encoding::Utf16(decode) => {
                let Some(unit) = self.unit(decode)? else { return Ok(None) };
                let second = if (0xd800..0xdc00).contains(&unit) { self.unit(decode)? } else { None };
                let mut decoded = char::decode_utf16([unit].into_iter().chain(second))
                    .map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER));
                let first = decoded.next().unwrap_or(char::REPLACEMENT_CHARACTER);
                // Half a surrogate pair must not swallow the line ending behind it.
                decoded.next().map_or(first, |last| {
                    take(first.encode_utf8(&mut [0; 4]).as_bytes());
                    last
                })
            }
        };
        let ending = u8::try_from(character).ok().filter(is_ending);
        if ending.is_none() {
            take(character.encode_utf8(&mut [0; 4]).as_bytes());
        }
        Ok(Some(ending))
    }

    fn read_line(&mut self) -> io::Result<Option<Line>> {
        let encoding = match self.encoding {
            Some(encoding) => encoding,
            None => self.sniff()?,
        };
        self.encoding = Some(encoding);
        let (mut bytes, mut length, longest) = (Vec::new(), 0_usize, self.longest);
        loop {
            let step = self.advance(encoding, &mut |stretch| {
                length = length.saturating_add(stretch.len());
                bytes.extend_from_slice(&stretch[..stretch.len().min(longest - bytes.len())]);
            })?;
            let after_carriage_return = std::mem::take(&mut self.after_carriage_return);
            match step {
                None if length == 0 => return Ok(None),
                None => break,
                Some(None) => {}
                Some(Some(b'\n')) if after_carriage_return => {}
                Some(Some(ending)) => {
                    self.after_carriage_return = ending == b'\r';
                    break;
                }
            }
        }
        let text = String::from_utf8_lossy(&bytes);
        // Files joined by `cat` have marks in the middle.
        let text = text.trim_start_matches('\u{feff}');
        Ok(Some(if length > longest { Line::too_long(text) } else { Line::Text(text.to_owned()) }))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_line().transpose()
    }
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

    #[test]
    fn every_encoding_and_ending_gives_the_same_lines() {
        for text in ["go é🎲\n\nd\n", "\u{feff}go é🎲\r\n\r\nd", "\u{feff}go é🎲\r\rd\r"] {
            let expected = texts(&["go é🎲", "", "d"]);
            assert_eq!(read(text.as_bytes()), expected);
            for encode in [u16::to_le_bytes, u16::to_be_bytes] {
                assert_eq!(read(&text.encode_utf16().flat_map(encode).collect::<Vec<_>>()), expected);
            }
        }
    }

    #[test]
    fn stray_bytes_spoil_only_their_own_line() {
        assert_eq!(read(b"\xff\xfe\xfdx\nd\n"), texts(&["\u{fffd}\u{fffd}\u{fffd}x", "d"]));
        assert_eq!(read(b"\xff\xfe\nd\n"), texts(&["\u{fffd}\u{fffd}", "d"]));
        assert_eq!(read(b"\xff\xfea\0\x00\xd8\n\0d\0"), texts(&["a\u{fffd}", "d"]));
    }

    #[test]
    fn a_long_line_keeps_its_start_and_spares_the_next() {
        let lines = read(b"position startpos\n123456789012\n");
        assert_eq!(lines, [Line::TooLong("position sta".into()), Line::Text("123456789012".into())]);
    }
}
