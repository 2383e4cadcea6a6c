//! Refusals as Python exceptions.

use std::fmt::Display;

use nebuta::protocol::{ErrorCode, Failure};
use pyo3::PyErr;

pyo3::import_exception!(nebuta._error, Error);

pub fn refusal(error: impl Into<Failure>) -> PyErr {
    let Failure { code, message, refusal, .. } = error.into();
    Error::new_err((code.to_string(), message, refusal.map(|refusal| refusal.cause())))
}

pub fn refusal_of(code: ErrorCode, message: impl Display) -> PyErr {
    Error::new_err((code.to_string(), message.to_string()))
}
