//! Checks a table against the ordinary move generator, with which the solver shares nothing.

use std::sync::OnceLock;

use super::parallel::share_out;
use super::{Table, TableError, Value};
use crate::rules::notation::{read_fen, write_fen};
use crate::rules::{Game, Rules, mix};

impl Table {
    /// The values that the file holds. Each stands for all positions that are alike by symmetry.
    pub fn entries(&self) -> u64 {
        self.layout().entries
    }

    /// Checks every checksum, and that values follow from those of the legal turns: all, if there are
    /// no more than `sample`, else so many at random and one of each length.
    pub fn verify(&self, sample: u64) -> Result<(), TableError> {
        self.for_each_code(|_, _| {})?;
        let (layout, first_fault) = (self.layout(), OnceLock::new());
        let examples = self.tallies().iter().filter_map(|tally| read_fen(&layout.game, tally.example.as_ref()?).ok());
        let examples: Vec<_> = examples.filter_map(|position| layout.entry(&position)).collect();
        let count = sample.min(layout.entries) as usize;
        share_out(count + examples.len(), &|jobs| {
            for job in jobs.take_while(|_| first_fault.get().is_none()) {
                let entry = match job.checked_sub(count) {
                    Some(example) => examples[example],
                    None if sample < layout.entries => mix(job as u64) % layout.entries,
                    None => job as u64,
                };
                if let Err(fault) = self.verify_entry(entry) {
                    first_fault.get_or_init(|| fault);
                }
            }
        });
        first_fault.into_inner().map_or(Ok(()), Err)
    }

    fn verify_entry(&self, entry: u64) -> Result<(), TableError> {
        let (game, position) = (&self.layout().game, self.layout().position(entry, mix(entry)));
        let derived = match game.winner(&position) {
            Some(winner) if winner == game.side_to_move(&position) => Some(Value::Win(0)),
            Some(_) => Some(Value::Loss(0)),
            None => self.best_of_turns(&position),
        };
        let (stored, derived) = self.value_at(entry).zip(derived).ok_or(TableError::Damaged)?;
        if stored == derived {
            Ok(())
        } else {
            Err(TableError::Wrong { fen: write_fen(game, &position), stored, derived })
        }
    }
}
