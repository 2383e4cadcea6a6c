//! Compares another program's rules with ours.
//!
//! First every case is asked, and the differences are sorted into kinds. Then one example of each kind is shrunk.

mod program;

mod compare;

mod candidates;
mod report;
mod shrink;
mod tally;

use std::rc::Rc;
use std::time::Instant;

use anyhow::Result;

use super::cases::Case;
use crate::arena::engines::{EngineConfig, Launcher};
use compare::{Comparison, Difference};
use program::Program;
use tally::Tally;

/// Once a rule's cases have cost this [penalty](Program::penalty), the rest of them are skipped.
const RULE_PENALTY: usize = 5;
/// The same for all cases together.
const TOTAL_PENALTY: usize = 100;

pub struct RulesCheck<'a> {
    program: Program<'a>,
    rules: Vec<Tally>,
    /// One of each kind.
    differences: Vec<Difference>,
}

impl<'a> RulesCheck<'a> {
    pub fn new(config: &'a EngineConfig, launcher: &'a Launcher) -> Self {
        Self { program: Program::new(config, launcher), rules: Vec::new(), differences: Vec::new() }
    }

    pub fn has_passed(&self) -> bool {
        self.differences.is_empty()
    }

    /// After an error, such as a signal, the reports have what was found until then, not shrunk.
    pub fn run(&mut self, cases: impl Iterator<Item = Case>) -> Result<()> {
        let asked = self.ask_all(cases);
        let examples = tally::examples(&self.rules);
        self.differences =
            examples.iter().map(|example| Difference { earlier: Vec::new(), ..example.clone() }).collect();
        asked?;
        self.differences = self.program.shrink_all(&examples)?;
        self.program.shut_down();
        Ok(())
    }

    fn ask_all(&mut self, cases: impl Iterator<Item = Case>) -> Result<()> {
        let mut last: Option<Comparison> = None;
        for case in cases {
            let (tally, started, penalty) =
                (Tally::of(&mut self.rules, case.about), Instant::now(), self.program.penalty);
            let is_too_costly = penalty >= TOTAL_PENALTY || tally.penalty >= RULE_PENALTY;
            if is_too_costly || last.as_ref().is_some_and(|last| last.rules_out(&case)) {
                tally.skipped += 1;
                continue;
            }
            let agreed = last.filter(|last| case.continues(&last.case)).map_or(0, |last| last.case.moves.len() + 1);
            let comparison = first_divergence(&mut self.program, case, agreed)?;
            tally.asked += 1;
            tally.games += usize::from(agreed == 0);
            tally.time += started.elapsed();
            tally.penalty += self.program.penalty - penalty;
            comparison.differences.iter().for_each(|difference| tally.count(difference));
            last = Some(comparison);
        }
        Ok(())
    }
}

/// Compares a case. If the program is in another game by then, this bisects the moves for the position at which
/// it left ours. It is known to follow every prefix that is shorter than `agreed`.
fn first_divergence(program: &mut Program<'_>, case: Case, mut agreed: usize) -> Result<Comparison> {
    let mut found = Comparison::ask(program, case)?;
    let (case, has_diverged) = (Rc::clone(&found.case), found.has_diverged);
    while has_diverged && agreed < found.case.moves.len() {
        let middle = agreed.midpoint(found.case.moves.len());
        let comparison = Comparison::ask(program, case.prefix(middle))?;
        if comparison.rules_out(&case) { found = comparison } else { agreed = middle + 1 }
    }
    Ok(found)
}
