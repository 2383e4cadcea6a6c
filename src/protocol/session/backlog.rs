//! The lines that wait behind a search. They are kept as text, which is the smallest form.

use std::collections::VecDeque;

use crate::protocol::Line;

const MAX_BYTES: usize = 16 << 20;

/// UTF-8 has no use for these bytes, so each can end a line and say something about it.
const PLAIN: u8 = 0xfd;
const TOO_LONG: u8 = 0xfe;
const PONDER_HIT: u8 = 0xff;

pub(super) struct QueuedLine {
    pub line: Line,
    /// For a `go`: these came while it waited.
    pub is_stopped: bool,
    pub has_ponder_hit: bool,
}

#[derive(Default)]
pub(super) struct Backlog {
    bytes: VecDeque<u8>,
    /// The bytes that have left at the front. The places below count from the first byte ever.
    taken: u64,
    stopped_before: u64,
    end_of_last_go: Option<u64>,
}

impl Backlog {
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.bytes.len() > MAX_BYTES
    }

    fn end(&self) -> u64 {
        self.taken + self.bytes.len() as u64
    }

    pub fn push(&mut self, line: &Line, is_go: bool) {
        let (text, mark) = match line {
            Line::Text(text) => (text, PLAIN),
            Line::TooLong(start) => (start, TOO_LONG),
        };
        self.bytes.extend(text.as_bytes());
        if is_go {
            self.end_of_last_go = Some(self.end());
        }
        self.bytes.push_back(mark);
    }

    fn front_length(&self) -> Option<usize> {
        self.bytes.iter().position(|&byte| byte >= PLAIN)
    }

    pub fn front(&self) -> Option<QueuedLine> {
        let length = self.front_length()?;
        let text = String::from_utf8(self.bytes.range(..length).copied().collect()).unwrap_or_default();
        Some(QueuedLine {
            line: if self.bytes[length] == TOO_LONG { Line::TooLong(text) } else { Line::Text(text) },
            is_stopped: self.taken < self.stopped_before,
            has_ponder_hit: self.bytes[length] == PONDER_HIT,
        })
    }

    pub fn pop(&mut self) {
        let length = self.front_length().map_or(0, |length| length + 1);
        self.bytes.drain(..length);
        self.taken += length as u64;
        if self.is_empty() {
            self.bytes.shrink_to(4096);
        }
    }

    /// Drops all lines, and returns how many there were.
    pub fn clear(&mut self) -> usize {
        let dropped = std::mem::take(self);
        dropped.bytes.iter().filter(|&&byte| byte >= PLAIN).count()
    }

    pub fn stop_all(&mut self) {
        self.stopped_before = self.end();
    }

    /// Notes a `ponderhit` for the last `go`. Returns `false` if no `go` is waiting.
    pub fn hit_last_go(&mut self) -> bool {
        let Some(place) = self.end_of_last_go.and_then(|end| end.checked_sub(self.taken)) else { return false };
        let mark = &mut self.bytes[place as usize];
        if *mark == PLAIN {
            *mark = PONDER_HIT;
        }
        true
    }
}
