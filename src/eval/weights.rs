//! A game's two files of weights.

use once_cell::sync::OnceCell;

use super::TERMS;
use super::network::Network;
use crate::rules::{Definition, Variants};

/// One variant's part of the network file. It is unpacked when that variant is first searched.
struct Part {
    variant: &'static str,
    bytes: &'static [u8],
    network: OnceCell<Option<Network>>,
}

pub(crate) struct Weights {
    parts: Vec<Part>,
    /// With two sides, and with more.
    general: [[f32; TERMS]; 2],
}

/// A length in four bytes, then so many bytes.
fn take_block(bytes: &mut &'static [u8]) -> Option<&'static [u8]> {
    let length = u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?);
    bytes.split_off(..length as usize)
}

impl Weights {
    /// `network` is blocks: a variant's name, its part, the next name. `general` has a line for
    /// each term: its name, and its weight with two sides and with more.
    pub fn new(mut network: &'static [u8], general: &str) -> Self {
        let parts = std::iter::from_fn(|| {
            let variant = str::from_utf8(take_block(&mut network)?).ok()?;
            Some(Part { variant, bytes: take_block(&mut network)?, network: OnceCell::new() })
        });
        let weight = |term, column| general.lines().nth(term)?.split_whitespace().nth(column)?.parse().ok();
        Self {
            parts: parts.collect(),
            general: [1, 2].map(|column| std::array::from_fn(|term| weight(term, column).unwrap_or(0.0))),
        }
    }

    /// The network knows the built-in variants, under any name and any draw rules.
    pub(super) fn network_for(&self, definition: &Definition) -> Option<&Network> {
        let is_for = |part: &&Part| {
            Variants::built_in().get(part.variant).is_ok_and(|known| known.definition().is_like(definition))
        };
        let part = self.parts.iter().find(is_for)?;
        part.network.get_or_init(|| Network::read(part.bytes)).as_ref()
    }

    pub(super) fn general(&self, sides: usize) -> [f32; TERMS] {
        self.general[usize::from(sides > 2)]
    }
}
