//! The static evaluation.
//!
//! Each side gets a logit, and a softmax over those gives its expected share of the point. One more output says
//! how much of that is a draw. They come from an NNUE where the rules have one, and else from a few hand-written
//! terms.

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
pub(crate) use chances::{Forecast, Shares, cp_of_share, even_shares, share_of_cp, shares_of_win};
pub(crate) use evaluator::{EvalNoise, Evaluator, MAX_EVAL};
pub use file::WeightsError;
pub(crate) use inputs::Evaluate;
pub(crate) use weights::Model;
pub use weights::Weights;
#[cfg(any(test, feature = "train"))]
pub(crate) use {
    chances::{Calibration, softmax},
    inputs::{Inputs, TERMS},
};
