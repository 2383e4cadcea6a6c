//! A line of the protocol, parsed for a bot.

use std::time::Duration;

use nebuta::protocol;
use pyo3::prelude::*;

use crate::state::State;

/// The fields of `nebuta.Limits` that `go` gives.
#[derive(IntoPyObject)]
pub struct MoverLimits {
    movetime: Option<u128>,
    depth: Option<u32>,
    nodes: Option<u64>,
    clock: Option<u128>,
    increment: Option<u128>,
    movestogo: Option<u32>,
}

#[pyclass(frozen, module = "nebuta._native")]
pub struct Command(Result<Option<protocol::Command>, protocol::Failure>);

#[pymethods]
impl Command {
    #[new]
    fn new(line: &str) -> Self {
        Self(protocol::Command::parse(line))
    }

    #[getter]
    fn is_quit(&self) -> bool {
        self.0 == Ok(Some(protocol::Command::Quit))
    }

    /// Whether a search without limits goes on beside it.
    #[getter]
    fn is_read_only(&self) -> bool {
        self.0.as_ref().is_ok_and(|command| command.as_ref().is_none_or(protocol::Command::is_read_only))
    }

    /// Whether it is a `go` that must not be answered before `stop` or `ponderhit`.
    #[getter]
    fn is_infinite(&self) -> bool {
        matches!(&self.0, Ok(Some(protocol::Command::Go { limits, .. })) if limits.infinite || limits.ponder)
    }

    /// Those of the side to move in `game`, if this is a `go`.
    fn limits(&self, game: &State) -> Option<MoverLimits> {
        let Ok(Some(protocol::Command::Go { limits, .. })) = &self.0 else { return None };
        let (side, milliseconds) = (game.0.side().index(), |time: Duration| time.as_millis());
        Some(MoverLimits {
            movetime: limits.movetime.map(milliseconds),
            depth: limits.depth,
            nodes: limits.nodes,
            clock: limits.clocks[side].map(milliseconds),
            increment: Some(limits.increments[side]).filter(|increment| !increment.is_zero()).map(milliseconds),
            movestogo: limits.moves_to_go,
        })
    }
}
