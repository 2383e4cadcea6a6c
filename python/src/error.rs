//! Refusals, notices and interruptions as Python exceptions and warnings.

use std::ffi::CString;
use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use nebuta::protocol::{ErrorCode, Failure, Notice};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;

pyo3::import_exception!(nebuta._error, Error);

/// How long Ctrl-C may go unnoticed.
pub const SIGNAL_POLL_INTERVAL: Duration = Duration::from_millis(20);

pub fn refusal(error: impl Into<Failure>) -> PyErr {
    let Failure { code, message, diagnosis, .. } = error.into();
    Error::new_err((code.to_string(), message, diagnosis.map(|diagnosis| diagnosis.cause)))
}

pub fn refusal_of(code: ErrorCode, message: impl Display) -> PyErr {
    Error::new_err((code.to_string(), message.to_string()))
}

/// `stack_level` is that of the user's frame, as for `warnings.warn`.
pub fn warn(py: Python<'_>, notices: impl IntoIterator<Item = Notice>, stack_level: i32) -> PyResult<()> {
    let category = py.get_type::<PyUserWarning>();
    notices.into_iter().try_for_each(|notice| PyErr::warn(py, &category, &CString::new(notice.message)?, stack_level))
}

pub fn bad_file(path: &Path, error: impl Display) -> PyErr {
    refusal_of(ErrorCode::BadOption, format!("{}: {error}", path.display()))
}
