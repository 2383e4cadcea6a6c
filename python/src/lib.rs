//! `nebuta._native`: the part of the Python package that needs the library or its speed.

mod batch;
mod engine;
mod error;
mod lines;
mod numbering;
mod planes;
mod report;
mod session;
mod spelling;
mod state;
mod table;
mod variant;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        batch::Batch, batch::Encoder, engine::Engine, engine::Work, lines::Lines, session::Session, state::LegalTurns,
        state::State, table::Table, variant::Variant,
    };
}
