//! A table as a file. `docs/architecture.md` has the layout.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Write};

use super::{Scope, TableError, Value};
use crate::rules::Variant;

pub(super) const MAGIC: &[u8; 16] = b"nebuta table\n\0\0\0";
const VERSION: u32 = 1;
const ALL: &str = "all";
const CAPTAINS_IN_PLAY: &str = "captains-in-play";
const MAX_HEADER_BYTES: u32 = 16 << 20;
/// The bytes of entries under one checksum: few, since a probe reads them all.
pub(super) const BLOCK: usize = 256;
const SUM: usize = 4;

/// The positions of one value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The value.
    pub value: Value,
    /// How many have it, with either player to move and with mirror images counted apart. Two count
    /// as one if they differ only in which of a player's pieces stands where.
    pub positions: u64,
    /// The FEN of one. Draws have none.
    pub example: Option<String>,
}

#[derive(PartialEq)]
pub(super) struct Header {
    pub variant: Variant,
    pub scope: Scope,
    /// An entry is a place in this list. The draws come first.
    pub tallies: Vec<Tally>,
}

/// Reads from a place of its own, so that threads can share a file.
pub(super) struct At<'a>(pub &'a File, pub u64);

impl Read for At<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        let count = std::os::unix::fs::FileExt::read_at(self.0, bytes, self.1)?;
        #[cfg(windows)]
        let count = std::os::windows::fs::FileExt::seek_read(self.0, bytes, self.1)?;
        #[cfg(not(any(unix, windows)))]
        let count = io::Seek::seek(&mut self.0, io::SeekFrom::Start(self.1)).and_then(|_| self.0.read(bytes))?;
        self.1 += count as u64;
        Ok(count)
    }
}

pub(super) fn take<const N: usize>(source: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    source.read_exact(&mut bytes).map(|()| bytes)
}

/// A checkpoint begins alike, but has no tallies.
pub(super) fn is_table(start: &[u8]) -> bool {
    let header = start.get(MAGIC.len() + size_of::<[u32; 3]>()..).unwrap_or_default();
    start.starts_with(MAGIC) && header.split(|&byte| byte == b'\n').nth(1) != Some(b"")
}

fn parse_tally(line: &str) -> Option<Tally> {
    let [value, positions, example] = line.split(';').collect::<Vec<_>>()[..] else { return None };
    let value = match value.split_once(' ') {
        Some(("win", turns)) => Value::Win(turns.parse().ok()?),
        Some(("loss", turns)) => Value::Loss(turns.parse().ok()?),
        _ => (value == "draw").then_some(Value::Draw)?,
    };
    Some(Tally { value, positions: positions.parse().ok()?, example: (!example.is_empty()).then(|| example.into()) })
}

impl Header {
    /// The bytes of one entry.
    pub fn width(&self) -> usize {
        if self.tallies.len() <= 256 { 1 } else { 2 }
    }

