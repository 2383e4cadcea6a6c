//! What a position is worth.
//!
//! Each side gets a strength, and a softmax over those gives its expected share of the point. One
//! more output says how much of that is a draw. They come from a network where the rules have one,
//! and else from a few weighted terms.

mod accumulator;
mod chances;
mod evaluator;
pub(crate) mod file;
mod haneto;
mod hexachess;
mod inputs;
pub(crate) mod network;
mod terms;
mod weights;

#[cfg(test)]
mod tests;

pub use chances::Chances;
pub(crate) use chances::{Shares, all_to, even_shares, share_of_worth, worth_of_share};
pub(crate) use evaluator::{Blur, Evaluator};
pub use file::WeightsError;
pub(crate) use inputs::Evaluate;
pub(crate) use weights::Model;
pub use weights::Weights;
#[cfg(any(test, feature = "train"))]
pub(crate) use {
    chances::{Calibration, Forecast, softmax},
    inputs::{Inputs, TERMS},
};
