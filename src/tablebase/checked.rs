//! What both formats of a table are read with.

use std::io::{self, Read};

pub(super) fn take<const N: usize>(source: &mut dyn Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    source.read_exact(&mut bytes).map(|()| bytes)
}

/// A part's checksum begins from the header's and from its own number, so no other part can take its place.
pub(super) fn checksum(of_header: u32, number: u64, bytes: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new_with_initial(of_header ^ number as u32);
    hasher.update(bytes);
    hasher.finalize().to_le_bytes()
}
