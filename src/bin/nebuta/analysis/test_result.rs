//! One position with the engine's answers, as text and as JSON.

use std::fmt::{self, Display, Formatter};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use itertools::Itertools;
use nebuta::engine::Limits;
use nebuta::protocol::escaped;
use serde_json::{Value, json};

use super::searcher::{PvLine, SearchResult, Searcher};
use super::test_case::{TestCase, fen_after};

pub struct TestResult {
    case: TestCase,
    /// The engine's count for each of the case's depths, up to the first that is wrong.
    perft_counts: Vec<u128>,
    /// Its best move is legal.
    search: Option<SearchResult>,
    engine_error: Option<String>,
    pub time: Duration,
}

/// All but its turns, each after a space.
impl Display for PvLine {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.score.iter().try_for_each(|score| write!(f, " score {score}"))?;
        self.chances.iter().try_for_each(|chances| write!(f, " chances {}", chances.iter().format(" ")))?;
        self.depth.iter().try_for_each(|depth| write!(f, " depth {depth}"))
    }
}

impl TestResult {
    pub fn run(case: TestCase, searcher: &mut dyn Searcher, limits: &Limits) -> Self {
        let started = Instant::now();
        let mut result =
            Self { case, perft_counts: Vec::new(), search: None, engine_error: None, time: Duration::ZERO };
        result.engine_error = result.ask(searcher, limits).err().map(|error| format!("the engine failed: {error:#}"));
        result.time = started.elapsed();
        result
    }

    fn ask(&mut self, searcher: &mut dyn Searcher, limits: &Limits) -> Result<()> {
        let game = &self.case.game;
        for &(depth, expected) in &self.case.perft_counts {
            let counted = searcher.perft(game, depth)?;
            self.perft_counts.push(counted);
            if counted != expected {
                break;
            }
        }
        if self.case.needs_search() {
            let search = searcher.search(game, limits)?;
            fen_after(game, &search.best_move)
                .with_context(|| format!("its turn {} is not legal", search.best_move))?;
            self.search = Some(search);
        }
        Ok(())
    }

    /// Each depth that was counted, with the count expected and the engine's.
    fn perfts(&self) -> impl Iterator<Item = (u8, u128, u128)> {
        self.case
            .perft_counts
            .iter()
            .zip(&self.perft_counts)
            .map(|(&(depth, expected), &nodes)| (depth, expected, nodes))
    }

    /// Why it counts as failed, if it does.
    pub fn failure(&self) -> Option<String> {
        let miscount = self.perfts().find(|(_, expected, nodes)| nodes != expected);
        (miscount.map(|(depth, expected, nodes)| format!("perft {depth} counts {nodes}, against D{depth} {expected}")))
            .or_else(|| self.engine_error.clone())
            .or_else(|| self.case.objection_to(&self.search.as_ref()?.best_move))
    }

    /// `None` if the line expects nothing.
    pub fn passed(&self) -> Option<bool> {
        self.case.expects_anything().then(|| self.failure().is_none())
    }

    /// It has no times, so that two runs can be compared as they are.
    pub fn to_json(&self, has_lines: bool) -> Value {
        let (game, search) = (&self.case.game, self.search.as_ref());
        let first = search.and_then(|search| search.lines.get(&1)).cloned().unwrap_or_default();
        let mut object = json!({
            "variant": game.variant().name(),
            "fen": game.fen(),
            "bestmove": search.map(|search| search.best_move.to_string()),
            "score": first.score,
            "chances": first.chances,
            "depth": first.depth,
            "nodes": search.and_then(|search| search.nodes),
            "pv": first.pv,
        });
        if has_lines {
            object["lines"] = search.iter().flat_map(|search| search.lines.values()).map(|line| json!(line)).collect();
        }
        if !self.case.perft_counts.is_empty() {
            let count = |nodes: u128| u64::try_from(nodes).unwrap_or(u64::MAX);
            object["perft"] = self.perfts().map(|(depth, _, nodes)| (format!("D{depth}"), count(nodes))).collect();
        }
        if let Some(outcome) = game.outcome() {
            object["result"] = outcome.to_string().into();
            object["reason"] = outcome.reason.to_string().into();
        }
        self.passed().iter().for_each(|&passed| object["passed"] = passed.into());
        self.engine_error.iter().for_each(|error| object["error"] = error.as_str().into());
        object
    }
}

/// The rest of a line, and one more for each further principal variation.
impl Display for TestResult {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.passed().iter().try_for_each(|&passed| f.write_str(if passed { " passed" } else { " FAILED" }))?;
        self.perfts().try_for_each(|(depth, _, nodes)| write!(f, " D{depth} {nodes}"))?;
        let Some(search) = &self.search else {
            return match self.case.game.outcome() {
                Some(outcome) => write!(f, " bestmove (none) result {outcome} reason {}", outcome.reason),
                None if self.case.needs_search() => f.write_str(" bestmove (none)"),
                None => Ok(()),
            };
        };
        write!(f, " bestmove {}", search.best_move)?;
        for (&multipv, line) in &search.lines {
            if multipv > 1 {
                write!(f, "\n  multipv {multipv}")?;
            }
            line.fmt(f)?;
            search.nodes.iter().filter(|_| multipv == 1).try_for_each(|nodes| write!(f, " nodes {nodes}"))?;
            if !line.pv.is_empty() {
                write!(f, " pv {}", escaped(&line.pv.join(" ")))?;
            }
        }
        Ok(())
    }
}
