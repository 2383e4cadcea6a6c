//! The lost positions of one slice with their lengths: packed for a file, and unpacked for probing.

/// A position's key, and its turns to the end.
pub(super) type Loss = (u64, u32);

/// With so many keys to a word, the filter lets about one other key in a hundred pass.
const KEYS_PER_WORD: usize = 4;

pub(super) struct Losses {
    /// In the order of their keys.
    pub list: Vec<Loss>,
    /// A blocked Bloom filter, since nearly every key that is asked for is no loss.
    filter: Vec<u64>,
}

/// LEB128.
fn push_number(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn take_number(bytes: &mut std::slice::Iter<'_, u8>) -> Option<u64> {
    let mut number = 0;
    for (shift, &byte) in (0..u64::BITS).step_by(7).zip(bytes) {
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(number);
        }
    }
    None
}

/// Each loss is twice the distance of its key from the last. If its length is not the last one's, that number is one
/// more, and the length follows.
pub(super) fn pack(mut losses: Vec<Loss>) -> Vec<u8> {
    losses.sort_unstable();
    losses.dedup();
    let (mut bytes, mut last) = (Vec::new(), (0, 0));
    for (key, turns) in losses {
        let (last_key, last_turns) = std::mem::replace(&mut last, (key, turns));
        push_number(&mut bytes, 2 * (key - last_key) + u64::from(turns != last_turns));
        if turns != last_turns {
            push_number(&mut bytes, turns.into());
        }
    }
    bytes
}

impl Losses {
    pub fn unpack(bytes: &[u8]) -> Self {
        let (mut bytes, mut key, mut turns) = (bytes.iter(), 0_u64, 0);
        let next = || {
            let step = take_number(&mut bytes)?;
            if step % 2 == 1 {
                // No game is so long that a few more turns could overflow its length.
                turns = take_number(&mut bytes)?.min(u16::MAX.into()) as u32;
            }
            key = key.checked_add(step / 2)?;
            Some((key, turns))
        };
        let list: Vec<_> = std::iter::from_fn(next).collect();
        let mut losses = Self { filter: vec![0; list.len() / KEYS_PER_WORD + 1], list };
        for &(key, _) in &losses.list {
            let (word, bits) = losses.place_in_filter(key);
            losses.filter[word] |= bits;
        }
        losses
    }

    #[inline(always)]
    fn place_in_filter(&self, key: u64) -> (usize, u64) {
        let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let word = (hash >> 32).wrapping_mul(self.filter.len() as u64) >> 32;
        (word as usize, 1 << (hash >> 26 & 63) | 1 << (hash >> 20 & 63) | 1 << (hash >> 14 & 63))
    }

    /// The turns to the end, if `key` is a loss.
    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<u32> {
        let (word, bits) = self.place_in_filter(key);
        if self.filter[word] & bits == bits { self.search(key) } else { None }
    }

    #[cold]
    fn search(&self, key: u64) -> Option<u32> {
        self.list.binary_search_by_key(&key, |&(key, _)| key).ok().map(|place| self.list[place].1)
    }
}

#[cfg(test)]
mod tests {
    use super::{Losses, pack};

    #[test]
    fn packing_keeps_any_key_and_length_and_each_loss_once() {
        let largest = 3_u64.pow(37) - 1;
        let losses = Losses::unpack(&pack(vec![(largest, 300), (128, 2), (0, 1), (64, 2), (128, 2)]));
        assert_eq!(losses.list, [(0, 1), (64, 2), (128, 2), (largest, 300)]);
        assert_eq!([0, 1, 64, largest].map(|key| losses.get(key)), [Some(1), None, Some(2), Some(300)]);
    }
}
