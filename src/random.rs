//! Random choices that are the same on every system, so that searches are.
//!
//! Those of `fastrand` draw a `usize`, and so come out otherwise in WebAssembly.

use fastrand::Rng;

pub(crate) fn index_below(count: usize, rng: &mut Rng) -> usize {
    rng.u64(..count as u64) as usize
}

pub(crate) fn choose<T: Copy>(items: &[T], rng: &mut Rng) -> Option<T> {
    (!items.is_empty()).then(|| items[index_below(items.len(), rng)])
}

pub(crate) fn shuffle<T>(items: &mut [T], rng: &mut Rng) {
    for last in 1..items.len() {
        items.swap(last, index_below(last + 1, rng));
    }
}