    /// The entry at `place` in a block.
    #[inline]
    pub fn code(&self, block: &[u8; BLOCK], place: usize) -> usize {
        if self.width() == 1 {
            block[place % BLOCK].into()
        } else {
            u16::from_le_bytes(block.as_chunks().0[place % (BLOCK / 2)]).into()
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let scope = if self.scope == Scope::All { ALL } else { CAPTAINS_IN_PLAY };
        let mut text = format!("{} {scope}\n", self.variant.name());
        for Tally { value, positions, example } in &self.tallies {
            text += &format!("{value};{positions};{}\n", example.as_deref().unwrap_or(""));
        }
        text += &format!("\n{}", self.variant.to_toml());
        let numbers = [VERSION, text.len() as u32, crc32fast::hash(text.as_bytes())].map(u32::to_le_bytes);
        [MAGIC, numbers.as_flattened(), text.as_bytes()].concat()
    }

    fn parse(text: &str) -> Option<Self> {
        let (lines, toml) = text.split_once("\n\n")?;
        let mut lines = lines.lines();
        let (name, scope) = lines.next()?.split_once(' ')?;
        let scope =
            if scope == ALL { Scope::All } else { (scope == CAPTAINS_IN_PLAY).then_some(Scope::CaptainsInPlay)? };
        Some(Self {
            variant: Variant::stored(name, toml).ok()?,
            scope,
            tallies: lines.map(parse_tally).collect::<Option<_>>()?,
        })
    }

    /// The header, and how the blocks after it are read.
    pub fn read(file: &File) -> Result<(Self, Blocks), TableError> {
        let mut source = At(file, 0);
        take(&mut source).ok().filter(|mark| mark == MAGIC).ok_or(TableError::NoTable)?;
        let mut number = || take(&mut source).map(u32::from_le_bytes).map_err(|_| TableError::Damaged);
        let (version, length, seed) = (number()?, number()?, number()?);
        if version != VERSION {
            return Err(TableError::Version(version));
        }
        let mut text = Vec::new();
        source.by_ref().take(length.min(MAX_HEADER_BYTES).into()).read_to_end(&mut text)?;
        let text = str::from_utf8(&text)
            .ok()
            .filter(|text| crc32fast::hash(text.as_bytes()) == seed && text.len() == length as usize);
        Ok((text.and_then(Self::parse).ok_or(TableError::Damaged)?, Blocks { start: source.1, seed }))
    }
}

/// A block's checksum begins from the header's and from its own number, so no block can take another's place.
#[derive(Clone, Copy)]
pub(super) struct Blocks {
    start: u64,
    seed: u32,
}

impl Blocks {
    fn checksum(self, number: u64, block: &[u8]) -> [u8; SUM] {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.seed ^ number as u32);
        hasher.update(block);
        hasher.finalize().to_le_bytes()
    }

    /// Where the block of this number begins.
    pub fn offset(self, number: u64) -> u64 {
        self.start + number * (BLOCK + SUM) as u64
    }

    fn take(self, source: &mut impl Read, number: u64) -> Option<[u8; BLOCK]> {
        let bytes: [u8; BLOCK + SUM] = take(source).ok()?;
        let (block, sum) = bytes.split_first_chunk()?;
        (self.checksum(number, block) == sum).then_some(*block)
    }

    /// `None` if it is damaged.
    pub fn read(self, file: &File, number: u64) -> Option<[u8; BLOCK]> {
        self.take(&mut At(file, self.offset(number)), number)
    }

    pub fn read_all(self, file: &File, count: u64) -> impl Iterator<Item = Option<[u8; BLOCK]>> {
        let mut source = BufReader::with_capacity(1 << 20, At(file, self.start));
        (0..count).map(move |number| self.take(&mut source, number))
    }
}

pub(super) struct Writer<'a> {
    file: BufWriter<&'a File>,
    blocks: Blocks,
    written: u64,
    unwritten: Vec<u8>,
}

impl<'a> Writer<'a> {
    /// `file` is empty, and open for reading too.
    pub fn new(mut file: &'a File, header: &Header) -> io::Result<Self> {
        file.write_all(&header.to_bytes())?;
        let (_, blocks) = Header::read(file).map_err(io::Error::other)?;
        Ok(Self { file: BufWriter::with_capacity(1 << 20, file), blocks, written: 0, unwritten: Vec::new() })
    }

    pub fn write(&mut self, entries: &[u8]) -> io::Result<()> {
        self.unwritten.extend_from_slice(entries);
        for block in self.unwritten.chunks_exact(BLOCK) {
            self.file.write_all(block)?;
            self.file.write_all(&self.blocks.checksum(self.written, block))?;
            self.written += 1;
        }
        self.unwritten.drain(..self.unwritten.len() / BLOCK * BLOCK);
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.write(&[0; BLOCK][..(BLOCK - self.unwritten.len()) % BLOCK])?;
        self.file.flush()
    }
}
