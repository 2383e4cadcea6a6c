//! Which weights judge which rules.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use once_cell::sync::OnceCell;

use super::file::{self, WeightsError};
use super::network::Network;
use super::terms::TermWeights;
use crate::rules::{Misfit, Variant, Variants};

/// Well above any network's size.
const MAX_FILE_BYTES: u64 = 4 << 20;

/// In the order of the built-in variants.
const BUILT_IN_FILES: [&[u8]; 10] = [
    include_bytes!("weights/haneto.net"),
    include_bytes!("weights/haneto3.net"),
    include_bytes!("weights/haneto4.net"),
    include_bytes!("weights/haneto5.net"),
    include_bytes!("weights/haneto6.net"),
    include_bytes!("weights/haneto2v2.net"),
    include_bytes!("weights/haneto3v3.net"),
    include_bytes!("weights/haneto2v2v2.net"),
    include_bytes!("weights/hexachess.net"),
    include_bytes!("weights/hexachess3.net"),
];

/// The weights for one set of rules. Cloning is cheap.
#[derive(Clone)]
pub(crate) enum Model {
    Network(Arc<Network>),
    Terms(TermWeights),
}

#[cfg(any(test, feature = "train"))]
impl Model {
    /// With the chances as they were learned.
    pub fn uncalibrated(mut self) -> Self {
        if let Self::Network(network) = &mut self {
            Arc::make_mut(network).calibration = super::Calibration::NONE;
        }
        self
    }
}

/// What an engine judges positions by. By default, the built-in network where the rules have one,
/// and the general terms elsewhere.
#[derive(Clone, Default)]
pub struct Weights {
    own: Option<Arc<Network>>,
    has_terms_only: bool,
    /// Each is unpacked when it is first needed.
    built_in: [OnceCell<Arc<Network>>; BUILT_IN_FILES.len()],
}

impl Weights {
    /// The general terms in every variant, so that rules can be compared on an equal footing.
    pub fn general() -> Self {
        Self { has_terms_only: true, ..Self::default() }
    }

    /// The network in a file for the rules that it was trained on, and the default for all others.
    pub fn from_file(path: &Path) -> Result<Self, WeightsError> {
        // Asked before opening, because opening a pipe waits for its writer.
        if !path.metadata()?.is_file() {
            return Err(WeightsError::NoNetwork);
        }
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Ok(Self { own: Some(Arc::new(file::read(&bytes)?)), ..Self::default() })
    }

    /// Refuses a network from a file if it is not for `variant`.
    pub fn check(&self, variant: &Variant) -> Result<(), WeightsError> {
        let misfit = self.own.as_ref().and_then(|own| Misfit::between(&own.variant, variant));
        misfit.map_or(Ok(()), |misfit| Err(WeightsError::OtherRules(misfit)))
    }

    pub(crate) fn model_for(&self, variant: &Variant) -> Model {
        let fits = |known: &Variant| known.definition().is_like(variant.definition());
        let built_in = || {
            let place = Variants::built_in().iter().position(fits).filter(|_| !self.has_terms_only)?;
            let unpack = || Arc::new(file::read(BUILT_IN_FILES[place]).expect("the tests read every built-in network"));
            Some(self.built_in[place].get_or_init(unpack))
        };
        match self.own.as_ref().filter(|own| fits(&own.variant)).or_else(built_in) {
            Some(network) => Model::Network(Arc::clone(network)),
            None => Model::Terms(TermWeights::built_in(variant.definition())),
        }
    }
}
