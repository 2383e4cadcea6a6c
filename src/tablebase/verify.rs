//! Checks a table against the ordinary move generator, with which the solver shares nothing.

use std::sync::OnceLock;

use super::parallel::in_parallel;
use super::table::ends;
use super::{Table, TableError, Value};
use crate::rules::notation::{read_fen, write_fen};
use crate::rules::{Game, Haneto, Position, Rules, mix};

impl Table {
    /// The values that the file holds. Each stands for all positions that are alike by symmetry.
    pub fn entries(&self) -> u64 {
        self.index().entries
    }

    /// Checks every checksum, and that values follow from those of the legal turns: all, if there are
    /// no more than `sample`, else so many at random and one of each length.
    pub fn verify(&self, sample: u64) -> Result<(), TableError> {
        self.for_each_code(|_, _| {})?;
        let (index, first_fault) = (self.index(), OnceLock::new());
        let examples = self.tallies().iter().filter_map(|tally| read_fen(&index.game, tally.example.as_ref()?).ok());
        let examples: Vec<_> = examples.filter_map(|position| index.entry(&position)).collect();
        let count = sample.min(index.entries) as usize;
        in_parallel(count + examples.len(), &|jobs| {
            for job in jobs.take_while(|_| first_fault.get().is_none()) {
                let entry = match job.checked_sub(count) {
                    Some(example) => examples[example],
                    None if sample < index.entries => mix(job as u64) % index.entries,
                    None => job as u64,
                };
                if let Err(fault) = self.verify_entry(entry) {
                    first_fault.get_or_init(|| fault);
                }
            }
        });
        first_fault.into_inner().map_or(Ok(()), Err)
    }

    /// What the rules say of a finished game, or else the best value among the legal turns.
    fn derived_value(&self, position: &Position<Haneto>) -> Option<Value> {
        let (game, mut best) = (&self.index().game, Value::Loss(0));
        if let Some(winner) = game.winner(position) {
            return Some(if winner == game.side_to_move(position) { Value::Win(0) } else { Value::Loss(0) });
        }
        for end in ends(game, position) {
            best = best.max(self.probe(&end)?.a_turn_earlier());
            if best == Value::Win(1) {
                break;
            }
        }
        Some(best)
    }

    fn verify_entry(&self, entry: u64) -> Result<(), TableError> {
        let (game, position) = (&self.index().game, self.index().position(entry, mix(entry)));
        let (stored, derived) = self.value_at(entry).zip(self.derived_value(&position)).ok_or(TableError::Damaged)?;
        if stored == derived {
            Ok(())
        } else {
            Err(TableError::Wrong { fen: write_fen(game, &position), stored, derived })
        }
    }
}
