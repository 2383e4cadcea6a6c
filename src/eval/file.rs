//! A network as a file. `docs/training.md` has the layout.

use thiserror::Error;

use super::chances::Calibration;
use super::inputs::INPUT_WORDS;
use super::network::{FIRST, Head, INPUTS, Layer, Network, Row, SECOND};
use crate::hex::CellSet;
use crate::rules::{Misfit, Variant, mix};

pub(crate) const MAGIC: &[u8] = b"nebuta network\n\0";
const VERSION: u32 = 1;
const SHAPE: [u32; 3] = [INPUTS as u32, FIRST as u32, SECOND as u32];

/// Why weights were refused.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// The file cannot be read.
    #[error("it cannot be read: {0}")]
    Unreadable(#[from] std::io::Error),
    /// The file is something else.
    #[error("it is no Nebuta network")]
    NoNetwork,
    /// The file has this version of the format.
    #[error("it has format {0}, and this release reads format {VERSION}")]
    Version(u32),
    /// The file was changed or cut short.
    #[error("it is damaged or cut short")]
    Damaged,
    /// The network was trained for another variant's rules.
    #[error("{0}")]
    OtherRules(Misfit),
}

/// Not the CRC of the other files, because stored networks have this one.
fn checksum(bytes: &[u8]) -> u64 {
    let (words, rest) = bytes.as_chunks();
    let words = words.iter().map(|&word| u64::from_le_bytes(word)).chain(rest.iter().map(|&byte| byte.into()));
    words.fold(bytes.len() as u64, |sum, word| mix(sum ^ word))
}

/// The next `N` little-endian numbers of a type, if there are so many.
fn take<T, const BYTES: usize, const N: usize>(bytes: &mut &[u8], read: impl Fn([u8; BYTES]) -> T) -> Option<[T; N]> {
    let (numbers, _) = bytes.split_off(..N * BYTES)?.as_chunks();
    Some(std::array::from_fn(|place| read(numbers[place])))
}

fn take_text<'a>(bytes: &mut &'a [u8]) -> Option<&'a str> {
    let [length] = take(bytes, u32::from_le_bytes)?;
    str::from_utf8(bytes.split_off(..length as usize)?).ok()
}

fn take_layer<const PAIRS: usize, const WIDTH: usize>(bytes: &mut &[u8]) -> Option<Layer<PAIRS, WIDTH>> {
    let mut weights = [[[0; 2]; WIDTH]; PAIRS];
    for pair in weights.as_flattened_mut() {
        *pair = take(bytes, i16::from_le_bytes)?;
    }
    Some(Layer { weights, biases: take(bytes, i32::from_le_bytes)? })
}

fn take_network(bytes: &mut &[u8]) -> Option<Network> {
    let variant = Variant::stored(take_text(bytes)?, take_text(bytes)?).ok()?;
    take(bytes, u32::from_le_bytes).filter(|&shape| shape == SHAPE)?;
    let [win_power, draw_power, draw_bias] =
        take(bytes, f32::from_le_bytes).filter(|numbers| numbers.iter().all(|number| number.abs() < 100.0))?;
    let used: [u64; INPUT_WORDS] = take(bytes, u64::from_le_bytes)?;
    let (mut places, mut rows) = (Box::new([0; INPUTS]), vec![Row([0; FIRST])]);
    for (places, word) in places.chunks_mut(64).zip(used) {
        for bit in word.indices() {
            places[usize::from(bit)] = rows.len() as u16;
            rows.push(Row(take(bytes, |byte| i8::from_le_bytes(byte).into())?));
        }
    }
    let (first_biases, mut heads) = (Row(take(bytes, i16::from_le_bytes)?), Vec::new());
    while heads.is_empty() || !bytes.is_empty() {
        heads.push(Head { second: take_layer(bytes)?, output: take_layer(bytes)? });
    }
    let calibration = Calibration { win_power, draw_power, draw_bias };
    Some(Network { variant, calibration, places, rows, first_biases, heads })
}

pub(crate) fn read(file: &[u8]) -> Result<Network, WeightsError> {
    let mut bytes = file.strip_prefix(MAGIC).ok_or(WeightsError::NoNetwork)?;
    let [version] = take(&mut bytes, u32::from_le_bytes).ok_or(WeightsError::Damaged)?;
    if version != VERSION {
        return Err(WeightsError::Version(version));
    }
    let sum = take(&mut bytes, u64::from_le_bytes);
    (sum == Some([checksum(bytes)])).then(|| take_network(&mut bytes)).flatten().ok_or(WeightsError::Damaged)
}

#[cfg(any(test, feature = "train"))]
pub(crate) fn write(network: &Network) -> Vec<u8> {
    fn put_layer<const PAIRS: usize, const WIDTH: usize>(bytes: &mut Vec<u8>, layer: &Layer<PAIRS, WIDTH>) {
        bytes.extend(layer.weights.as_flattened().as_flattened().iter().flat_map(|weight| weight.to_le_bytes()));
        bytes.extend(layer.biases.iter().flat_map(|bias| bias.to_le_bytes()));
    }
    let (mut bytes, Calibration { win_power, draw_power, draw_bias }) = (Vec::new(), network.calibration);
    for text in [network.variant.name(), &network.variant.to_toml()] {
        bytes.extend((text.len() as u32).to_le_bytes().into_iter().chain(text.bytes()));
    }
    bytes.extend(SHAPE.map(u32::to_le_bytes).as_flattened());
    bytes.extend([win_power, draw_power, draw_bias].map(f32::to_le_bytes).as_flattened());
    let used = |places: &[u16]| places.iter().rev().fold(0, |bits, &place| bits << 1 | u8::from(place != 0));
    bytes.extend(network.places.chunks(8).map(used));
    bytes.extend(network.rows[1..].iter().flat_map(|row| row.0).map(|weight| weight as u8));
    bytes.extend(network.first_biases.0.map(i16::to_le_bytes).as_flattened());
    for head in &network.heads {
        put_layer(&mut bytes, &head.second);
        put_layer(&mut bytes, &head.output);
    }
    [MAGIC, &VERSION.to_le_bytes(), &checksum(&bytes).to_le_bytes(), &bytes].concat()
}
