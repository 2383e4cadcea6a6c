//! Makes each example of a difference as small as it can be, and checks that it stands on its own.

use std::collections::HashSet;
use std::rc::Rc;

use anyhow::Result;

use super::candidates;
use super::compare::{Comparison, Difference};
use super::program::{Program, Question};
use crate::arena::check::cases::Case;
use crate::arena::check::setup::Setup;

/// What shrinking one difference may cost. A case costs 1, and more for its moves and for a crash or a hang.
const BUDGET: usize = 3000;
const MOVES_PER_UNIT: usize = 8;
const COST_PER_PENALTY: usize = 25;

impl Program<'_> {
    /// The differences to report. Their `earlier` cases are only those that they need.
    pub fn shrink_all(&mut self, examples: &[Difference]) -> Result<Vec<Difference>> {
        let (mut shrunk, mut has_stale_state) = (Vec::<Difference>::new(), false);
        for example in examples {
            if self.is_explained(example, examples)? {
                continue;
            }
            let difference = match self.reproduce(example, &[])? {
                Some(alone) => self.shrink(alone)?,
                // What a program wrongly keeps can show in any answer, so all of that is one kind.
                None if std::mem::replace(&mut has_stale_state, true) => continue,
                None => self.trace_stale_state(example.clone())?,
            };
            let report = |difference: &Difference| (difference.case.command(), difference.question);
            if shrunk.iter().all(|known| report(known) != report(&difference)) {
                shrunk.push(difference);
            }
        }
        Ok(shrunk)
    }

    /// Whether a wrong result at the quiet limit is wrong below it too, in another way that is `known`.
    fn is_explained(&mut self, example: &Difference, known: &[Difference]) -> Result<bool> {
        let below = Setup { quiet: 0, ..Setup::of(&example.case.start) };
        let below = example.case.changed(&below, &example.case.moves).filter(|_| example.question == Question::Result);
        let Some(case) = below else { return Ok(false) };
        let is_known = |difference: &Difference| {
            difference.question == Question::Result
                && difference.kind != example.kind
                && known.iter().any(|known| known.kind == difference.kind)
        };
        Ok(Comparison::ask(self, case)?.differences.iter().any(is_known))
    }

    fn same_kind(&mut self, case: Case, example: &Difference) -> Result<Option<Difference>> {
        Ok(Comparison::ask(self, case)?.differences.into_iter().find(|difference| difference.kind == example.kind))
    }

    /// The difference as a new process shows it after the `earlier` cases, if it does.
    fn reproduce(&mut self, example: &Difference, earlier: &[Rc<Case>]) -> Result<Option<Difference>> {
        self.shut_down();
        earlier.iter().try_for_each(|case| self.ask(case).map(drop))?;
        self.same_kind(Case::clone(&example.case), example)
    }

    fn shrink(&mut self, original: Difference) -> Result<Difference> {
        let (mut smallest, mut tried) = (original.clone(), HashSet::from([original.case.command()]));
        let (mut cost, penalty) = (0, self.penalty);
        'smaller: loop {
            let case = Rc::clone(&smallest.case);
            for candidate in candidates::smaller(&case).filter(|candidate| tried.insert(candidate.command())) {
                cost += 1 + candidate.moves.len() / MOVES_PER_UNIT;
                if cost + COST_PER_PENALTY * (self.penalty - penalty) > BUDGET {
                    break;
                }
                if let Some(difference) = self.same_kind(candidate, &original)? {
                    smallest = difference;
                    continue 'smaller;
                }
            }
            // The tries have shared a process, so one may have depended on another.
            return Ok(self.reproduce(&smallest, &[])?.unwrap_or(original));
        }
    }

    /// Finds the fewest earlier cases after which a difference shows that a new process does not have.
    fn trace_stale_state(&mut self, example: Difference) -> Result<Difference> {
        let Some(mut found) = self.reproduce(&example, &example.earlier)? else {
            let kind = format!("{}, but not again in a new process", example.kind);
            return Ok(Difference { kind, earlier: Vec::new(), ..example });
        };
        for chunk in candidates::halves(found.earlier.len()) {
            let mut start = 0;
            while start < found.earlier.len() {
                let fewer = [&found.earlier[..start], found.earlier.get(start + chunk..).unwrap_or_default()].concat();
                match self.reproduce(&example, &fewer)? {
                    Some(difference) => found = difference,
                    None => start += chunk,
                }
            }
        }
        Ok(Difference { kind: format!("{}, but only after earlier positions", found.kind), ..found })
    }
}
