//! One position with its answer, as text and as JSON.

use std::fmt::{self, Display, Formatter};
use std::time::{Duration, Instant};

use anyhow::Context;
use itertools::Itertools;
use nebuta::engine::Limits;
use nebuta::protocol::escaped;
use serde_json::{Value, json};

use super::analyst::{Analyst, Answer, Variation};
use super::exercise::Exercise;

pub struct Finding {
    pub exercise: Exercise,
    /// A legal turn unless the game is over, or why the engine gave none.
    pub answer: Result<Option<Answer>, String>,
    pub passed: Option<bool>,
    pub time: Duration,
}

/// All but its turns, each after a space.
impl Display for Variation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.score.iter().try_for_each(|score| write!(f, " score {score}"))?;
        self.chances.iter().try_for_each(|chances| write!(f, " chances {}", chances.iter().format(" ")))?;
        self.depth.iter().try_for_each(|depth| write!(f, " depth {depth}"))
    }
}

impl Finding {
    pub fn new(exercise: Exercise, analyst: &mut Analyst, limits: &Limits) -> Self {
        let started = Instant::now();
        let mut search = || -> anyhow::Result<Answer> {
            let answer = analyst.answer(&exercise.game, limits)?;
            exercise.fen_after(&answer.turn).with_context(|| format!("its turn {} is not legal", answer.turn))?;
            Ok(answer)
        };
        let answer = exercise.game.outcome().is_none().then(&mut search).transpose();
        let passed = exercise.is_solved_by(answer.iter().flatten().map(|answer| &answer.turn).next());
        let answer = answer.map_err(|error| format!("the engine failed: {error:#}"));
        Self { exercise, answer, passed, time: started.elapsed() }
    }

    /// Why it counts as failed, if it does.
    pub fn failure(&self) -> Option<String> {
        match &self.answer {
            Ok(answer) => (answer.as_ref().filter(|_| self.passed == Some(false)))
                .map(|Answer { turn, .. }| format!("the engine chose {turn}, against {}", self.exercise.expectation())),
            Err(fault) => Some(fault.clone()),
        }
    }

    /// It has no times, so that two runs can be compared as they are.
    pub fn to_json(&self, has_lines: bool) -> Value {
        let (game, answer) = (&self.exercise.game, self.answer.iter().flatten().next());
        let first = answer.and_then(|answer| answer.variations.get(&1)).cloned().unwrap_or_default();
        let mut object = json!({
            "variant": game.variant().name(),
            "fen": game.fen(),
            "bestmove": answer.map(|answer| answer.turn.to_string()),
            "score": first.score,
            "chances": first.chances,
            "depth": first.depth,
            "nodes": answer.and_then(|answer| answer.nodes),
            "pv": first.pv,
        });
        if has_lines {
            object["lines"] =
                answer.iter().flat_map(|answer| answer.variations.values()).map(|line| json!(line)).collect();
        }
        if let Some(outcome) = game.outcome() {
            object["result"] = outcome.to_string().into();
            object["reason"] = outcome.reason.to_string().into();
        }
        self.passed.iter().for_each(|&passed| object["passed"] = passed.into());
        self.answer.as_ref().err().iter().for_each(|fault| object["error"] = fault.as_str().into());
        object
    }
}

/// The rest of a line, and one more for each further variation.
impl Display for Finding {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.passed.iter().try_for_each(|&passed| f.write_str(if passed { " passed" } else { " FAILED" }))?;
        let Ok(Some(answer)) = &self.answer else {
            f.write_str(" bestmove (none)")?;
            let outcome = self.exercise.game.outcome();
            return outcome.iter().try_for_each(|outcome| write!(f, " result {outcome} reason {}", outcome.reason));
        };
        write!(f, " bestmove {}", answer.turn)?;
        for (&rank, variation) in &answer.variations {
            if rank > 1 {
                write!(f, "\n  multipv {rank}")?;
            }
            variation.fmt(f)?;
            answer.nodes.iter().filter(|_| rank == 1).try_for_each(|nodes| write!(f, " nodes {nodes}"))?;
            if !variation.pv.is_empty() {
                write!(f, " pv {}", escaped(&variation.pv.join(" ")))?;
            }
        }
        Ok(())
    }
}
