//! `nebuta._native`: the part of the Python package that needs the library or its speed.

mod batch;
mod encoding;
mod error;
mod session;
mod spelling;
mod state;
mod table;
mod variant;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        batch::Batch, encoding::Planes, session::Session, state::LegalTurns, state::State, table::Table,
        variant::Variant,
    };
}
