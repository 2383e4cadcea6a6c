//! The handle of a search in the background.

use std::sync::Arc;

use super::ResourceError;
use crate::host;
use crate::search::Signals;

/// A search in the background. Dropping the handle lets the search go on.
#[derive(Clone, Debug)]
pub struct Running(Arc<Signals>);

impl Running {
    pub(crate) fn spawn(work: impl FnOnce(&Signals) + Send + 'static) -> Result<Self, ResourceError> {
        let running = Self(Arc::default());
        let signals = Arc::clone(&running.0);
        host::start(Box::new(move || work(&signals)))?;
        Ok(running)
    }

    /// Ends the search at once. It still gives its answer.
    pub fn stop(&self) {
        self.0.stop();
    }

    /// Tells a pondering search that the expected turn was played: its limits apply from now.
    pub fn ponder_hit(&self) {
        self.0.ponder_hit();
    }
}
