//! `nebuta._native`: the part of the Python package that needs the library or its speed.

mod action_strings;
mod batch;
mod command;
mod engine;
mod error;
mod event;
mod lines;
mod masks;
mod numbering;
mod pgn;
mod planes;
mod session;
mod spread;
mod state;
mod table;
mod variant;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        batch::Batch, batch::Encoder, command::Command, engine::Engine, engine::SearchHandle, lines::Lines,
        pgn::PgnReader, pgn::branch, pgn::write_pgn, session::Session, state::LegalTurns, state::State, table::Table,
        variant::Variant,
    };
}
