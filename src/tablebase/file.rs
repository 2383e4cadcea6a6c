//! A table as a file. `docs/architecture.md` has the layout.

use std::io::{self, Read, Write};

use super::checked::{checksum, take};
use super::slices::Slices;
use super::{Scope, TableError, Tally, Value, dense_file};
use crate::rules::Variant;

pub(super) const MAGIC: &[u8; 16] = b"nebuta table\n\0\0\0";
const DENSE_VERSION: u32 = 1;
const VERSION: u32 = 2;
const ALL: &str = "all";
const CAPTAINS_IN_PLAY: &str = "captains-in-play";
/// The header's text follows the mark and three numbers.
const TEXT_START: usize = MAGIC.len() + size_of::<[u32; 3]>();
const MAX_HEADER_BYTES: u32 = 16 << 20;
/// No machine solves a board with more positions after symmetry, and numbering them might fill the memory.
const MAX_ENTRIES: f64 = 1e13;

#[derive(PartialEq)]
pub(super) struct Header {
    pub variant: Variant,
    pub scope: Scope,
    /// The draws come first.
    pub tallies: Vec<Tally>,
}

/// A checkpoint begins alike, but has no tallies.
pub(super) fn is_table(start: &[u8]) -> bool {
    let header = start.get(TEXT_START..).unwrap_or_default();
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

    /// The header, the file's version, and the header's checksum.
    pub fn read(source: &mut dyn Read) -> Result<(Self, u32, u32), TableError> {
        take(source).ok().filter(|mark| mark == MAGIC).ok_or(TableError::NoTable)?;
        let mut number = || take(source).map(u32::from_le_bytes).map_err(|_| TableError::Damaged);
        let (version, length, checksum) = (number()?, number()?, number()?);
        if !(DENSE_VERSION..=VERSION).contains(&version) {
            return Err(TableError::Version(version));
        }
        let mut text = Vec::new();
        source.take(length.min(MAX_HEADER_BYTES).into()).read_to_end(&mut text)?;
        let text = str::from_utf8(&text)
            .ok()
            .filter(|text| crc32fast::hash(text.as_bytes()) == checksum && text.len() == length as usize);
        Ok((text.and_then(Self::parse).ok_or(TableError::Damaged)?, version, checksum))
    }
}

/// `packed` gives the losses of each slice.
pub(super) fn write(
    file: &mut dyn Write,
    header: &Header,
    packed: &mut dyn Iterator<Item = io::Result<Vec<u8>>>,
) -> io::Result<()> {
    let heading = header.to_bytes();
    let of_header = crc32fast::hash(&heading[TEXT_START..]);
    file.write_all(&heading)?;
    for (number, losses) in (0..).zip(packed) {
        let losses = losses?;
        file.write_all(
            &[&(losses.len() as u64).to_le_bytes(), &losses[..], &checksum(of_header, number, &losses)].concat(),
        )?;
    }
    Ok(())
}

fn read_slice(source: &mut dyn Read, of_header: u32, number: u64) -> Option<Vec<u8>> {
    let (length, mut losses) = (u64::from_le_bytes(take(source).ok()?), Vec::new());
    source.take(length).read_to_end(&mut losses).ok()?;
    (take(source).ok()? == checksum(of_header, number, &losses)).then_some(losses)
}

/// The header, the slices, and the packed losses of each, from a file of `length` bytes in either format.
pub(super) fn read(source: &mut dyn Read, length: u64) -> Result<(Header, Slices, Vec<Vec<u8>>), TableError> {
    let (header, version, of_header) = Header::read(source)?;
    let slices = Slices::of(&header.variant, header.scope).map_err(|_| TableError::Damaged)?;
    let packed = match version {
        // Format 1 has at least a byte for each entry.
        DENSE_VERSION if slices.entries() <= length as f64 => {
            dense_file::read_losses(source, &header.tallies, of_header, &slices)
        }
        VERSION if slices.entries() <= MAX_ENTRIES => {
            (0..slices.list.len() as u64).map(|number| read_slice(source, of_header, number)).collect()
        }
        _ => None,
    };
    let packed = packed.filter(|_| take::<1>(source).is_err()).ok_or(TableError::Damaged)?;
    Ok((header, slices, packed))
}
