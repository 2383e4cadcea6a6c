//! The flags that bound each search of `analyse` and `review`.

use std::time::Duration;

use clap::{Args, value_parser};
use nebuta::engine::{Engine, Limits};

#[derive(Args)]
pub struct LimitFlags {
    /// Search this many positions [default, with no other limit: 100000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search this many turns deep
    #[arg(long, value_name = "TURNS", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search for this long
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
}

impl LimitFlags {
    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        (limits.nodes, limits.depth) = (self.nodes, self.depth);
        limits.movetime = self.movetime.map(|milliseconds| Duration::from_millis(milliseconds.into()));
        if limits == Limits::default() { Limits::with_nodes(Engine::REVIEW_NODES) } else { limits }
    }
}
